"""An amount is a running total, which must not be summed, and which may start again."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import Self

from fixturesmith._traits.reading import Reading, RuleProbe, edited
from fixturesmith._traits.roles import Roles
from fixturesmith._traits.runs import pairs_of, runs_of
from fixturesmith._traits.table import CellId, Table
from fixturesmith._traits.trait import Group, Trait

_MIN_RISES = 12
_ROWS_JUDGED = 600


def _steps(table: Table, amount: str, key: str = "") -> list[tuple[int, int, float]]:
    """Each two neighbouring rows of one key, and how much the amount rose between them."""
    amounts = table.numbers(amount)
    pairs = pairs_of(table, key, amount)
    return [(a, b, amounts[b] - amounts[a]) for a, b in pairs if a in amounts and b in amounts]


class Cumulative(Trait):
    """An amount keeps rising. Sides: the amount and, if it rises for each value of a key, that."""

    kind = "running-total"
    importance = 0.85
    limit = 2

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        early = table.only(islice(table.rows, _ROWS_JUDGED))
        for amount in roles.row_amounts:
            if table.shape.fields[amount].values:
                continue
            options = []
            for key in ("", *roles.keys, *roles.row_categories):
                if key == amount:
                    continue
                changes = [rise for _, _, rise in _steps(early, amount, key)]
                rises, falls = sum(c > 0 for c in changes), sum(c < 0 for c in changes)
                if rises >= max(_MIN_RISES, 6 * falls):
                    options.append((falls / rises, -rises, key))
            if options:
                _, _, key = min(options)
                yield cls.of(amount, key) if key else cls.of(amount)

    @property
    def _key(self) -> str:
        return self.paths[1] if self.paths[1:] else ""

    def groups(self, table: Table) -> Iterable[Group]:
        amounts = table.numbers(self.paths[0])
        return [(a, b) for a, b, rise in _steps(table, *self.paths) if rise > 0 and amounts[a]]

    def sentence(self) -> str:
        within = f" within one {self._key}" if self._key else ""
        return f"{self.paths[0]} keeps rising{within}"

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        if self.paths[0] in rule.reads and rule.is_additive and self._key not in rule.reads:
            question = (
                "Your rule adds the rows up. Is it a running total, so that only rises count?"
            )
            yield Reading("running-total", self.paths[0], question, 0.95, edited(self._as_rises))

    def _as_rises(self, table: Table) -> Table:
        steps = _steps(table, *self.paths)
        return table.with_numbers(self.paths[0], {b: rise for _, b, rise in steps if rise >= 0})


class CounterReset(Cumulative):
    """A running total falls back, as when a process restarts."""

    kind = "counter-reset"

    def groups(self, table: Table) -> Iterable[Group]:
        return [(a, b) for a, b, rise in _steps(table, *self.paths) if rise < 0]

    def sentence(self) -> str:
        return f"{super().sentence()}, but starts again"

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        if self.paths[0] not in rule.reads or (self._key and self._key not in rule.reads):
            return
        # A rule that adds up all the rows does not take the amount for a running total.
        if self._key or not rule.is_additive:
            question = "Should what it had reached before still count?"
            yield Reading("carry-over", self.paths[0], question, 0.9, edited(self._carried_over))

    def _carried_over(self, table: Table) -> Table:
        amount, amounts = self.paths[0], table.numbers(self.paths[0])
        totals: dict[CellId, float] = {}
        for run in runs_of(table, self._key, amount):
            carried = 0.0
            for before, number in pairwise(n for n in run if n in amounts):
                if amounts[number] < amounts[before]:
                    carried += amounts[before]
                if carried:
                    totals[number] = amounts[number] + carried
        return table.with_numbers(amount, totals)
