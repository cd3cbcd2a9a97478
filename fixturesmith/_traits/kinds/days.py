"""Which day a row belongs to, and times that are written with different UTC offsets."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from functools import partial
from itertools import islice
from typing import Self

from fixturesmith._core.times import write_time
from fixturesmith._traits.reading import Reading, RuleProbe, edited
from fixturesmith._traits.roles import Roles
from fixturesmith._traits.runs import key_evidence, neighbours, runs_of
from fixturesmith._traits.table import Table, per_table
from fixturesmith._traits.trait import MAIN_KINDS, NOTABLE, Group, Tallies, Trait

_HOUR = 60
_DAY = 24 * _HOUR
# Where the ledger gives no sign of a zone, a day is tried that ends this much later.
_ANY_ZONE = -8 * _HOUR
# The middle of the quiet hours is taken to be this long after local midnight.
_DEAD_OF_NIGHT = 2 * _HOUR
_MIN_QUIET = 5 * _HOUR
_OFFSET = re.compile(r"[+-]\d\d(:?)\d\d(?=\s*$)")


@per_table
def days_of(table: Table, path: str, shift: int) -> dict[int, date]:
    """Each row's day as it is written, after so many minutes are added to its time."""
    change = timedelta(minutes=shift)
    moments = table.moments(path).items()
    return {n: (moment + change).date() for n, moment in moments if 1 < moment.year < 9999}


def _offset(moment: datetime) -> int:
    return (moment.utcoffset() or timedelta()) // timedelta(minutes=1)


def _zone_name(minutes: int) -> str:
    hours, rest = divmod(abs(minutes), _HOUR)
    return f"UTC{'-' if minutes < 0 else '+'}{hours:02}:{rest:02}"


def shifted(path: str, minutes: float, table: Table) -> Table:
    layout, texts = table.shape.fields[path].layout or "", table.filled(path)
    change = timedelta(minutes=minutes)
    values = {}
    for number, moment in table.moments(path).items():
        values[number] = write_time(moment + change, layout, texts[number])
    return table.with_values(path, values)


def _in_utc(path: str, keep_wall_time: bool, table: Table) -> Table:
    """The times written with an offset of zero: the same instants, or the same wall times."""
    layout, texts = table.shape.fields[path].layout or "", table.filled(path)
    values = {}
    for number, moment in table.moments(path).items():
        if _offset(moment):
            like = _OFFSET.sub(r"+00\g<1>00", texts[number])
            if keep_wall_time:
                moment = moment.replace(tzinfo=UTC)
            values[number] = write_time(moment, layout, like)
    return table.with_values(path, values)


def _with_keys(table: Table, roles: Roles, path: str) -> Iterator[tuple[str, ...]]:
    """A time alone, and with the first key that repeats: users per day need both in two rows."""
    yield (path,)
    for key in roles.keys:
        if key_evidence(table, key) > 0.1:
            yield path, key
            return


def _next_in_time(table: Table, path: str, key: str = "") -> list[tuple[int, int]]:
    """Each row with the one that follows it in time, among those with the same key."""
    times = table.seconds(path)
    runs = []
    for run in runs_of(table, key, path):
        runs.append(sorted((n for n in run if n in times), key=times.__getitem__))
    return list(neighbours(runs))


def _for_one(key: Sequence[str]) -> str:
    return f" for one {key[0]}" if key else ""


def _counts_by_time(path: str, rule: RuleProbe) -> bool:
    """Whether a rule reads a time but does not return it, in which case any change would show."""
    return path in rule.reads and not (
        rule.is_changed_by(partial(shifted, path, 1 / 60))
        and rule.is_changed_by(partial(shifted, path, -1 / 60))
    )


def _utc_readings(path: str, rule: RuleProbe, likelihood: float) -> Iterator[Reading]:
    if not _counts_by_time(path, rule):
        return
    in_utc = partial(_in_utc, path, False)
    if rule.is_changed_by(in_utc):
        question = "Your rule takes the times as they are written. Should it convert them to UTC?"
        yield Reading("in-utc", path, question, likelihood, edited(in_utc))
    else:
        question = "Your rule converts the times. Should it take them as they are written?"
        yield Reading("wall-time", path, question, 0.45, edited(partial(_in_utc, path, True)))


class SameDay(Trait):
    """Two rows on one day, which tell a count of days from a count of rows."""

    kind = "same-day"
    importance = 0.5
    limit = 2
    per_kind = MAIN_KINDS

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        for path in roles.times:
            for fields in _with_keys(table, roles, path):
                yield cls.of(*fields, evidence=0.4)

    def groups(self, table: Table) -> Iterable[Group]:
        days = days_of(table, self.paths[0], 0)
        pairs = _next_in_time(table, *self.paths)
        return [tuple(sorted((a, b))) for a, b in pairs if days.get(a) == days.get(b)]

    def sentence(self) -> str:
        return f"two rows have {self.paths[0]} on one day{_for_one(self.paths[1:])}"


