"""Changing a row in place, by path. Under `[]` and `*`, every item changes."""

from collections.abc import Callable, Sequence
from typing import Any

from fixturesmith._core.paths import Marker, Step, split
from fixturesmith._core.rows import Row, dump_like, fresh, parse_inside

_NOTHING: Any = object()


def set_value(row: Row, path: str, value: Any) -> None:
    """Set a field, making the objects and arrays on the way to it if they are not there."""
    _change(row, split(path), lambda _: fresh(value), create=True)


def change_values(row: Row, path: str, change: Callable[[Any], Any]) -> None:
    """Replace each value that a field has with `change(value)`."""
    _change(row, split(path), change, create=False)


def remove_field(row: Row, path: str) -> None:
    """Take a field out. For a CSV cell, use `set_value(row, path, "")` instead."""
    change_values(row, path, lambda _: _NOTHING)


def _change(value: Any, steps: Sequence[Step], change: Callable[[Any], Any], create: bool) -> Any:
    if not steps:
        return change(value) if create or value is not _NOTHING else _NOTHING
    step, rest = steps[0], steps[1:]
    if step is Marker.INSIDE:
        return _change_inside(value, rest, change, create)
    container = list if step is Marker.ITEM else dict
    if not isinstance(value, container):
        if not create:
            return value
        value = container()
    if step is Marker.ITEM:
        items = [_change(item, rest, change, create) for item in value or [_NOTHING]]
        value[:] = [item for item in items if item is not _NOTHING]
        return value
    for key in (list(value) or ["key"]) if step is Marker.ANY_KEY else [step]:
        value[key] = _change(value.get(key, _NOTHING), rest, change, create)
        if value[key] is _NOTHING:
            del value[key]
    return value


def _change_inside(
    text: Any, steps: Sequence[Step], change: Callable[[Any], Any], create: bool
) -> Any:
    inside = parse_inside(text) if isinstance(text, str) else None
    if inside is None and not create:
        return text
    changed = _change(inside, steps, change, create)
    return "" if changed is _NOTHING else dump_like(changed, "" if inside is None else text)
