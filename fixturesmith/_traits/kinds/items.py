"""A row stands for several things: it has several items, or a quantity."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Self

from fixturesmith._core import paths
from fixturesmith._traits.reading import Reading, RuleProbe, edited
from fixturesmith._traits.roles import Roles
from fixturesmith._traits.table import Table, row_of
from fixturesmith._traits.trait import MAIN_KINDS, Group, Trait
from fixturesmith._traits.vocabulary import exclusion_in, suggests_a_quantity

_MAX_ARRAYS = 20
_MAX_QUANTITY = 100


class SeveralItems(Trait):
    """An array has several items, of which a rule may read one, or add the row once for each."""

    kind = "several-items"
    per_kind = MAIN_KINDS

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        fields = table.shape.fields.values()
        arrays = [f.path for f in fields if "array" in f.types and not paths.scope(f.path)]
        for path in arrays[:_MAX_ARRAYS]:
            has_amounts = any(paths.is_under(amount, path) for amount in roles.amounts)
            yield cls.of(path, evidence=1 if has_amounts else 0.5)

    def groups(self, table: Table) -> Iterable[Group]:
        arrays = table.values(self.paths[0]).items()
        return [(number,) for number, items in arrays if type(items) is list and len(items) > 1]

    def sentence(self) -> str:
        return f"{self.paths[0]} has several items"

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        path = self.paths[0]
        if not any(paths.is_under(read, path) for read in rule.reads):
            return
        if not all(rule.is_changed_by(partial(self._one_item, end)) for end in (0, -1)):
            question = "Your rule reads only one of them. Should all count?"
            yield Reading("every-item", path, question, 0.9, edited(self._one_row_per_item))
        else:
            # An amount of the row itself may be added once for each item.
            beside = [p for p in rule.reads if not paths.scope(p) and table.numbers(p)]
            question = "Your rule counts more for each item. Should the row count only once?"
            recount = edited(partial(self._one_item, 0))
            yield Reading("one-item", path, question, 0.8 if beside else 0.2, recount)

    def _one_item(self, end: int, table: Table) -> Table:
        arrays = table.values(self.paths[0])
        shortened = {number: [arrays[number][end]] for (number,) in self.groups(table)}
        return table.with_values(self.paths[0], shortened)

    def _one_row_per_item(self, table: Table) -> Table:
        path = self.paths[0]
        rows, arrays = [], {}
        for number, row in table.rows.items():
            items = table.values(path).get(number)
            if not (type(items) is list and items):
                rows.append(row)
                continue
            for item in items:
                arrays[len(rows)] = [item]
                rows.append(row)
        return table.like(rows).with_values(path, arrays)


def _multiples(table: Table, quantity: str) -> dict[str, str]:
    """Each amount that the ledger shows to be the quantity times a price, with that price."""
    found = {}
    for invariant in table.shape.invariants:
        if invariant.kind == "product":
            result, *factors = (side.path for side in invariant.conditions)
            if quantity in factors:
                factors.remove(quantity)
                found[result] = factors[0]
    return found


class Quantity(Trait):
    """A small whole number that is 1 more often than anything else."""

    kind = "quantity"
    importance = 0.8
    limit = 2
    per_kind = MAIN_KINDS

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        for path in roles.amounts:
            numbers = list(table.numbers(path).values())
            are_counts = all(1 <= n <= _MAX_QUANTITY and n == int(n) for n in numbers)
            if not are_counts:
                continue
            if numbers.count(1) >= max(3, 0.15 * len(numbers)):
                yield cls.of(path, evidence=0.8 if numbers.count(1) >= len(numbers) / 2 else 0.6)
            elif roles.read and suggests_a_quantity(paths.name(path)):
                yield cls.of(path, evidence=0.4)

    def groups(self, table: Table) -> Iterable[Group]:
        return [(row_of(cell),) for cell, n in table.numbers(self.paths[0]).items() if n > 1]

    def sentence(self) -> str:
        return f"{self.paths[0]} is more than 1"

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        path = self.paths[0]
        if path in rule.reads:
            return
        question = "Your rule counts that once. Should it count so many times?"
        # Every row has a quantity, but only some have a number of retries.
        holders = table.values(paths.parent(path))
        is_usual = len(table.numbers(path)) > len(holders) / 3
        likelihood = 0.15
        multiples = _multiples(table, path)
        if any(read in multiples for read in rule.reads):
            return  # the quantity is in it already
        if any(price in rule.reads for price in multiples.values()):
            likelihood = 0.95
        elif is_usual and suggests_a_quantity(paths.name(path)):
            likelihood = 0.7
        elif is_usual and rule.is_additive and not exclusion_in(paths.name(path)):
            likelihood = 0.45 * self.evidence
        recount = edited(self._repeated)
        yield Reading("times-quantity", path, question, likelihood, recount)

    def _repeated(self, table: Table) -> Table:
        """The table with each row, or each item of an array, as often as its quantity says."""
        path, times = self.paths[0], table.numbers(self.paths[0])
        item = paths.scope(path)
        if not item:
            rows = []
            for number, row in table.rows.items():
                rows += [row] * int(times.get(number, 1))
            return table.like(rows)
        arrays: dict[object, list[object]] = {}
        for cell, value in table.values(item).items():
            holder = cell[:-1] if len(cell) > 2 else cell[0]
            arrays.setdefault(holder, []).extend([value] * int(times.get(cell, 1)))
        return table.with_values(paths.parent(item), arrays)
