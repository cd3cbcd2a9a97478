"""A rule that counts a period, and stops at the first moment of its last day."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial

from fixturesmith._challenge.probe import Probe
from fixturesmith._core import paths
from fixturesmith._traits.kinds.days import days_of, shifted
from fixturesmith._traits.reading import Reading, edited
from fixturesmith._traits.table import Table

_MINUTES_PER_DAY = 24 * 60
_MAX_DAYS_TRIED = 24


def period_readings(probe: Probe, table: Table) -> Iterator[Reading]:
    for path in probe.reads:
        if table.shape.fields[path].is_time and not paths.scope(path):
            ends = _likely_ends(probe, table, path)[-_MAX_DAYS_TRIED:]
            if missed := [day for day in ends if _stops_before(probe, table, path, day)]:
                question = f"Your rule counts {path} up to this day, but not on it. Should it?"
                recount = edited(partial(_moved_back, path, missed))
                yield Reading("last-day", path, question, 0.9, recount)


def _likely_ends(probe: Probe, table: Table, path: str) -> list[date]:
    """The last days of months, and then the days that the rule names."""
    days = sorted(set(days_of(table, path, 0).values()))
    named = {text[:10] for text in probe.rule.hints.strings}
    month_ends = [day for day in days if (day + timedelta(days=1)).day == 1]
    # A period that stops before the first of a month is meant to.
    return month_ends + [day for day in days if day.isoformat() in named and day.day != 1]


def _stops_before(probe: Probe, table: Table, path: str, day: date) -> bool:
    rows = _on_days(path, [day], table)

    def count_after(days: int) -> bool:
        return probe.makes_something_of(shifted(path, days * _MINUTES_PER_DAY, rows))

    # Six days later is the weekday of the day before, so a rule for working days is not meant.
    return not count_after(0) and count_after(-1) and not count_after(6)


def _on_days(path: str, days: list[date], table: Table) -> Table:
    return table.only(number for number, day in days_of(table, path, 0).items() if day in days)


def _moved_back(path: str, days: list[date], table: Table) -> Table:
    moved = shifted(path, -_MINUTES_PER_DAY, _on_days(path, days, table))
    return table.like({**table.rows, **moved.rows})
