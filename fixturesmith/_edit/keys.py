"""Fresh values for a unique key."""

import re
from collections.abc import Container
from random import Random
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.errors import Error
from fixturesmith._core.times import parse_time, write_time
from fixturesmith._edit.templates import TemplateIndex
from fixturesmith._edit.times import DAY, MINUTE, SECOND
from fixturesmith._edit.values import vary
from fixturesmith._fields.field import Field

# The smallest of these that a layout can write is its step.
_STEPS = (SECOND, MINUTE, DAY)
_DRAWS_IN_RANGE = 20


def fresh_key(field: Field, like: Any, taken: Container[Any]) -> Any:
    """`like` if it is not taken; else the nearest value after it, in its format, that is not."""
    value = like
    while value in taken:
        value = stepped(field, value, 1)
    return value


def unused_key(index: TemplateIndex, field: Field, like: Any, used: set[Any]) -> Any:
    """As `fresh_key`, but from the field's range or set of values while those have room."""
    if isinstance(like, bool) or (isinstance(like, float) and like + 1 == like):
        return like
    if isinstance(like, str) and paths.child(field.path, paths.Marker.INSIDE) in index.shape.fields:
        return _respaced(like, used)
    following = fresh_key(field, like, used)
    if field.values or (not field.is_time and field.is_outside_range(following)):
        random = Random(len(used))
        others = (vary(index, field, like, random) for _ in range(_DRAWS_IN_RANGE))
        return next((other for other in others if other not in used), following)
    return following


def _respaced(text: str, used: set[Any]) -> str:
    """Other text for the same JSON value, so that no field inside it changes."""
    while text in used:
        text = f"{text[:1]} {text[1:]}"
    return text


def stepped(field: Field, value: Any, direction: int) -> Any:
    """The next value up (1) or down (-1) that the field's format can write."""
    if field.is_time and field.layout and (moment := parse_time(value, field.layout)):
        moved = (write_time(moment + direction * step, field.layout, value) for step in _STEPS)
        try:
            return next(each for each in moved if parse_time(each, field.layout) != moment)
        except (OverflowError, StopIteration):
            raise Error("impossible-ledger", f"{field.path} has no room beyond {value}.") from None
    if not isinstance(value, str):
        return value + direction
    if field.format in ("uuid", "hex") and (tail := re.search(r"[0-9a-fA-F]{1,8}\Z", value)):
        width = len(tail[0])
        digits = f"{(int(tail[0], 16) + direction) % 16**width:0{width}x}"
        if re.search("[A-F]", value):
            digits = digits.upper()
        return value[: tail.start()] + digits
    # In an address, the part before the @ is the part to vary.
    head, at, domain = value.partition("@")
    runs = list(re.finditer("[0-9]{1,18}", head))
    if not runs:
        return f"{head}2{at}{domain}"
    last = runs[-1]
    number = str(int(last[0]) + direction).zfill(len(last[0]))
    return head[: last.start()] + number + head[last.end() :] + at + domain
