"""A value of a category. A rare one tells `== "a"` from `!= "b"`, and may need leaving out."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Self

from fixturesmith._core import paths
from fixturesmith._core.names import words_of
from fixturesmith._core.words import listed
from fixturesmith._invariants.invariant import Condition, show_value
from fixturesmith._traits.reading import Count, Reading, RuleProbe, combined, edited
from fixturesmith._traits.roles import Roles, is_named_like_a_kind, values_by_count
from fixturesmith._traits.sorts import marks_of_another_sort
from fixturesmith._traits.table import CellId, Table, row_of
from fixturesmith._traits.trait import MAIN_KINDS, NOTABLE, Group, Tallies, Trait
from fixturesmith._traits.vocabulary import (
    FAILED,
    are_yes_and_no,
    exclusion_in,
    has_an_opposite,
    misspelling_of,
    suggests_a_unit,
    suggests_an_outflow,
)

_RARE = 0.15
# Of the values that a rule names, so many are tried as a model for one that it does not.
_MAX_MODELS = 3


def _relabelled(path: str, old: Sequence[Any], new: Any, table: Table) -> Table:
    cells = table.cells_by_value(path)
    changes: dict[CellId, Any] = {}
    for value in old:
        changes |= dict.fromkeys(cells.get(value, ()), new)
    return table.with_values(path, changes)


def _without(path: str, values: Sequence[Any], table: Table) -> Table:
    cells = table.cells_by_value(path)
    return table.without(row_of(cell) for value in values for cell in cells.get(value, ()))


def _are_alike(one: Any, other: Any) -> bool:
    """Whether two values share a word, a reason not to count or, as 200 and 204, their hundreds."""
    if type(one) is int and type(other) is int:
        return one // 100 == other // 100 > 0
    if exclusion_in(one) or exclusion_in(other):
        return exclusion_in(one) == exclusion_in(other)
    return not set(words_of(str(one))).isdisjoint(words_of(str(other)))


def _unseen_value(like: Any) -> Any:
    return "?" if isinstance(like, str) else -1


class CategoryValue(Trait):
    """Some rows have one value of a category.

    Sides: the category with its value, and then perhaps an amount that must not be zero.
    """

    kind = "rare-value"
    importance = 0.8
    limit = 60
    per_kind = MAIN_KINDS

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        for path in roles.categories:
            if path in roles.amounts and table.numbers(path) and _is_measure(table, path):
                continue
            cells, rows = table.cells_by_value(path), len(table.filled(path))
            commonest = max(map(len, cells.values()), default=0)
            amounts = [Condition(amount) for amount in roles.row_amounts[:1] if amount != path]
            for side in values_by_count(table, path):
                is_rare = len(cells[side.values[0]]) <= min(_RARE * rows, commonest / 2)
                yield cls((side, *amounts), evidence=0.6 if is_rare else 0.3)

    @property
    def _value(self) -> Any:
        return self.sides[0].values[0]

    @property
    def shown_paths(self) -> Sequence[str]:
        return self.paths[:1]

    def groups(self, table: Table) -> Iterable[Group]:
        cells = table.cells_by_value(self.paths[0]).get(self._value, ())
        return [(row_of(cell),) for cell in cells]

    def tallies(self, table: Table) -> Tallies:
        numbers = [number for (number,) in self.groups(table)]
        found = {"rows": (0, len(numbers))}
        for amounts in map(table.numbers, self.paths[1:]):
            found["with an amount"] = (0, sum(bool(amounts.get(number)) for number in numbers))
        return found

    def sentence(self) -> str:
        verb = "is sometimes" if self.evidence >= NOTABLE else "is"
        return f"{self.paths[0]} {verb} {show_value(self._value)}"

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        path = self.paths[0]
        yield from self._as_the_rule_spells_it(table, rule)
        if path not in rule.reads:
            yield from self._set_apart(table, rule)
        elif are_yes_and_no(table.cells_by_value(path)):
            yield from self._as_the_other_answer(table, rule)
        else:
            yield from self._as_another_value(table, rule)

    def _as_the_rule_spells_it(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        """`!= "cancelled"` leaves nothing out where the ledger has `canceled`."""
        path, value = self.paths[0], self._value
        if not isinstance(value, str) or value in rule.mentions:
            return
        unknown = (text for text in rule.mentions if text not in table.cells_by_value(path))
        if spelling := misspelling_of(value, unknown):
            question = f"Your rule names {show_value(spelling)}, which no row has. Is this meant?"
            recount = edited(partial(_relabelled, path, [value], spelling))
            yield Reading("misspelt", str(self.sides[0]), question, 0.95, recount)

    def _as_the_other_answer(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        """The rule passes over the rows with a flag, though nothing says that they are not real."""
        path = self.paths[0]
        other = next(each for each in table.cells_by_value(path) if each != self._value)
        if not rule.is_changed_by(partial(_relabelled, path, [self._value], other)):
            yield from self._set_apart(table, rule)
            return
        if rule.is_changed_by(self._without_it):
            return
        adds_amounts = any(table.numbers(each) for each in rule.reads if each != path)
        is_the_few = len(table.where(self.sides[:1])) < len(table) / 2
        is_doubtful = adds_amounts and is_the_few and not exclusion_in(paths.name(path))
        question = "Your rule leaves such rows out. Should they count?"
        recount = edited(partial(_relabelled, path, [self._value], other))
        subject = f"{self.sides[0]},{show_value(other)}"
        yield Reading("treat-as", subject, question, 0.4 if is_doubtful else 0.15, recount)

    def _without_it(self, table: Table) -> Table:
        return _without(self.paths[0], [self._value], table)

    def _as_another_value(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        """A value that the rule does not name goes with the others that it does not name."""
        path, value = self.paths[0], self._value
        values = [side.values[0] for side in values_by_count(table, path)]
        if len(values) < 3:
            return
        unseen = _unseen_value(value)
        named = [v for v in values if rule.is_changed_by(partial(_relabelled, path, [v], unseen))]
        unnamed = [each for each in values if each not in named]
        if value in named:
            return
        # `!= "failed"` counts whatever its author has not heard of, and so does a denominator.
        is_counted = rule.is_changed_by(self._without_it)
        if is_counted and (reason := exclusion_in(value)):
            question = "Your rule does not name it, but counts such rows. Should they be left out?"
            # A failure belongs in a rate of success.
            likelihood = 0.25 if reason == FAILED else 0.65
            yield Reading(
                "leave-out", str(self.sides[0]), question, likelihood, edited(self._without_it)
            )
        for other in sorted(named, key=lambda each: not _are_alike(value, each))[:_MAX_MODELS]:
            likelihood = self._likeness(value, other, is_counted)
            alike = [each for each in unnamed if _are_alike(each, other)]
            if value == unnamed[0] and value not in alike and not exclusion_in(value):
                likelihood = 0.1  # the commonest is what the rule's author had in mind
            shown = show_value(other)
            question = f"Your rule does not name it. Should it be treated like {shown}?"
            recount = edited(partial(_relabelled, path, [value], other))
            yield Reading("treat-as", f"{self.sides[0]},{shown}", question, likelihood, recount)
            if alike[1:] and value == alike[0]:
                question = f"Should {listed(map(show_value, alike))} be treated like {shown}?"
                recount = edited(partial(_relabelled, path, alike, other))
                yield Reading("alike-as", f"{path},{shown}", question, 0.85, recount)
            if len(unnamed) > 2 and value == unnamed[1]:
                likelihood = 1.1 * min(
                    self._likeness(each, other, is_counted) for each in unnamed[1:]
                )
                usual = show_value(unnamed[0])
                question = f"Should all values but {usual} be treated like {shown}?"
                recount = edited(partial(_relabelled, path, unnamed[1:], other))
                yield Reading("others-as", f"{path},{shown}", question, likelihood, recount)

    def _likeness(self, value: Any, named: Any, is_counted: bool) -> float:
        """How likely it is that a value should be treated like one that the rule names."""
        if _are_alike(value, named):
            return 0.8
        reasons = exclusion_in(value), exclusion_in(named)
        if all(reasons):
            return 0.6 if is_counted else 0.3
        if any(reasons):
            return 0.2  # one is a good row and the other a bad one
        return 0.6 * self.evidence + 0.3 * is_counted + 0.1 * is_named_like_a_kind(self.paths[0])

    def _set_apart(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        """The rule does not look at the category, and perhaps it should."""
        path, side, counted = self.paths[0], self.sides[0], rule.counted(table)
        values = [each.values[0] for each in values_by_count(counted, path, in_ledger=False)]
        if self._value not in values or len(counted.where((side,))) == len(counted):
            return
        is_flag = are_yes_and_no(table.cells_by_value(path))
        is_commonest = self._value == values[0]
        label = paths.name(path) if is_flag else self._value
        unseen = f"Your rule does not look at {path}."
        likelihood = (0.6 if is_flag else 0.4) * self.evidence
        if is_flag and label in rule.mentions:
            # In a CSV file, `if row["billable"]` is true for "No" too.
            unseen = f"Your rule names {path}, but counts both its values alike."
            likelihood = 0.25 if is_commonest else 0.85
        elif not is_commonest:
            likelihood = max(likelihood, self._likelihood_of_not_counting(counted, rule, label))
        question = f"{unseen} Should such rows be left out?"
        yield Reading("leave-out", str(side), question, likelihood, edited(self._without_it))

        excluded = list(filter(exclusion_in, values[1:]))
        if excluded[1:] and self._value == excluded[0]:
            question = f"{unseen} Should all of {listed(map(show_value, excluded))} be left out?"
            recount = edited(partial(_without, path, excluded))
            yield Reading("leave-all-out", path, question, 0.8, recount)
        if is_commonest and len(values) > 2:
            likelihood = 0.15
            if suggests_a_unit(paths.name(path)):
                likelihood = 0.7
            elif len(counted.where((side,))) > 0.7 * len(counted):
                likelihood = 0.4 if is_named_like_a_kind(path) else 0.28
            recount = edited(lambda rows: rows.where((side,)))
            question = f"{unseen} Should only such rows count?"
            yield Reading("only", str(side), question, likelihood, recount)
        if suggests_an_outflow(label) and rule.is_additive and rule.is_lowered_by(self._without_it):
            question = "Your rule adds such rows. Should they be taken off?"
            yield Reading("take-off", str(side), question, 0.8, self._net)

    def _likelihood_of_not_counting(self, table: Table, rule: RuleProbe, label: object) -> float:
        """By the strongest sign that rows with this value are unlike the others."""
        path, is_a_kind = self.paths[0], is_named_like_a_kind(self.paths[0])
        if exclusion_in(label):
            return 0.6 + 0.3 * self.evidence
        if has_an_opposite(self._value, table.cells_by_value(path)) and _has_one_sign(table, rule):
            return 0.6
        marks = marks_of_another_sort(table, table.where(self.sides[:1]).rows, path)
        if marks >= (1 if is_a_kind else 2):
            return 0.38
        return 0.34 if is_a_kind and self.evidence >= NOTABLE else 0

    def _net(self, count: Count, table: Table) -> object:
        parts = self._without_it(table), table.where(self.sides[:1])
        return combined(map(count, parts), sign=-1)


def _has_one_sign(table: Table, rule: RuleProbe) -> bool:
    """Whether no amount that the rule reads says by its sign which way it goes."""
    return all(min(table.numbers(path).values(), default=0) >= 0 for path in rule.reads)


def _is_measure(table: Table, path: str) -> bool:
    """Whether a field's few numbers are sizes, as 1 to 5 are, and not codes such as 200 and 404."""
    numbers = table.numbers(path).values()
    is_flag = set(numbers) == {0, 1}
    return not is_flag and (min(numbers) < 100 or any(n != int(n) for n in numbers))
