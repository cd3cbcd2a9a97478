"""Sibling fields that are in different numbers of rows, or of days.

One row with each field is not enough: counting the wrong field then gives the right answer.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, permutations
from typing import Self

from fixturesmith._core import paths
from fixturesmith._edit.constraints import ABSENT
from fixturesmith._fields.meaning import words_in_name
from fixturesmith._invariants.invariant import Condition
from fixturesmith._traits.kinds.days import days_of
from fixturesmith._traits.reading import Reading, RuleProbe, edited
from fixturesmith._traits.roles import Roles
from fixturesmith._traits.table import Table, per_table, row_of
from fixturesmith._traits.trait import Group, Tallies, Trait
from fixturesmith._traits.vocabulary import misspelling_of

# No fixture could keep more siblings than this apart.
_MAX_SIBLINGS = 40
_MAX_TIES_TRIED = 8
_MAX_ROWS_TRIED = 12


@per_table
def rows_with(table: Table, side: Condition) -> frozenset[int]:
    if table.whole is not None:
        return rows_with(table.whole, side).intersection(table.rows)
    values = table.values(side.path)
    if side.not_null:
        return frozenset(cell for cell, value in values.items() if value is not None)
    return frozenset(map(row_of, values) if paths.scope(side.path) else values)


@per_table
def _rows_by_side(table: Table, trait: Trait) -> list[frozenset[int]]:
    if table.whole is None:
        return [rows_with(table, side) for side in trait.sides]
    numbers = frozenset(table.rows)
    return [rows & numbers for rows in _rows_by_side(table.whole, trait)]


class RowCounts(Trait):
    """The fields of one object are in different numbers of rows.

    Sides: those fields. Of those that are always together, one stands for all.
    """

    kind = "row-counts"
    unit = "rows"
    importance = 0.55
    limit = 12
    is_stored = False

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        families = defaultdict(list)
        for path, field in table.shape.fields.items():
            if field.present:
                families[paths.parent(path)].append(Condition(path))
            if 0 < field.null < field.present and not paths.scope(path):
                families[paths.parent(path)].append(Condition(path, not_null=True))
        for parent, sides in families.items():
            in_ledger = partial(cls._in_ledger, table)
            if len(set(map(in_ledger, sides))) < 2:
                continue
            distinct: dict[object, Condition] = {}
            for side in sorted(filter(in_ledger, sides), key=lambda side: side.not_null):
                if len(distinct) < _MAX_SIBLINGS:
                    distinct.setdefault((in_ledger(side), rows_with(table, side)), side)
            yield cls(tuple(distinct.values()), evidence=0.2 if parent else 1)

    @classmethod
    def _in_ledger(cls, table: Table, side: Condition) -> int:
        field = table.shape.fields[side.path]
        return field.present - field.null * side.not_null

    def _counts(self, table: Table) -> list[int]:
        return list(map(len, _rows_by_side(table, self)))

    def groups(self, table: Table) -> Iterable[Group]:
        """A row that has some of the fields and lacks others, of each such sort."""
        for one, other in combinations(_rows_by_side(table, self)[:4], 2):
            if one ^ other:
                yield (min(one ^ other),)

    def tallies(self, table: Table) -> Tallies:
        return {self.unit: self._counts(table)}

    def ledger_tallies(self, table: Table) -> Tallies:
        return {self.unit: [self._in_ledger(table, side) for side in self.sides]}

    def tied_pairs(self, table: Table) -> list[tuple[Condition, Condition]]:
        """The fields whose counts are equal in these rows, but not in the ledger."""
        counted = zip(self.sides, self._counts(table), strict=True)
        return [
            (one, other)
            for (one, ours), (other, theirs) in combinations(counted, 2)
            if ours == theirs and self._in_ledger(table, one) != self._in_ledger(table, other)
        ]

    def additions(self, table: Table, chosen: Collection[int]) -> Iterable[Group]:
        tied = self.tied_pairs(table.only(chosen))[:_MAX_TIES_TRIED]
        for one, other in [*tied, *(pair[::-1] for pair in tied)]:
            spare = self._adding_to(table, chosen, one, other)
            yield from ((number,) for number in spare[:_MAX_ROWS_TRIED])
            # One more row may only tie the field with the next, so two or three leap over that.
            yield from (tuple(spare[:size]) for size in (2, 3) if len(spare) >= size)

    def _adding_to(
        self, table: Table, chosen: Collection[int], one: Condition, other: Condition
    ) -> Sequence[int]:
        """Rows that would add to the count of one field and not to that of the other."""
        return sorted(rows_with(table, one).difference(rows_with(table, other), chosen))

    def sentence(self) -> str:
        names = " and ".join(map(str, self.sides)) if len(self.sides) == 2 else "sibling fields"
        return f"{names} are in different numbers of {self.unit}"

    def narrowed(self, pair: tuple[Condition, Condition]) -> Self:
        return replace(self, sides=pair)

    def most_telling(self, table: Table) -> Self:
        return next(map(self.narrowed, self.tied_pairs(table)), self)

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        optional = [side for side in self.sides if len(rows_with(table, side)) < len(table)]
        for field, other in permutations(optional, 2):
            if field.path not in rule.reads or other.path in rule.reads or paths.scope(field.path):
                continue
            ours, theirs = rows_with(table, field), rows_with(table, other)
            overlap = len(ours & theirs) / len(ours | theirs)
            subject, pair = f"{field.path},{other.path}", self.narrowed((field, other))
            # Fields that mostly come together are the ones that get mixed up.
            is_close = overlap >= 0.4 and (ours <= theirs or theirs <= ours)
            if is_close and not rule.is_changed_by(partial(_all_alike, field)):
                question = f"Your rule goes by {field}. Should it count the rows with {other}?"
                recount = edited(partial(_present_like, field, other, table))
                yield Reading("rows-with", subject, question, 0.3 + 0.5 * overlap, recount, pair)
            if not overlap and _is_renamed(table, field.path, other.path):
                question = f"Your rule reads {field}. Should it read {other} where that is missing?"
                recount = edited(partial(_filled_from, field.path, other.path))
                yield Reading("either-field", subject, question, 0.75, recount, pair)


def _is_renamed(table: Table, path: str, other: str) -> bool:
    """Whether two fields that never meet may be one, as `cost` and `cost_usd` may."""
    ours, theirs = (set(words_in_name(each)) for each in (path, other))
    is_like = (
        ours <= theirs or theirs <= ours or misspelling_of(paths.name(path), [paths.name(other)])
    )
    return bool(is_like) and bool(table.numbers(path)) == bool(table.numbers(other))


def _filled_from(path: str, other: str, table: Table) -> Table:
    return table.with_values(path, table.filled(other))


def _values(table: Table, field: Condition) -> dict[int, object]:
    values = table.values(field.path)
    return {number: values[number] for number in sorted(rows_with(table, field))}


def _all_alike(field: Condition, table: Table) -> Table:
    """The table with one value wherever a field is: to a rule that goes by presence, the same."""
    cells = _values(table, field)
    return table.with_values(field.path, dict.fromkeys(cells, next(iter(cells.values()), None)))


def _present_like(field: Condition, other: Condition, ledger: Table, table: Table) -> Table:
    """The table with a field in just those rows that have the other."""
    ours, theirs = rows_with(table, field), rows_with(table, other)
    model = next(iter(_values(ledger, field).values()))
    nothing = None if field.not_null else ABSENT
    changes = dict.fromkeys(ours - theirs, nothing) | dict.fromkeys(theirs - ours, model)
    return table.with_values(field.path, changes)


class DayCounts(RowCounts):
    """The fields of one object appear on different numbers of days."""

    kind = "day-counts"
    unit = "days"
    importance = 0.5
    limit = 1

    @classmethod
    def _in_ledger(cls, table: Table, side: Condition) -> int:
        return 0 if side.not_null else table.shape.fields[side.path].days or 0

    def _days(self, table: Table, numbers: Iterable[int]) -> set[object]:
        days = days_of(table, table.shape.clock or "", 0)
        return {days[number] for number in numbers if number in days}

    def _counts(self, table: Table) -> list[int]:
        return [len(self._days(table, rows)) for rows in _rows_by_side(table, self)]

    def _adding_to(
        self, table: Table, chosen: Collection[int], one: Condition, other: Condition
    ) -> Sequence[int]:
        days, theirs = days_of(table, table.shape.clock or "", 0), rows_with(table, other)
        seen = self._days(table, rows_with(table, one).intersection(chosen))
        seen_by_other = self._days(table, theirs.intersection(chosen))
        found = []
        for number in sorted(rows_with(table, one)):
            day = days.get(number)
            if day and day not in seen and (number not in theirs or day in seen_by_other):
                seen.add(day)
                found.append(number)
        return found

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        yield from ()
