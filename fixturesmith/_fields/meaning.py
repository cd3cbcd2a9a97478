"""What a column's name and values say that it is: a time, a number, a key."""

import re
from collections.abc import Iterable
from copy import copy
from decimal import Decimal
from functools import lru_cache
from math import isfinite
from operator import itemgetter
from typing import Any, NamedTuple

from fixturesmith._core import paths
from fixturesmith._core.names import words_of
from fixturesmith._core.numbers import parse_number
from fixturesmith._core.times import EPOCH_UNITS, has_clock, parse_time
from fixturesmith._fields.formats import Formats
from fixturesmith._fields.span import ValueRange

_TIME_WORD = re.compile(
    r"t|ts|time|timestamp|datetime|date|day|at|when|created|updated|modified|epoch|datum"
)
_KEY_WORD = re.compile(
    r"ids?|key|ref|reference|hash|sku|seq|sequence|no|nr|number"
    r"|(?:[pu]|uu|gu|tx|user|order|session|request|trace|account|customer|event|item)id"
)
# Values in these formats name things, whatever their field is called.
ID_FORMATS = ("uuid", "hex", "id", "email")
# Numbers are taken for times only between 1990 and 2100.
_EPOCH_RANGE = (631_152_000, 4_102_444_800)
_NOT_SET = (0, -1)


class Meaning(NamedTuple):
    format: str | None = None
    layout: str | None = None
    misfits: int = 0
    span: ValueRange | None = None
    # Another layout that fits every value as well, and reads some of them otherwise.
    rival: str | None = None
    # Some epoch times are not set, so `misfits` and the span's low end come from a sample.
    has_gaps: bool = False


def words_in_name(path: str) -> list[str]:
    """The words of a field's own name: `input` and `tokens` for `usage.inputTokens`."""
    return words_of(paths.name(path))


@lru_cache(maxsize=1 << 14)
def is_named_like_a_key(path: str) -> bool:
    return any(_KEY_WORD.fullmatch(word) for word in words_in_name(path)[-1:])


def meaning_of(
    path: str, formats: Formats, numbers: ValueRange | None, sample: Iterable[Any] = ()
) -> Meaning:
    """`sample` is some of the field's values. It is read only if the range leaves a doubt."""
    if numbers and numbers.count >= max(formats.fits.values(), default=0):
        return _as_time(path, numbers, sample) or Meaning(span=numbers)
    readings = formats.best()
    if not readings:
        return Meaning()
    best = readings[0]
    misfits, span = formats.total - formats.fits[best], formats.spans.get(best)
    if best.format == "time" and best.layout and span:
        name = "timestamp" if has_clock(best.layout, span.high[1]) else "date"
        rival = readings[1].layout if len(readings) > 1 else None
        return Meaning(name, best.layout, misfits, span, rival)
    if span and (time := _as_time(path, span, sample)):
        return time._replace(misfits=misfits + time.misfits)
    return Meaning(best.format, best.layout, misfits, span)


def _as_time(path: str, span: ValueRange, sample: Iterable[Any]) -> Meaning | None:
    """The meaning of a column of numbers, if they are times."""
    if not any(map(_TIME_WORD.fullmatch, words_in_name(path))):
        return None
    (low, lowest), (high, highest) = span.low, span.high
    if low > 0 and str(lowest).startswith("0"):
        return None  # a phone number or a code: no program pads a time
    if low in _NOT_SET and high >= _EPOCH_RANGE[0]:
        return _as_time_with_gaps(path, span, sample)
    for layout, unit in EPOCH_UNITS.items():
        if _EPOCH_RANGE[0] * unit <= low and high <= _EPOCH_RANGE[1] * unit:
            return Meaning("timestamp", layout, span=span) if parse_time(lowest, layout) else None
    if parse_time(lowest, "%Y%m%d") and parse_time(highest, "%Y%m%d"):
        return Meaning("date", "%Y%m%d", span=span)
    return None


def _as_time_with_gaps(path: str, span: ValueRange, sample: Iterable[Any]) -> Meaning | None:
    """A range from 0 may be of durations, or of times with the odd one not set."""
    numbers = [(number, value) for value in sample if (number := _as_number(value)) is not None]
    times = [pair for pair in numbers if pair[0] not in _NOT_SET]
    if not times or len(times) < 0.9 * len(numbers):
        return None
    gaps = max(1, len(numbers) - len(times))
    rest = copy(span)
    rest.low = min(times, key=itemgetter(0))
    time = _as_time(path, rest, ())
    return time and time._replace(misfits=gaps, has_gaps=True)


def _as_number(value: Any) -> float | Decimal | None:
    if type(value) is str:
        return parse_number(value, ".")
    return value if type(value) is int or (type(value) is float and isfinite(value)) else None
