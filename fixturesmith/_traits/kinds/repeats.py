"""A key repeats: every row may count, or only the first, the last or the highest of each."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Self

from fixturesmith._fields.meaning import is_named_like_a_key
from fixturesmith._traits.reading import Count, Reading, RuleProbe, combined, edited
from fixturesmith._traits.roles import Roles
from fixturesmith._traits.runs import (
    FIRST,
    LAST,
    SELDOM_REPEATS,
    compared,
    count_every_row,
    differing_pairs,
    keep_one,
    key_evidence,
    pairs_of,
    runs_of,
)
from fixturesmith._traits.table import Table
from fixturesmith._traits.trait import ALL_KINDS, NO_KINDS, NOTABLE, Group, Tallies, Trait


def _has_a_key_of_its_own(rule: RuleProbe) -> bool:
    # A rate or a maximum is also the same for copies, but has no key.
    return rule.merges_copies and (rule.is_additive or any(map(is_named_like_a_key, rule.reads)))


def _counts_by_day(table: Table, rule: RuleProbe) -> bool:
    times = (path for path in rule.reads if table.shape.fields[path].is_time)
    return any(rule.is_changed_by(partial(_all_at_once, path)) for path in times)


def _all_at_once(path: str, table: Table) -> Table:
    times = table.filled(path)
    return table.with_values(path, dict.fromkeys(times, next(iter(times.values()), None)))


class Repeat(Trait):
    """Several rows have one value of a key.

    Sides: the key and, in the subclasses, the field that its rows are compared by.
    """

    kind = "repeat"
    importance = 0.6
    limit = 8
    per_kind = ALL_KINDS

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        for key in roles.keys:
            yield cls.of(key, evidence=key_evidence(table, key))
        # A number may be a customer's, and SUM(DISTINCT amount) is a mistake of its own.
        for amount in roles.row_amounts[:2]:
            yield cls.of(amount, evidence=0.1)

    def groups(self, table: Table) -> Iterable[Group]:
        return pairs_of(table, self.paths[0], self.paths[-1])

    def sentence(self) -> str:
        return f"{self.paths[0]} repeats"

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        key, field = self.paths[0], self.paths[-1]
        if field != key and field not in rule.reads:
            return
        first, last = partial(keep_one, key, field, FIRST), partial(keep_one, key, field, LAST)
        takes_one = key in rule.reads and rule.merges_copies
        takes_first = takes_one and not rule.is_changed_by(first)
        takes_last = takes_one and not rule.is_changed_by(last)
        if takes_first and not takes_last:
            question = "Your rule takes the first row of each. Should the last count instead?"
            yield Reading("last-wins", key, question, 0.95, edited(last))
        elif takes_last and not takes_first:
            question = "Your rule takes the last row of each. Should the first count instead?"
            yield Reading("first-wins", key, question, 0.35, edited(first))
        elif not takes_first:
            likelihood = self._likelihood_of_one_row(table, rule)
            if key not in rule.reads and _has_a_key_of_its_own(rule):
                likelihood *= 0.5
            question = "Should only the {} row of each count?"
            yield Reading("last-wins", key, question.format("last"), likelihood, edited(last))
            likelihood *= 0.6
            yield Reading("first-wins", key, question.format("first"), likelihood, edited(first))
        if (takes_first or takes_last) and rule.is_additive:
            question = "Your rule counts each once. Should every row count?"
            # A key that seldom repeats, and then far apart, may be shared by unrelated rows.
            is_shared = takes_first != takes_last and key_evidence(table, key) == SELDOM_REPEATS
            likelihood = 0.55 if is_shared else min(0.35, 0.15 + 0.4 * self.evidence)
            recount = partial(count_every_row, key, field)
            yield Reading("every-row", key, question, likelihood, recount)

    def _likelihood_of_one_row(self, table: Table, rule: RuleProbe) -> float:
        key = table.shape.fields[self.paths[0]]
        if any(map(table.numbers, rule.reads)):
            return 0.4 * self.evidence  # the subclasses know more about amounts
        if key.path in rule.reads and rule.merges_copies and _counts_by_day(table, rule):
            return 0.45  # it counts each once a day, where once in all may be meant
        if is_named_like_a_key(key.path):
            return max(0.4, 0.7 * self.evidence)  # a count of rows is often meant to be one of ids
        return (0.7 if key.format or key.path in rule.reads else 0.4) * self.evidence


class RepeatWithEqualAmount(Repeat):
    """A record is written twice, or each of its parts carries the whole amount."""

    kind = "repeat-equal"
    importance = 0.85
    limit = 3

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        # Where a ledger has no id, the time of an event stands for one.
        times = [path for path in roles.times[:1] if table.shape.fields[path].format == "timestamp"]
        for key in (*roles.keys, *(times if roles.read else ())):
            for amount in roles.row_amounts:
                values, pairs = table.filled(amount), pairs_of(table, key, amount)
                equal = sum(values[one] == values[other] for one, other in pairs)
                if not equal or equal < 0.3 * len(pairs):
                    continue
                commonest = max(map(len, table.cells_by_value(amount).values()))
                is_beyond_chance = equal / len(pairs) > 1.3 * commonest / len(values)
                evidence = key_evidence(table, key)
                if is_beyond_chance and evidence > 0.2:
                    evidence = max(0.7, evidence + 0.1)
                yield cls.of(key, amount, evidence=evidence)

    def groups(self, table: Table) -> Iterable[Group]:
        amounts = table.numbers(self.paths[1])
        pairs = pairs_of(table, *self.paths)
        return [(a, b) for a, b in pairs if amounts.get(a) and amounts[a] == amounts.get(b)]

    def sentence(self) -> str:
        return f"{self.paths[0]} repeats with the same {self.paths[1]}"

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        yield from super().readings(table, rule)
        key, amount = self.paths
        if amount in rule.reads and key not in rule.reads and not self._are_copies(table, rule):
            question = f"Your rule adds it for every row. Should it count once for each {key}?"
            likelihood, recount = 0.8 * self.evidence, edited(self._with_the_amount_once)
            yield Reading("amount-once", f"{key},{amount}", question, likelihood, recount)

    def _with_the_amount_once(self, table: Table) -> Table:
        return table.with_numbers(self.paths[1], {later: 0 for _, later in self.groups(table)})

    def _likelihood_of_one_row(self, table: Table, rule: RuleProbe) -> float:
        return self.evidence if self._are_copies(table, rule) else 0.4 * self.evidence

    def _are_copies(self, table: Table, rule: RuleProbe) -> bool:
        """Copies of one record agree in all that the rule adds up."""
        pairs = pairs_of(table, *self.paths)
        columns = [table.numbers(path) for path in rule.reads]
        copies = 0
        for a, b in pairs:
            copies += all(column.get(a) == column.get(b) for column in columns)
        return copies >= 0.8 * len(pairs)


class RepeatWithOtherValue(Repeat):
    """The rows of one key disagree in a field, so it matters which of them counts."""

    importance = 1.0
    limit = 3

    def groups(self, table: Table) -> Iterable[Group]:
        return differing_pairs(table, *self.paths)

    def sentence(self) -> str:
        return f"{self.paths[0]} repeats with another {self.paths[1]}"


class RepeatWithOtherAmount(RepeatWithOtherValue):
    """An amount is corrected, or is reported again as it grows."""

    kind = "repeat-differs"

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        for key in filter(partial(key_evidence, table), roles.keys):
            for amount in roles.row_amounts:
                yield cls.of(key, amount, evidence=key_evidence(table, key))

    def tallies(self, table: Table) -> Tallies:
        runs, amounts = runs_of(table, *self.paths), table.numbers(self.paths[1])
        sums = [0.0] * 4
        for run in runs:
            values = [amounts.get(number, 0) for number in run]
            for way, value in enumerate((sum(values), values[0], values[-1], max(values))):
                sums[way] += value
        return {"all, first, last, highest": [round(each, 6) for each in sums]}

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        yield from super().readings(table, rule)
        key, amount = self.paths
        if key in rule.reads and amount in rule.reads:
            question = "Should only the highest of each count?"
            likelihood = 0.3 * self.evidence
            yield Reading("highest-wins", key, question, likelihood, edited(self._keep_highest))

    def _keep_highest(self, table: Table) -> Table:
        amounts = table.numbers(self.paths[1])
        lower = []
        for run in runs_of(table, *self.paths):
            lower += sorted(run, key=lambda number: amounts.get(number, 0))[:-1]
        return table.without(lower)

    def _likelihood_of_one_row(self, table: Table, rule: RuleProbe) -> float:
        return 0.6 * self.evidence


class RepeatWithOtherStatus(RepeatWithOtherValue):
    """One thing gets a row for each state that it passes through."""

    kind = "repeat-status"
    per_kind = NO_KINDS

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        for key in filter(partial(key_evidence, table), roles.keys):
            for status in roles.row_categories:
                if status != key and status not in roles.amounts:
                    evidence = key_evidence(table, key)
                    if evidence > 0.1 and _moves_one_way(table, key, status):
                        evidence = max(0.7, evidence + 0.1)
                    if is_named_like_a_key(key) and status == roles.row_categories[0]:
                        evidence = min(1, evidence * 1.3)
                    yield cls.of(key, status, evidence=evidence)

    def tallies(self, table: Table) -> Tallies:
        runs = runs_of(table, *self.paths)
        ever = self._last_with_each_status(table)
        firsts, lasts = [run[FIRST] for run in runs], [run[LAST] for run in runs]
        if self.evidence < NOTABLE:
            return {"ever": (len(ever), len(lasts))}
        found = {}
        for way, numbers in (("ever", ever), ("first", firsts)):
            for name, pair in compared(table, self.paths[1], numbers, lasts).items():
                found[way, name] = pair
        return found

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        yield from super().readings(table, rule)
        key, status = self.paths
        if key in rule.reads and status not in rule.reads and rule.is_additive:
            question = f"Your rule takes them for one. Should each {status} have its own?"
            likelihood = 0.55 if self.evidence >= NOTABLE else 0.2
            yield Reading(
                "apart-by", f"{key},{status}", question, likelihood, self._count_by_status
            )
        if status in rule.reads and key not in rule.reads:
            question = f"Should each {key} count only once for each {status}?"
            recount = edited(partial(self._keep_one_per_status, rule))
            likelihood = self._evidence_within_a_status(rule.counted(table))
            likelihood *= 0.95 if is_named_like_a_key(key) else 0.6
            yield Reading("once-per", f"{key},{status}", question, likelihood, recount)

    def _evidence_within_a_status(self, table: Table) -> float:
        """How much the rows that share the key and the status look like records of one event."""
        key, status = self.paths
        for numbers in table.cells_by_value(status).values():
            part = table.only(numbers)
            # In a part of the rows any key repeats seldom, so only close repeats say more.
            if key_evidence(part, key) > SELDOM_REPEATS and len(pairs_of(part, key, key)) > 2:
                return key_evidence(part, key)
        return key_evidence(table, key)

    def _count_by_status(self, count: Count, table: Table) -> object:
        parts = table.cells_by_value(self.paths[1]).values()
        rest = table.without(table.filled(self.paths[1]))
        return combined(count(part) for part in (*map(table.only, parts), rest) if part)

    def _last_with_each_status(self, table: Table) -> list[int]:
        statuses = table.filled(self.paths[1])
        numbers: list[int] = []
        for run in runs_of(table, *self.paths):
            numbers += {statuses[number]: number for number in run}.values()
        return numbers

    def _keep_one_per_status(self, rule: RuleProbe, table: Table) -> Table:
        counted = rule.counted(table)
        repeated = set(chain.from_iterable(runs_of(counted, *self.paths)))
        return table.without(repeated.difference(self._last_with_each_status(counted)))

    def _likelihood_of_one_row(self, table: Table, rule: RuleProbe) -> float:
        # A rule that reads both may be about the status of each, whatever the ledger suggests.
        if self.paths[0] in rule.reads:
            return max(0.35, self.evidence)
        return (0.7 if _moves_one_way(table, *self.paths) else 0.45) * self.evidence


def _moves_one_way(table: Table, key: str, status: str) -> bool:
    """Whether a category changes as a status does: seldom back to what it was."""
    values = table.filled(status)
    moves = Counter((values[a], values[b]) for a, b in pairs_of(table, key, status))
    changes = {move: count for move, count in moves.items() if move[0] != move[1]}
    backward = sum(min(count, moves[new, old]) for (old, new), count in changes.items())
    total = sum(changes.values())
    return total >= max(5, 2 * len(changes)) and backward <= 0.3 * total
