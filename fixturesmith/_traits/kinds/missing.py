"""A field is null, empty or absent in some rows that could have a value."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from math import isclose
from typing import Any, Self

from fixturesmith._core import paths
from fixturesmith._traits.reading import Reading, RuleProbe, edited
from fixturesmith._traits.roles import Roles, is_prose
from fixturesmith._traits.sorts import marks_of_another_sort
from fixturesmith._traits.table import CellId, Table, per_table, row_of
from fixturesmith._traits.trait import ALL_KINDS, NOTABLE, Group, Tallies, Trait
from fixturesmith._traits.vocabulary import exclusion_in, suggests_an_ancestor

_KEY, _AMOUNT, _OTHER = range(3)


class Null(Trait):
    """A field is null in some rows.

    Sides: the field, and perhaps the one that gives a row's kind. `detail` is the field's role.
    """

    kind = "null"
    limit = 6
    per_kind = ALL_KINDS

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        by_role = (roles.keys, roles.amounts, [*roles.categories, *roles.times])
        seen = set()
        for role, fields in enumerate(by_role):
            for path in fields:
                if path in seen:
                    continue
                seen.add(path)
                kinds = [kind for kind in roles.row_categories[:1] if kind != path]
                trait = cls.of(path, *kinds, detail=role, evidence=0.7 if role == _OTHER else 1)
                if path in roles.read and not trait._cells(table):
                    # A whole kind of row may lack it, and be lost to a rule that groups by it.
                    trait = replace(trait, sides=trait.sides[:1])
                # Nobody forgets a field that is missing more often than not.
                is_obvious = len(trait._cells(table)) > 2 * len(table.filled(path))
                yield replace(trait, evidence=0.4) if is_obvious or is_prose(table, path) else trait

    def _cells(self, table: Table) -> list[CellId]:
        return [cell for cell, value in table.values(self.paths[0]).items() if value is None]

    def groups(self, table: Table) -> Iterable[Group]:
        return [(row_of(cell),) for cell in self._cells(table)]

    def tallies(self, table: Table) -> Tallies:
        missing = len(self._cells(table))
        found = {"missing": (0, missing), "filled": (0, len(table.filled(self.paths[0])))}
        if self.detail == _KEY and not self.when:
            # It takes two rows without a key to see whether they are taken for one.
            found["merged"] = (0, max(0, missing - 1))
        return found

    def additions(self, table: Table, chosen: Collection[int]) -> Iterable[Group]:
        missing = [row_of(cell) for cell in self._cells(table)]
        filled = [row_of(cell) for cell in table.filled(self.paths[0])]
        lacks_filled = filled and not any(number in chosen for number in filled)
        return [(number,) for number in (filled if lacks_filled else missing)]

    def sentence(self) -> str:
        return f"{self.paths[0]} is null"

    @property
    def shown_paths(self) -> Sequence[str]:
        return self.paths[:1]

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        path, cells = self.paths[0], table.cells_by_value(self.paths[0])
        if path not in rule.reads:
            yield from self._as_a_mark(rule.counted(table), rule)
            return
        if not cells:
            return
        usual = max(cells, key=lambda value: len(cells[value]))
        are_left_out = not rule.is_changed_by(self._without_them)
        if not are_left_out:
            question = "Your rule counts such rows. Should they be left out?"
            likelihood = 0.6 if self.detail == _AMOUNT else 0.45
            if self.evidence < NOTABLE:
                likelihood *= 0.45
            yield self._dropping(question, likelihood)
        if self.detail == _AMOUNT:
            question = "Should that count as 0?"
            yield Reading(f"{self.kind}-is-zero", path, question, 0.4, edited(self._with_zeros))
            return

        def fill(rows: Table) -> Table:
            values = dict.fromkeys(self._cells(rows), usual)
            if self.detail == _KEY:
                values = {cell: _other_key(usual, n) for n, cell in enumerate(values, 1)}
            return rows.with_values(path, values)

        if are_left_out:
            question = "Your rule leaves such rows out. Should they count like the others?"
        else:
            question = "Should each such row count as if it had a value of its own?"
        likelihood = 0.6 if are_left_out else 0.3
        if self.detail == _KEY:
            likelihood = 0.7
        if isinstance(self, Absent):
            likelihood *= 0.65  # a null is skipped in silence, a missing field seldom by accident
        if self.evidence < NOTABLE:
            likelihood *= 0.4  # the rule most likely picks its rows by this field
        yield Reading(f"fill-{self.kind}", path, question, likelihood, edited(fill))

    def _as_a_mark(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        """A field that few rows have, such as `cancelled_at`, may mark those that don't count."""
        path = self.paths[0]
        if paths.scope(path):
            return
        if len(table.filled(path)) < len(self._cells(table)):
            question = (
                f"Your rule does not look at {path}. Should the rows that do have it be left out?"
            )
            likelihood = 0.55 if exclusion_in(paths.name(path)) else 0.15
            recount = edited(lambda rows: rows.without(rows.filled(path)))
            yield Reading("leave-out", path, question, likelihood, recount)
        else:
            question = f"Your rule does not look at {path}. Should such rows be left out?"
            is_a_key = self.detail == _KEY and not suggests_an_ancestor(paths.name(path))
            cells = self._cells(table)
            likelihood = 0.15
            if any(_are_sums_of_the_rest(table, cells, amount) for amount in rule.reads):
                likelihood = 0.9
            elif table.shape.fields[path].is_time:
                likelihood = 0.42  # what the time is of, a payment or a merge, never happened
            elif is_a_key and len(cells) < len(table) / 4:
                likelihood = 0.42 * self.evidence
            elif marks_of_another_sort(table, cells, path) > 1:
                likelihood = 0.36
            yield self._dropping(question, likelihood)

    def _dropping(self, question: str, likelihood: float) -> Reading:
        recount = edited(self._without_them)
        return Reading(f"drop-{self.kind}", self.paths[0], question, likelihood, recount)

    def _with_zeros(self, table: Table) -> Table:
        return table.with_numbers(self.paths[0], dict.fromkeys(self._cells(table), 0))

    def _without_them(self, table: Table) -> Table:
        return table.without(map(row_of, self._cells(table)))


