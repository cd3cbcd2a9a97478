"""The order of the rows is not that of their times, or their times leave it open."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Self

from fixturesmith._traits.reading import Reading, RuleProbe, edited
from fixturesmith._traits.roles import Roles
from fixturesmith._traits.runs import (
    LAST,
    compared,
    count_every_row,
    keep_one,
    key_evidence,
    pairs_of,
    runs_of,
)
from fixturesmith._traits.table import Table
from fixturesmith._traits.trait import ALL_KINDS, NOTABLE, Group, Tallies, Trait

_MAX_STATUSES = 6


def _reordered(table: Table, numbers: Sequence[int]) -> Table:
    """The table with these rows in this order, in the places that they had between them."""
    moved = dict(zip(sorted(numbers), numbers, strict=True))
    return table.like({place: table.rows[moved.get(place, place)] for place in table.rows})


def _has_few_tallies(table: Table, roles: Roles, path: str) -> bool:
    """Whether a field has few enough tallies for a fixture to keep them all apart."""
    return path in roles.amounts or len(table.cells_by_value(path)) <= _MAX_STATUSES


class OutOfOrder(Trait):
    """A row has an earlier time than the one before it.

    Sides: the time; then perhaps a key, and the fields whose last value a rule may take.
    """

    kind = "out-of-order"
    limit = 3
    per_kind = ALL_KINDS

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        likely = dict.fromkeys((*roles.row_amounts[:2], *roles.row_categories[:2]))
        fields = [path for path in likely if _has_few_tallies(table, roles, path)]
        for time in roles.times:
            is_clock = time == table.shape.clock
            yield cls.of(time, evidence=0.6 if is_clock else 0.3)
            for key in dict.fromkeys((*roles.keys, *roles.row_categories)):
                taken = [path for path in fields if path != key]
                if key_evidence(table, key) > 0.1 and taken:
                    evidence = 0.9 if key in roles.keys else 0.4
                    if not is_clock:
                        evidence -= 0.2
                    yield cls.of(time, key, *taken, evidence=evidence)

    @property
    def _key(self) -> str:
        return self.paths[1] if self.paths[1:] else ""

    def can_be_narrowed_by(self, path: str) -> bool:
        return path not in self.paths

    def _is_shown_by(self, earlier: float, later: float) -> bool:
        return earlier > later

    def _latest(self, run: Sequence[int], times: Mapping[int, float]) -> int:
        """The row that a rule which goes by the times would take for the last."""
        return max(reversed(run), key=times.__getitem__)

    def groups(self, table: Table) -> Iterable[Group]:
        times = table.seconds(self.paths[0])
        columns = [table.filled(path) for path in self.paths[2:]]
        for a, b in pairs_of(table, self._key, self.paths[0]):
            if not (a in times and b in times and self._is_shown_by(times[a], times[b])):
                continue
            if not columns or any(column.get(a) != column.get(b) for column in columns):
                yield a, b

    def tallies(self, table: Table) -> Tallies:
        found = dict(super().tallies(table))
        if not self._key or self.when or self.evidence < NOTABLE:
            return found
        times = table.seconds(self.paths[0])
        lasts, latest = [], []
        for run in runs_of(table, self._key, self.paths[0]):
            if all(number in times for number in run):
                lasts.append(run[LAST])
                latest.append(self._latest(run, times))
        for path in self.paths[2:]:
            found |= compared(table, path, lasts, latest)
        return found

    def _of_one_key(self) -> str:
        return f"two rows with one {self._key}" if self._key else "two rows"

    def sentence(self) -> str:
        return f"{self._of_one_key()} are not in the order of {self.paths[0]}"

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        time = self.paths[0]
        if self._key and self._key not in rule.reads:
            return
        likelihood = 0.95 if self._key else 0.9
        question = "Your rule goes by the order in the file. Should it go by the time?"
        yield Reading("time-order", time, question, likelihood, edited(self._sorted))
        if time in rule.reads and not rule.is_changed_by(self._sorted) and self._key:
            question = "Your rule goes by the time. Should it go by the order in the file?"
            yield Reading("file-order", time, question, 0.28, edited(self._with_rising_times))

    def _by_time(self, table: Table) -> list[int]:
        times = table.seconds(self.paths[0])
        return sorted(times, key=times.__getitem__)

    def _sorted(self, table: Table) -> Table:
        return _reordered(table, self._by_time(table))

    def _with_rising_times(self, table: Table) -> Table:
        numbers, values = self._by_time(table), table.filled(self.paths[0])
        rising = dict(zip(sorted(numbers), map(values.__getitem__, numbers), strict=True))
        return table.with_values(self.paths[0], rising)


class EqualTimes(OutOfOrder):
    """Two rows have one time, so that it does not say which is the later."""

    kind = "equal-times"
    importance = 0.8
    limit = 2

    def _is_shown_by(self, earlier: float, later: float) -> bool:
        return earlier == later

    def _latest(self, run: Sequence[int], times: Mapping[int, float]) -> int:
        return max(run, key=times.__getitem__)

    def sentence(self) -> str:
        return f"{self._of_one_key()} have the same {self.paths[0]}"

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        time = self.paths[0]
        one_per_time = partial(keep_one, time, time, LAST)
        if time in rule.reads and rule.is_additive and rule.adds_up_after(one_per_time):
            question = "Your rule takes them for one. Should both count?"
            yield Reading("every-row", time, question, 0.85, partial(count_every_row, time, time))
        if self._are_parts_of_one(table, rule) and rule.is_additive:
            question = "They agree in all that your rule reads. Should only one of them count?"
            yield Reading("last-wins", time, question, 0.7, edited(one_per_time))
        if all(path in rule.reads for path in self.paths[:2]):
            question = "Your rule's answer depends on which comes first. Should the other win?"
            likelihood = 0.8 if self._key else 0.7
            yield Reading("other-tie", self.paths[0], question, likelihood, edited(self._swapped))

    def _are_parts_of_one(self, table: Table, rule: RuleProbe) -> bool:
        """Whether the time stands for an id, as a workout's start does on each of its sets."""
        if table.shape.fields[self.paths[0]].format != "timestamp":
            return False
        pairs = pairs_of(rule.counted(table), self.paths[0], self.paths[0])
        columns = [table.filled(path) for path in rule.reads]
        is_varied = any(len(table.cells_by_value(path)) > _MAX_STATUSES for path in rule.reads)
        if not is_varied or len(pairs) < len(table) / 5:
            return False
        return all(column.get(a) == column.get(b) for column in columns for a, b in pairs)

    def _swapped(self, table: Table) -> Table:
        """The table with each set of rows that have one time in reverse."""
        times, numbers = table.seconds(self.paths[0]), self._by_time(table)
        rows = dict(table.rows)
        for _, tied in groupby(numbers, key=times.__getitem__):
            places = list(tied)
            rows |= zip(places, (table.rows[n] for n in reversed(places)), strict=True)
        return table.like(rows)
