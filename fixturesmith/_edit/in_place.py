"""Changing a row in place, by path. Under `[]` and `*`, every item changes."""

from collections.abc import Sequence
from typing import Any

from fixturesmith._core.paths import Marker, Step, split
from fixturesmith._core.rows import Row, dump_like, fresh, parse_inside

_NOTHING: Any = object()


def set_value(row: Row, path: str, value: Any) -> None:
    """Set a field, making the objects and arrays on the way to it if they are not there."""
    _change(row, split(path), value)


def remove_field(row: Row, path: str) -> None:
    """Take a field out. For a CSV cell, use `set_value(row, path, "")` instead."""
    _change(row, split(path), _NOTHING)


def _change(value: Any, steps: Sequence[Step], new: Any) -> Any:
    """`value` with `new` at the end of the steps. To put _NOTHING there is to remove the field."""
    if not steps:
        return fresh(new)
    step, rest = steps[0], steps[1:]
    if step is Marker.INSIDE:
        return _change_inside(value, rest, new)
    container = list if step is Marker.ITEM else dict
    if not isinstance(value, container):
        if new is _NOTHING:
            return value
        value = container()
    if step is Marker.ITEM:
        items = [_change(item, rest, new) for item in value or [_NOTHING]]
        value[:] = [item for item in items if item is not _NOTHING]
        return value
    keys = [step]
    if step is Marker.ANY_KEY:
        keys = list(value) or ["key"]  # an empty map gets one entry
    for key in keys:
        value[key] = _change(value.get(key, _NOTHING), rest, new)
        if value[key] is _NOTHING:
            del value[key]
    return value


def _change_inside(text: Any, steps: Sequence[Step], new: Any) -> Any:
    inside = parse_inside(text) if isinstance(text, str) else None
    if inside is None and new is _NOTHING:
        return text
    changed = _change(inside, steps, new)
    return "" if changed is _NOTHING else dump_like(changed, "" if inside is None else text)