class Midnight(Trait):
    """Two rows that are on one day or on two, depending on the time zone.

    `detail` is the minutes between the times as written and those of another likely zone.
    """

    kind = "midnight"
    limit = 3
    per_kind = MAIN_KINDS

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        for path in roles.times:
            moments = list(table.moments(path).values())
            if table.shape.fields[path].format != "timestamp" or not moments:
                continue
            weight = 1.0 if path == table.shape.clock else 0.8
            offset = Counter(map(_offset, moments)).most_common(1)[0][0]
            if offset:
                evidence, shift = 0.6, -offset
            elif (quiet := _offset_by_quiet_hours(moments)) is None:
                evidence, shift = 0.4, _ANY_ZONE
            else:
                evidence, shift = 1, quiet
            for fields in _with_keys(table, roles, path):
                yield cls.of(*fields, evidence=evidence * weight, detail=shift)

    def groups(self, table: Table) -> Iterable[Group]:
        """Rows in one day of the other zone, but in two as written. The closest come first."""
        path = self.paths[0]
        written, other = days_of(table, path, 0), days_of(table, path, self.detail)
        times = table.seconds(path)
        pairs = [(a, b) for a, b in _next_in_time(table, *self.paths) if a in other and b in other]
        found = [(a, b) for a, b in pairs if written[a] != written[b] and other[a] == other[b]]
        # By the hour, so that a few more rows seldom change which come first.
        found.sort(key=lambda pair: (times[pair[1]] - times[pair[0]]) // 3600)
        return [tuple(sorted(pair)) for pair in found]

    def tallies(self, table: Table) -> Tallies:
        if self.when:
            return super().tallies(table)
        path = self.paths[0]
        keys = table.filled(self.paths[1]) if self.paths[1:] else {}
        counts = []
        for shift in (0, self.detail):
            days = days_of(table, path, shift)
            counts.append(len({(keys.get(number), day) for number, day in days.items()}))
        return {**super().tallies(table), "days": counts}

    def sentence(self) -> str:
        values = f"close values of {self.paths[0]}{_for_one(self.paths[1:])}"
        return f"{values} lie on either side of midnight"

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        path = self.paths[0]
        if any(key not in rule.reads for key in self.paths[1:]):
            return
        # Of two that suggest one reading, the one with the rule's key has the better rows.
        bonus = 0.01 * len(self.paths)
        if any(map(_offset, table.moments(path).values())):
            yield from _utc_readings(path, rule, 0.6 + bonus)
        elif _counts_by_time(path, rule):
            zone = _zone_name(self.detail)
            if self.evidence >= NOTABLE:
                question = f"The quiet hours suggest {zone}. Should the day end at midnight there?"
            else:
                question = f"Should the day end at midnight in another zone, such as {zone}?"
            recount = edited(partial(shifted, path, self.detail))
            yield Reading("local-day", path, question, 0.2 + 0.7 * self.evidence + bonus, recount)


def _offset_by_quiet_hours(moments: Sequence[datetime]) -> int | None:
    """The offset of the zone in which the ledger's quiet hours are the night, if it has any."""
    if len(moments) < 20 or len({moment.date() for moment in moments}) < 3:
        return None
    by_hour = Counter(moment.hour for moment in moments)
    # Two days of hours, since the quiet ones may lie across midnight.
    is_quiet = [by_hour[hour % 24] <= len(moments) / 24 / 5 for hour in range(48)]
    start, length = 0, 0
    for hour in range(24):
        run = [*is_quiet[hour:], False].index(False)
        if run > length:
            start, length = hour, run
    if length * _HOUR < _MIN_QUIET:
        return None
    middle = (start + length // 2) * _HOUR
    return (_DEAD_OF_NIGHT - middle + 11 * _HOUR) % _DAY - 11 * _HOUR


class TwoOffsets(Trait):
    """Times with different UTC offsets, whose text neither sorts nor falls into days as they do."""

    kind = "two-offsets"
    limit = 3

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        for path in roles.times:
            for fields in _with_keys(table, roles, path):
                yield cls.of(*fields)

    def _offset_changes(self, table: Table) -> tuple[list[Group], list[Group]]:
        """Neighbours in time with two offsets: those whose text sorts wrongly, and the rest."""
        moments = table.moments(self.paths[0])
        misleading: list[Group] = []
        others: list[Group] = []
        if len({moment.tzinfo for moment in moments.values()}) < 2:
            return misleading, others
        for a, b in _next_in_time(table, *self.paths):
            if _offset(moments[a]) == _offset(moments[b]):
                continue
            if moments[a].replace(tzinfo=None) > moments[b].replace(tzinfo=None):
                misleading.append(tuple(sorted((a, b))))
            else:
                others.append(tuple(sorted((a, b))))
        return misleading, others

    def _on_another_day(self, table: Table) -> dict[int, list[Group]]:
        """For each offset, the rows whose day in UTC is not the one that is written."""
        found: dict[int, list[Group]] = {}
        for number, moment in table.moments(self.paths[0]).items():
            offset = _offset(moment)
            if not 0 <= moment.hour * _HOUR + moment.minute - offset < _DAY:
                found.setdefault(offset, []).append((number,))
        return found

    def groups(self, table: Table) -> Iterable[Group]:
        misleading, others = self._offset_changes(table)
        return misleading + others

    def tallies(self, table: Table) -> Tallies:
        return {
            **super().tallies(table),
            "order": (0, len(self._offset_changes(table)[0])),
            **{offset: (0, len(rows)) for offset, rows in self._on_another_day(table).items()},
        }

    def additions(self, table: Table, chosen: Collection[int]) -> Iterable[Group]:
        for groups in (self.groups(table), *self._on_another_day(table).values()):
            yield from islice(groups, 10)

    def sentence(self) -> str:
        return f"{self.paths[0]} is written with two UTC offsets{_for_one(self.paths[1:])}"

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        return _utc_readings(self.paths[0], rule, 0.95)
