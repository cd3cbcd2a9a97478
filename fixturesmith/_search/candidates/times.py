"""Times worth trying, and gaps between rows: edges of days, and what the rules' constants name."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from fixturesmith._core.times import ISO, parse_time
from fixturesmith._edit.times import (
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    day_edges,
    midnight_before,
    time_like,
)
from fixturesmith._fields.field import Field
from fixturesmith._search.candidates.focus import Focus

_UNITS = {
    "days": DAY,
    "hours": HOUR,
    "minutes": MINUTE,
    "seconds": SECOND,
    "weeks": 7 * DAY,
    "milliseconds": SECOND / 1000,
}
_MAX_GAP = 3660 * DAY
_ZONE = re.compile(r"(?<=\d)(Z|[+-]\d\d:\d\d)\Z")


def times_to_try(focus: Focus, field: Field, like: Any) -> Iterator[Any]:
    if own := field.moment(like):
        yield from (time_like(field, moment, like) for moment in moments(focus, field, own))
        if field.layout == ISO and _ZONE.search(like):
            for zone in ("Z", "+00:00", "-05:00"):
                yield _ZONE.sub(zone, like)
                yield time_like(field, own, _ZONE.sub(zone, like))


def moments(focus: Focus, field: Field, own: datetime) -> Iterator[datetime]:
    """Moments near `own` at which a rule may change its mind."""
    for moment in (
        *_moments_in_strings(focus, field, own),
        *_moments_in_numbers(focus, field, own),
    ):
        yield from (moment, moment - SECOND, moment + SECOND)
    yield from day_edges(own)
    midnight = midnight_before(own)
    month_start = (midnight.replace(day=1) + 31 * DAY).replace(day=1)
    year_start = midnight.replace(year=own.year + 1, month=1, day=1)
    yield from (month_start - SECOND, month_start, year_start - SECOND, year_start)
    yield from (own + days * DAY for days in range(1, 7))
    yield from (midnight + 12 * HOUR, year_start - 2 * DAY, year_start + 2 * DAY)


def _moments_in_strings(focus: Focus, field: Field, own: datetime) -> Iterator[datetime]:
    midnight = midnight_before(own)
    for text in focus.strings:
        moment = parse_time(text, field.layout or ISO)
        for ending in ("", "-01", "-01-01"):
            moment = moment or parse_time(text + ending, ISO)
        if moment and 100 < moment.year < 9900:
            moment = moment.replace(tzinfo=moment.tzinfo or own.tzinfo)
            yield from (moment, moment + DAY)
        elif clock := re.fullmatch(r"T?(\d\d):(\d\d)(?::\d\d)?", text):
            yield midnight + int(clock[1]) * HOUR + int(clock[2]) * MINUTE


def _moments_in_numbers(focus: Focus, field: Field, own: datetime) -> Iterator[datetime]:
    midnight = midnight_before(own)
    whole = [int(number) for number in focus.hints.numbers if number == int(number)]
    for year, month, day in zip(whole, [*whole[1:], 1], [*whole[2:], 1, 1], strict=False):
        if not 1900 < year < 2200:
            continue
        # The arguments of date(2026, 3, 1); a repeated number is listed once.
        for parts in ((month, day), (month, month), (month, 1), (1, 1)):
            with suppress(ValueError, OverflowError):
                yield datetime(year, *parts, tzinfo=own.tzinfo)
    for number in focus.numbers:
        if 0 <= number <= 24:
            yield midnight + number * HOUR
            yield midnight_before(own.astimezone(UTC)) + number * HOUR
        if 1 <= number <= 31:
            yield midnight.replace(day=1) + (int(number) - 1) * DAY
        if number > 10**8 and (moment := field.moment(number)):
            yield moment


def gaps(focus: Focus) -> list[timedelta]:
    """Gaps between rows, the likeliest first."""
    words = {*focus.hints.words, *focus.hints.strings}
    named = [unit for name, unit in _UNITS.items() if name in words]
    # Each number that the rules name, in each unit, and the gaps just beside those.
    exact, near = [], []
    for unit in dict.fromkeys([*named, SECOND, DAY, HOUR, MINUTE, SECOND / 1000]):
        for number in map(abs, focus.numbers[:6]):
            if 0 < number < _MAX_GAP / unit and (unit >= SECOND or number >= 1000):
                exact.append(number * unit)
    for gap in exact:
        if gap > SECOND:
            near += [gap + SECOND, gap - SECOND, gap + DAY]
    usual = [SECOND, MINUTE, HOUR, *(days * DAY for days in (2, 7, 28, 30, 31, 364, 365, 366))]
    return list(dict.fromkeys([timedelta(0), DAY, *exact[:6], *usual[:4], *exact, *near, *usual]))
