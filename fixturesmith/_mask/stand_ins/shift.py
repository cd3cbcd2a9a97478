"""Moving times by whole weeks, which keeps weekdays, times of day, gaps and order."""

from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from fixturesmith._core.times import EPOCH_UNITS, ISO, parse_time, write_time
from fixturesmith._fields.field import Field
from fixturesmith._mask.stand_ins.key import has_key, keyed_number

# Without a key, every ledger starts in the week of this Monday, which says nothing about it.
_FIRST_WEEK = date(2010, 1, 4)
_TEN_YEARS = 522


def choose_shift(fields: Sequence[Field]) -> timedelta:
    """How far to move these fields. The first of them sets the distance."""
    if has_key():
        return timedelta(weeks=-52 - keyed_number("weeks") % _TEN_YEARS)
    starts = (parse_time(field.minimum, field.layout or ISO) for field in fields)
    # Year 1 and 1970 stand for "never", and say nothing about when the ledger starts.
    start = next((each for each in starts if each and 1970 < each.year < 2200), None)
    weeks = (start.date() - _FIRST_WEEK).days // 7 if start else 0
    return timedelta(weeks=-(weeks or _TEN_YEARS))


def shifted(value: Any, layout: str, shift: timedelta) -> Any:
    """A time moved, with every digit of its precision. One that can't move stays."""
    moment = parse_time(value, layout)
    if moment is None or not 1 < moment.year < 9999:
        return value
    if layout in EPOCH_UNITS:
        distance = shift // timedelta(seconds=1) * EPOCH_UNITS[layout]
        if isinstance(value, int):
            return value + distance
        return type(value)(Decimal(str(value)) + distance)
    try:
        moved = moment + shift
    except OverflowError:
        return value
    if layout == ISO:
        return value.replace(moment.date().isoformat(), moved.date().isoformat(), 1)
    return write_time(moved, layout, value)