def _are_sums_of_the_rest(table: Table, cells: Collection[CellId], amount: str) -> bool:
    """Whether some rows add up to nearly what all others do, as subtotals must."""
    numbers = table.numbers(amount)
    theirs = sum(numbers.get(cell, 0) for cell in cells)
    rest = sum(numbers.values()) - theirs
    return bool(theirs) and len(cells) < 0.4 * len(numbers) and isclose(theirs, rest, rel_tol=0.05)


def _other_key(like: Any, number: int) -> Any:
    return f"{like}{number:06}" if isinstance(like, str) else -number


class Empty(Null):
    """A field is the empty string in some rows."""

    kind = "empty"

    def _cells(self, table: Table) -> list[CellId]:
        return [cell for cell, value in table.values(self.paths[0]).items() if value == ""]

    def sentence(self) -> str:
        return f"{self.paths[0]} is an empty string"


@per_table
def _absences(table: Table, path: str, kind: str = "") -> dict[CellId, int]:
    """Where a field could be and is not, each with the first row of the same kind that has it."""
    if not isinstance(paths.split(path)[-1], str):
        return {}
    present, holders = table.values(path), table.values(paths.parent(path))
    if len(present) in (0, len(holders)):
        return {}
    kinds = table.filled(kind) if kind else {}
    having = {kinds.get(number): number for number in reversed(list(map(row_of, present)))}
    found = {}
    for cell, holder in holders.items():
        if cell not in present and type(holder) is dict:
            other = having.get(kinds.get(row_of(cell)))
            if other is not None:
                found[cell] = other
    return found


class Absent(Null):
    """Some rows lack a field that others of their kind have."""

    kind = "absent"
    importance = 0.8

    def _cells(self, table: Table) -> list[CellId]:
        return list(_absences(table, *self.paths))

    def groups(self, table: Table) -> Iterable[Group]:
        for cell, other in _absences(table, *self.paths).items():
            yield tuple(sorted({row_of(cell), other}))

    def sentence(self) -> str:
        return f"{self.paths[0]} is missing"
