"""An amount is zero or negative in some rows, and not in others."""

from collections.abc import Collection, Iterable, Iterator
from typing import Self

from fixturesmith._core import paths
from fixturesmith._traits.reading import Count, Reading, RuleProbe, combined, edited
from fixturesmith._traits.roles import Roles
from fixturesmith._traits.sorts import marks_of_another_sort
from fixturesmith._traits.table import CellId, Table, row_of
from fixturesmith._traits.trait import ALL_KINDS, Group, Tallies, Trait

# Too small to show in a total, but true in an `if`, and more than zero.
_NEARLY_ZERO = 1e-30
_NEARLY_ONE = 1 + 1e-13


class Zero(Trait):
    """An amount is 0, which `if amount:` and `amount or default` take for no amount."""

    kind = "zero"
    limit = 6
    per_kind = ALL_KINDS

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        for path in roles.amounts:
            trait = cls.of(path)
            odd, others = trait._split(table)
            if odd and others:
                yield trait

    def _split(self, table: Table) -> tuple[list[CellId], list[CellId]]:
        """The cells that have the trait, and those that they have to be seen beside."""
        numbers = table.numbers(self.paths[0]).items()
        return [cell for cell, n in numbers if n == 0], [cell for cell, n in numbers if n != 0]

    def groups(self, table: Table) -> Iterable[Group]:
        return [(row_of(cell),) for cell in self._split(table)[0]]

    def tallies(self, table: Table) -> Tallies:
        odd, others = self._split(table)
        return {"odd": (0, len(odd)), "others": (0, len(others))}

    def additions(self, table: Table, chosen: Collection[int]) -> Iterable[Group]:
        odd, others = self._split(table)
        is_shown = any(row_of(cell) in chosen for cell in odd)
        return [(row_of(cell),) for cell in (others if is_shown else odd)]

    def sentence(self) -> str:
        return f"{self.paths[0]} is 0"

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        path = self.paths[0]
        if path not in rule.reads:
            yield from self._as_a_mark(rule.counted(table), rule)
            return

        def nudge(rows: Table) -> Table:
            tiny = f"{_NEARLY_ZERO:.30f}".replace(".", rows.shape.fields[path].layout or ".")
            is_text = rows.shape.fields[path].format == "number"
            zeros = self._split(rows)[0]
            return rows.with_values(path, dict.fromkeys(zeros, tiny if is_text else _NEARLY_ZERO))

        def nudge_another(rows: Table) -> Table:
            cells = self._split(rows)[1][:1]
            numbers = rows.numbers(path)
            return rows.with_values(path, {cell: numbers[cell] * _NEARLY_ONE for cell in cells})

        # A loader that skips a row with a fraction for an integer has nothing against zeros.
        is_integer = table.shape.fields[path].types.keys() <= {"integer", "null"}
        if not (is_integer and rule.is_changed_by(nudge_another)):
            question = "Your rule treats a 0 unlike other numbers. Should it count like any other?"
            # Among gains and losses, a 0 has to go with one or the other.
            has_both_signs = min(table.numbers(path).values(), default=0) < 0
            likelihood = 0.4 if has_both_signs else 0.85
            yield Reading("count-zeros", path, question, likelihood, edited(nudge))
        question = "Does a 0 mean that there is no value, so that the row should be left out?"
        # One term of a sum may well be 0.
        is_a_term = sum(bool(table.numbers(each)) for each in rule.reads) > 1
        likelihood = 0.35 if rule.is_additive else 0.5
        if is_a_term:
            likelihood = 0.25
        yield Reading("drop-zeros", path, question, likelihood, edited(self._without_odd))

    def _as_a_mark(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        """A count of rows may hold some that stand for nothing, such as free trials among sales."""
        path, zeros = self.paths[0], self._split(table)[0]
        if paths.scope(path) or any(map(table.numbers, rule.reads)) or len(zeros) > len(table) / 3:
            return
        question = f"Your rule does not look at {path}. Should such rows be left out?"
        likelihood = 0.4 if marks_of_another_sort(table, zeros, path) else 0.25
        yield Reading("drop-zeros", path, question, likelihood, edited(self._without_odd))

    def _without_odd(self, table: Table) -> Table:
        return table.without(map(row_of, self._split(table)[0]))


class Negative(Zero):
    """An amount has both signs, so that a sum may be net, gross or of one side."""

    kind = "negative"

    def _split(self, table: Table) -> tuple[list[CellId], list[CellId]]:
        numbers = table.numbers(self.paths[0]).items()
        return [cell for cell, n in numbers if n < 0], [cell for cell, n in numbers if n > 0]

    def sentence(self) -> str:
        return f"{self.paths[0]} is negative"

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        path = self.paths[0]
        if path not in rule.reads:
            return
        negative, positive = self._split(rule.counted(table))
        # Spending is often written as negative, and then the positive amounts are the odd ones.
        odd_sign, word = (-1, "negative") if len(negative) <= len(positive) else (1, "positive")

        def odd_cells(rows: Table) -> dict[CellId, float]:
            return {cell: -n for cell, n in rows.numbers(path).items() if n * odd_sign > 0}

        def without_odd(rows: Table) -> Table:
            return rows.without(map(row_of, odd_cells(rows)))

        def net(count: Count, rows: Table) -> object:
            taken_off = flipped(rows).only({row_of(cell) for cell in odd_cells(rows)})
            return combined([count(without_odd(rows)), count(taken_off)], sign=-1)

        def flipped(rows: Table) -> Table:
            return rows.with_numbers(path, odd_cells(rows))

        # A rule that neither passes over these amounts nor takes their size has netted them.
        if rule.is_additive and not (
            rule.is_changed_by(without_odd) and rule.is_changed_by(flipped)
        ):
            question = f"Your rule does not take the {word} amounts off the rest. Should it?"
            yield Reading("net-signs", path, question, 0.7, net)
        question = f"Should the {word} amounts be left out?"
        yield Reading("one-sign", path, question, 0.4, edited(without_odd))
