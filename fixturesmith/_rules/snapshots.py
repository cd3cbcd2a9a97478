"""What rules return: comparing it, showing it and writing it as Python."""

import math
import sys
from collections.abc import Callable, Iterator, Mapping, Set, ValuesView
from dataclasses import dataclass, fields, is_dataclass
from decimal import Decimal
from enum import Enum
from typing import Any

_SIMPLE = (int, str, bool, type(None), bytes)


@dataclass(frozen=True)
class Shown:
    """Stands for a value that can't be kept or compared itself."""

    text: str
    # Where a test would import its first name from, if `text` is Python for the value.
    module: str | None = None

    def __repr__(self) -> str:
        return self.text


# Stands for NaN, NaT and pandas.NA. Unlike them, it equals itself.
NAN = Shown("nan")


@dataclass(frozen=True)
class Parts:
    """A value that `==` can't compare, such as a Series, taken apart."""

    kind: str
    parts: Any

    def __repr__(self) -> str:
        return f"{self.kind}({show(self.parts)})"


def snapshot_of(value: Any) -> Any:
    """A snapshot of a value that `==` compares as a person would."""
    if type(value) in _SIMPLE or isinstance(value, Enum | Parts | Shown):
        return value
    if type(value).__module__.partition(".")[0] in ("pandas", "numpy"):
        return _snapshot_array(value)
    if isinstance(value, float | Decimal):
        return NAN if value != value else value
    if isinstance(value, Mapping):
        return {_snapshot_key(key): snapshot_of(inner) for key, inner in value.items()}
    if isinstance(value, Set):
        return set(map(_snapshot_key, value))
    if isinstance(value, tuple):
        return tuple(map(snapshot_of, value))
    if isinstance(value, list | Iterator | ValuesView):
        return list(map(snapshot_of, value))
    return _snapshot_object(value)


def _snapshot_key(key: Any) -> Any:
    snapshot = snapshot_of(key)
    try:
        hash(snapshot)
    except TypeError:
        return key
    return snapshot


def defines_equality(kind: type) -> bool:
    return any("__eq__" in vars(each) for each in kind.__mro__[:-1])


def _snapshot_object(value: Any) -> Any:
    kind = type(value)
    if is_dataclass(kind):
        compared = (each.name for each in fields(kind) if each.compare)
        return Parts(kind.__name__, {name: snapshot_of(getattr(value, name)) for name in compared})
    if not defines_equality(kind) and not callable(value):
        names = [*getattr(value, "__dict__", ()), *getattr(kind, "__slots__", ())]
        if names:
            return Parts(kind.__name__, {n: snapshot_of(getattr(value, n, None)) for n in names})
    return value


def _snapshot_array(value: Any) -> Any:
    if pandas := sys.modules.get("pandas"):
        if isinstance(value, pandas.DataFrame):
            return Parts("DataFrame", snapshot_of(value.to_dict("split")))
        if isinstance(value, pandas.Series):
            return Parts("Series", snapshot_of(list(value.items())))
        if value is pandas.NA or value is pandas.NaT:
            return NAN
    return snapshot_of(value.tolist()) if hasattr(value, "tolist") else value


def are_equal(a: Any, b: Any) -> bool:
    """`==` for snapshots, in which a Decimal also equals the float that is nearest to it."""
    if a == b:
        return True
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(are_equal(a[key], b[key]) for key in a)
    if isinstance(a, list | tuple) and type(a) is type(b):
        return len(a) == len(b) and all(map(are_equal, a, b))
    return {type(a), type(b)} == {Decimal, float} and float(a) == float(b)


def show(value: Any) -> str:
    """Like `repr`, but the same in every run: sets are sorted."""
    return written(snapshot_of(value), repr)


def _is_literal(value: Any) -> bool:
    return type(value) in _SIMPLE or (type(value) is float and math.isfinite(value))


def as_source(value: Any) -> str | None:
    """A Python literal that equals the value, if there is one."""

    def literal(leaf: Any) -> str:
        if _is_literal(leaf):
            return repr(leaf)
        raise TypeError

    try:
        return written(snapshot_of(value), literal)
    except TypeError:
        return None


def written(value: Any, leaf: Callable[[Any], str]) -> str:
    """Plain containers as Python source, with `leaf` writing all else."""
    if isinstance(value, dict):
        pairs = (f"{written(key, leaf)}: {written(inner, leaf)}" for key, inner in value.items())
        return f"{{{', '.join(pairs)}}}"
    if not isinstance(value, list | tuple | set | frozenset) or hasattr(value, "_fields"):
        return leaf(value)
    items = [written(item, leaf) for item in value]
    if isinstance(value, list):
        return f"[{', '.join(items)}]"
    if isinstance(value, tuple):
        return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"
    return f"{{{', '.join(sorted(items))}}}" if items else "set()"


def as_json(value: Any) -> Any:
    """The value as JSON holds it, or None where JSON can't."""
    try:
        return _as_json(snapshot_of(value))
    except TypeError:
        return None


def _as_json(value: Any) -> Any:
    if isinstance(value, dict) and all(type(key) is str for key in value):
        return {key: _as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map(_as_json, value))
    if isinstance(value, Decimal) and value.is_finite():
        value = int(value) if value == int(value) else float(value)
    if _is_literal(value) and type(value) is not bytes:
        return value
    raise TypeError
