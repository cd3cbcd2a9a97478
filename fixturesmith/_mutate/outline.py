"""A result as a flat table: each part of it, under the Python that reads that part.

`{"cards": 1}` becomes `{"set({})": {"cards"}, "{}['cards']": 1}`. Two results are then compared
part by part, and a part that differs comes with the assertion that would notice.
"""

import json
import re
import sys
from collections.abc import AsyncIterator, Iterator, Mapping, Set
from enum import Enum
from itertools import islice
from pathlib import PurePath
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

from fixturesmith._rules.snapshots import NAN, Shown, defines_equality

Outline = dict[str, Any]
WHOLE, RAISED, EXIT_CODE = "{}", "the exception", "the exit code"
MESSAGE = "the exception's message"
# A short result as one literal. It is for showing, and adds nothing to the other parts.
AS_LITERAL = "the whole as a literal"

_MAX_ITEMS = 100_000
_MAX_DEPTH = 40
_SCALARS = (type(None), bool, int, float, str, bytes)


# An iterator that was left for the test to consume, and a function, which can't be compared.
UNREAD, FUNCTION = Shown("<iterator>"), Shown("<function>")


def raised(error: BaseException) -> Outline:
    return {RAISED: Shown(type(error).__name__, type(error).__module__), MESSAGE: str(error)}


def as_literal(value: Any) -> Outline:
    """A short container of JSON values, as the literal that a test would write for it."""
    plain = dict(value) if isinstance(value, dict) else value
    if type(plain) not in (dict, list, tuple) or len(plain) >= 10:
        return {}
    try:
        json.dumps(plain, allow_nan=False)
    except (ValueError, TypeError, RecursionError):
        return {}
    text = repr(plain)
    # Either mark shows an object that JSON took for a plain value, such as an enum's member.
    return {AS_LITERAL: text} if len(text) < 80 and "<" not in text and "(" not in text[1:] else {}


def is_a(value: Any, module: str, name: str) -> bool:
    """`isinstance`, without importing the module."""
    return issubclass(type(value), getattr(sys.modules.get(module), name, ()))


def is_mock(value: Any) -> bool:
    return is_a(value, "unittest.mock", "NonCallableMock")


def is_scalar(value: Any) -> bool:
    return issubclass(type(value), _SCALARS)


class Outliner:
    """Makes outlines. With `drain`, it uses up an iterator to see its items."""

    def __init__(self, workspace: str, *, drain: bool) -> None:
        # Each copy of the project is in another folder, which must not count as a difference.
        self._workspace = workspace
        self._drain = drain
        self._open: set[int] = set()

    def outline(self, value: Any, at: str = WHOLE) -> Outline:
        if is_scalar(value) or id(value) in self._open or len(self._open) > _MAX_DEPTH:
            return {at: self._leaf(value)}
        self._open.add(id(value))
        try:
            parts = None if len(self._open) > 1 and _is_machinery(value) else self._parts(value, at)
            if parts is None:
                return {at: self._leaf(value)}
            table: Outline = {}
            for path, part in parts.items():
                flat = _is_flat(part)
                table |= {path: self._leaf(part)} if flat else self.outline(part, path)
            return table
        finally:
            self._open.remove(id(value))

    def _parts(self, value: Any, at: str) -> dict[str, Any] | None:
        if is_mock(value):
            return {f"{at}.mock_calls": [(c[0], c[1], c[2]) for c in value.mock_calls]}
        if _is_flat(value) or isinstance(value, type | ModuleType | FunctionType | Enum):
            return None
        if isinstance(value, Mapping):
            items = {f"{at}[{self._leaf(key)!r}]": item for key, item in value.items()}
            return {**items, f"set({at})": set(value)}
        if isinstance(value, tuple) and hasattr(value, "_fields"):
            return {f"{at}.{name}": getattr(value, name) for name in value._fields}
        if isinstance(value, list | tuple):
            return {f"len({at})": len(value), **{f"{at}[{n}]": v for n, v in enumerate(value)}}
        if isinstance(value, Iterator):
            return {f"list({at})": list(islice(value, _MAX_ITEMS))} if self._drain else None
        return _library_parts(value, at) or _attributes(value, at)

    def _leaf(self, value: Any) -> Any:
        if type(value) is str:
            return value.replace(self._workspace, "...")
        if isinstance(value, Enum):
            return Shown(f"{type(value).__name__}.{value.name}", type(value).__module__)
        if isinstance(value, str):
            return str(value).replace(self._workspace, "...")
        if isinstance(value, float):
            return float(value) if value == value else NAN
        if type(value) in _SCALARS:
            return value
        if isinstance(value, Set):
            return {self._leaf(item) for item in value}
        if isinstance(value, list | tuple):
            items = [self._leaf(item) if is_scalar(item) else self._nested(item) for item in value]
            return items if isinstance(value, list) else tuple(items)
        return self._shown(value)

    def _nested(self, item: Any) -> Any:
        return self._leaf(item) if isinstance(item, tuple) else self._shown(item)

    def _shown(self, value: Any) -> Any:
        if is_a(value, "numpy", "generic"):
            return self._leaf(value.item())
        if isinstance(value, Iterator | AsyncIterator):
            return UNREAD
        if isinstance(value, FunctionType):
            return FUNCTION
        if type(value).__module__ in ("decimal", "datetime", "fractions"):
            return value
        text = repr(str(value)) if isinstance(value, PurePath) else repr(value)
        return Shown(re.sub(r" at 0x\w+", "", text.replace(repr(self._workspace)[1:-1], "...")))


def _is_machinery(value: Any) -> bool:
    """Whether it is an installed library's object, such as a session, and no container of data."""
    kind = type(value)
    file = str(getattr(sys.modules.get(kind.__module__), "__file__", ""))
    is_installed = "site-packages" in file or "dist-packages" in file
    is_data = kind.__module__.startswith(("pandas", "numpy")) or defines_equality(kind)
    return is_installed and not is_data


def _is_flat(value: Any) -> bool:
    """Whether a value reads best whole: a set, or a list of scalars."""
    if isinstance(value, list | tuple):
        return all(map(is_scalar, value))
    return isinstance(value, Set)


def _library_parts(value: Any, at: str) -> dict[str, Any] | None:
    if is_a(value, "pandas", "DataFrame"):
        columns = {f"{at}[{name!r}].tolist()": cells.tolist() for name, cells in value.items()}
        return {f"len({at})": len(value), **columns, f"list({at}.index)": list(value.index)}
    if is_a(value, "pandas", "Series"):
        return {f"{at}.tolist()": value.tolist(), f"list({at}.index)": list(value.index)}
    if is_a(value, "numpy", "ndarray") or is_a(value, "pandas", "Index"):
        return {f"{at}.tolist()": value.tolist()}
    if hasattr(value, "__len__") and hasattr(value, "__iter__") and not hasattr(value, "__dict__"):
        return {f"list({at})": list(value)}  # a deque, or a view of a dict
    return None


def _attributes(value: Any, at: str) -> dict[str, Any] | None:
    package = type(value).__module__.partition(".")[0]
    is_library = package in sys.stdlib_module_names or package in ("pandas", "numpy")
    if is_library and not isinstance(value, SimpleNamespace):
        return None
    slots = [name for kind in type(value).__mro__ for name in getattr(kind, "__slots__", ())]
    names = [name for name in (*getattr(value, "__dict__", ()), *slots) if name[:2] != "__"]
    return {f"{at}.{name}": getattr(value, name, None) for name in names} or None
