"""What a column's name and values say that it is: a time, a number, a key."""

import re
from typing import NamedTuple

from fixturesmith._core import paths
from fixturesmith._core.times import EPOCH_UNITS, has_clock, parse_time
from fixturesmith._infer.formats import Formats
from fixturesmith._infer.span import Span

_TIME_WORD = re.compile(
    r"t|ts|time|timestamp|datetime|date|day|at|when|created|updated|modified|epoch|datum"
)
_KEY_WORD = re.compile(
    r"ids?|key|ref|reference|hash|sku|seq|sequence|no|nr|number"
    r"|(?:[pu]|uu|gu|tx|user|order|session|request|trace|account|customer|event|item)id"
)
# Numbers are taken for times only between 1990 and 2100.
_EPOCH_RANGE = (631_152_000, 4_102_444_800)


class Meaning(NamedTuple):
    format: str | None = None
    layout: str | None = None
    misfits: int = 0
    span: Span | None = None
    # Another layout that fits every value as well, and reads some of them otherwise.
    rival: str | None = None


def _words(path: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", paths.name(path))]


def is_named_like_a_key(path: str) -> bool:
    return any(_KEY_WORD.fullmatch(word) for word in _words(path)[-1:])


def meaning_of(path: str, formats: Formats, numbers: Span | None) -> Meaning:
    if numbers and numbers.count >= max(formats.fits.values(), default=0):
        return _as_time(path, numbers) or Meaning(span=numbers)
    readings = formats.best()
    if not readings:
        return Meaning()
    best = readings[0]
    misfits, span = formats.total - formats.fits[best], formats.spans.get(best)
    if best.format == "time" and best.layout and span:
        name = "timestamp" if has_clock(best.layout, span.high[1]) else "date"
        rival = readings[1].layout if len(readings) > 1 else None
        return Meaning(name, best.layout, misfits, span, rival)
    if span and (time := _as_time(path, span)):
        return time._replace(misfits=misfits)
    return Meaning(best.format, best.layout, misfits, span)


def _as_time(path: str, span: Span) -> Meaning | None:
    if not any(map(_TIME_WORD.fullmatch, _words(path))):
        return None
    (low, lowest), (high, highest) = span.low, span.high
    for layout, unit in EPOCH_UNITS.items():
        if _EPOCH_RANGE[0] * unit <= low and high <= _EPOCH_RANGE[1] * unit:
            return Meaning("timestamp", layout, span=span) if parse_time(lowest, layout) else None
    if parse_time(lowest, "%Y%m%d") and parse_time(highest, "%Y%m%d"):
        return Meaning("date", "%Y%m%d", span=span)
    return None
