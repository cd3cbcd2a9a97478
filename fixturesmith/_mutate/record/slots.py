"""Spotting the values in a call that may hold rows."""

from collections import deque
from collections.abc import Sequence
from typing import Any

from fixturesmith._core.rows import fresh
from fixturesmith._rules.frames import is_frame
from fixturesmith._rules.row_classes import is_row_class, plain_values


def kind_of(value: Any) -> str | None:
    """The form in which a value may hold rows."""
    if type(value) in (list, tuple) or (type(value) is deque and value.maxlen is None):
        if any(type(item) is dict and "__globals__" in item for item in value):
            return None  # cloudpickle's parts of a function, such as a test's `lambda: ROWS`
        if all(type(item) is dict and _is_json(item) for item in value):
            return "rows" if value or type(value) is not tuple else None
        if all(is_row_class(type(item)) for item in value):
            return "objects"
        return "lines" if _are_lines(value) else None
    if type(value) in (str, bytes):
        text = value if isinstance(value, str) else value.decode("latin-1")
        return "text" if text.lstrip().startswith(("{", "[{")) or "\n" in text else None
    if type(value) is dict:
        return "row" if value and _is_json(value) else None
    if is_row_class(type(value)):
        return "object"
    return "frame" if is_frame(value) else None


def _is_json(value: Any, depth: int = 0) -> bool:
    if type(value) is dict:
        return all(type(key) is str for key in value) and _is_json([*value.values()], depth)
    if type(value) is list:
        return depth < 100 and all(_is_json(item, depth + 1) for item in value)
    return value is None or type(value) in (bool, int, float, str)


def _are_lines(items: Sequence[Any]) -> bool:
    strings = all(type(item) is str for item in items)
    return strings and (items[0].startswith("{") or "," in items[0])


def copied(kind: str, value: Any) -> Any:
    if kind in ("objects", "object"):  # the objects themselves are pickled with the call
        return [plain_values(each) for each in (value if kind == "objects" else [value])]
    if kind == "frame":
        return value.copy()
    return type(value)(fresh([*value])) if kind in ("rows", "lines") else fresh(value)
