"""A key repeats: every row may count, or only the first, the last or the highest of each."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from operator import itemgetter
from statistics import median
from typing import Self

from fixturesmith._fields.meaning import is_named_like_a_key
from fixturesmith._traits.reading import Count, Reading, RuleProbe, combined, edited
from fixturesmith._traits.roles import Roles, is_prose
from fixturesmith._traits.table import Table, per_table
from fixturesmith._traits.trait import (
    ALL_KINDS,
    NO_KINDS,
    NOTABLE,
    Group,
    Tallies,
    Trait,
)

FIRST, LAST = 0, -1
# A key with more rows than this for each value names a customer or a session, not one event.
_MAX_ROWS_PER_EVENT = 4
_NEAR = 3
_SELDOM_REPEATS = 0.6


@per_table
def runs_of(table: Table, key: str, having: str) -> list[list[int]]:
    """For each value of a key, its rows that have another field, if they are several.

    Without a key, all the rows that have the field are one run.
    """
    wanted = table.filled(having)
    if not key:
        return [list(wanted)] if wanted else []
    runs = ([number for number in run if number in wanted] for run in _repeats(table, key))
    return [run for run in runs if len(run) > 1]


@per_table
def _repeats(table: Table, key: str) -> list[Sequence[int]]:
    return [run for run in table.cells_by_value(key).values() if len(run) > 1]


@per_table
def pairs_of(table: Table, key: str, having: str) -> list[tuple[int, int]]:
    """Each row with the one before it that has the same key, in the order of the later."""
    pairs = (pair for run in runs_of(table, key, having) for pair in pairwise(run))
    return sorted(pairs, key=itemgetter(1))


def keep_one(key: str, having: str, end: int, table: Table) -> Table:
    """Only the FIRST or the LAST row of each key."""
    runs = runs_of(table, key, having)
    return table.without(number for run in runs for number in run if number != run[end])


def count_apart(runs: Iterable[Sequence[int]], count: Count, table: Table) -> object:
    """The rule's sum over parts of the table, of which none has two rows of one run."""
    depth = {number: place for run in runs for place, number in enumerate(run)}
    layers: dict[int, list[int]] = {}
    for number in table.rows:
        layers.setdefault(depth.get(number, 0), []).append(number)
    return combined(count(table.only(layer)) for layer in layers.values())


def count_every_row(key: str, having: str, count: Count, table: Table) -> object:
    return count_apart(runs_of(table, key, having), count, table)


def _doubled(table: Table) -> Table:
    return table.like(row for row in table.rows.values() for _ in range(2))


def measures(table: Table, path: str, numbers: Iterable[int]) -> dict[Hashable, float]:
    """What a rule may make of a field in some rows: the count of each value, or else the sum."""
    amounts, values = table.numbers(path), table.filled(path)
    if not amounts or table.shape.fields[path].values:
        return dict(Counter(values[number] for number in numbers if number in values))
    return {"sum": round(sum(amounts.get(number, 0) for number in numbers), 6)}


def compared(table: Table, path: str, one: Iterable[int], other: Iterable[int]) -> Tallies:
    """The measures of a field in two choices of rows, side by side."""
    ours, theirs = measures(table, path, one), measures(table, path, other)
    return {(path, name): (ours.get(name, 0), theirs.get(name, 0)) for name in ours | theirs}


@per_table
def key_evidence(table: Table, key: str) -> float:
    """How much the rows that share a key look like records of one event."""
    runs, pairs = table.cells_by_value(key).values(), pairs_of(table, key, key)
    if not pairs:
        return 0
    if is_prose(table, key):
        return 0.1
    are_near = median(later - earlier for earlier, later in pairs) <= _NEAR
    if len(pairs) > (_MAX_ROWS_PER_EVENT - 1) * len(runs):
        return 0.4 if are_near else 0.2
    if are_near:
        return 0.9
    is_mostly_single = sum(len(run) == 1 for run in runs) >= 0.75 * len(runs)
    # Among thousands of ids, a few meet by chance.
    return _SELDOM_REPEATS if is_mostly_single and len(pairs) >= 0.02 * len(runs) else 0.3


class Repeat(Trait):
    """Sides: the key and, in the subclasses, the field that its rows are compared by."""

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
        first, last = (partial(keep_one, key, field, end) for end in (FIRST, LAST))
        takes_one = key in rule.reads and not rule.is_changed_by(_doubled)
        takes_first = takes_one and not rule.is_changed_by(first)
        takes_last = takes_one and not rule.is_changed_by(last)
        if takes_first and not takes_last:
            question = "Your rule takes the first row of each. Should the last count instead?"
            yield Reading("last-wins", key, question, 0.9, edited(last))
        elif takes_last and not takes_first:
            question = "Your rule takes the last row of each. Should the first count instead?"
            yield Reading("first-wins", key, question, 0.35, edited(first))
        elif not takes_first:
            likelihood = self._likelihood_of_one_row(table, rule)
            question = "Should only the {} row of each count?"
            yield Reading("last-wins", key, question.format("last"), likelihood, edited(last))
            likelihood *= 0.6
            yield Reading("first-wins", key, question.format("first"), likelihood, edited(first))
        if (takes_first or takes_last) and rule.is_additive:
            question = "Your rule counts each once. Should every row count?"
            # A key that seldom repeats, and then far apart, may be shared by unrelated rows.
            is_shared = takes_first != takes_last and key_evidence(table, key) == _SELDOM_REPEATS
            likelihood = 0.55 if is_shared else min(0.35, 0.15 + 0.4 * self.evidence)
            recount = partial(count_every_row, key, field)
            yield Reading("every-row", key, question, likelihood, recount)

    def _likelihood_of_one_row(self, table: Table, rule: RuleProbe) -> float:
        key = table.shape.fields[self.paths[0]]
        if any(map(table.numbers, rule.reads)):
            return 0.4 * self.evidence  # the subclasses know more about amounts
        if is_named_like_a_key(key.path):
            return max(0.4, 0.7 * self.evidence)  # a count of rows is often meant to be one of ids
        return (0.7 if key.format or key.path in rule.reads else 0.4) * self.evidence


class RepeatWithEqualAmount(Repeat):
    kind = "repeat-equal"
    importance = 0.85
    limit = 3

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        for key in roles.keys:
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

    def _likelihood_of_one_row(self, table: Table, rule: RuleProbe) -> float:
        # Copies of one record agree in all that the rule adds up.
        pairs = pairs_of(table, *self.paths)
        columns = [table.numbers(path) for path in rule.reads]
        copies = sum(all(column.get(a) == column.get(b) for column in columns) for a, b in pairs)
        return self.evidence * (1 if copies >= 0.8 * len(pairs) else 0.5)


class RepeatWithOtherAmount(Repeat):
    kind = "repeat-differs"
    importance = 1.0
    limit = 3

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        for key in filter(partial(key_evidence, table), roles.keys):
            for amount in roles.row_amounts:
                yield cls.of(key, amount, evidence=key_evidence(table, key))

    def groups(self, table: Table) -> Iterable[Group]:
        values = table.filled(self.paths[1])
        return [(a, b) for a, b in pairs_of(table, *self.paths) if values[a] != values[b]]

    def sentence(self) -> str:
        return f"{self.paths[0]} repeats with another {self.paths[1]}"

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


class RepeatWithOtherStatus(Repeat):
    kind = "repeat-status"
    importance = 1.0
    limit = 3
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

    def groups(self, table: Table) -> Iterable[Group]:
        values = table.filled(self.paths[1])
        return [(a, b) for a, b in pairs_of(table, *self.paths) if values[a] != values[b]]

    def sentence(self) -> str:
        return f"{self.paths[0]} repeats with another {self.paths[1]}"

    def tallies(self, table: Table) -> Tallies:
        status, values = self.paths[1], table.filled(self.paths[1])
        runs = runs_of(table, *self.paths)
        ever = [number for run in runs for number in {values[n]: n for n in run}.values()]
        lasts = [run[LAST] for run in runs]
        ways = {"ever": ever, "first": [run[FIRST] for run in runs]}
        if self.evidence < NOTABLE:
            return {"ever": (len(ever), len(lasts))}
        return {
            (way, name): pair
            for way, numbers in ways.items()
            for name, pair in compared(table, status, numbers, lasts).items()
        }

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
            recount = edited(self._keep_one_per_status)
            yield Reading("once-per", f"{key},{status}", question, 0.6 * self.evidence, recount)

    def _count_by_status(self, count: Count, table: Table) -> object:
        parts = table.cells_by_value(self.paths[1]).values()
        rest = table.without(table.filled(self.paths[1]))
        return combined(count(part) for part in (*map(table.only, parts), rest) if part)

    def _keep_one_per_status(self, table: Table) -> Table:
        values = table.filled(self.paths[1])
        earlier: set[int] = set()
        for run in runs_of(table, *self.paths):
            earlier |= set(run) - set({values[number]: number for number in run}.values())
        return table.without(earlier)

    def _likelihood_of_one_row(self, table: Table, rule: RuleProbe) -> float:
        # A rule that reads both may be about the status of each, whatever the ledger suggests.
        return max(0.35, self.evidence) if self.paths[0] in rule.reads else 0.6 * self.evidence


def _moves_one_way(table: Table, key: str, status: str) -> bool:
    """Whether a category changes as a status does: seldom back to what it was."""
    values = table.filled(status)
    moves = Counter((values[a], values[b]) for a, b in pairs_of(table, key, status))
    changes = {move: count for move, count in moves.items() if move[0] != move[1]}
    backward = sum(min(count, moves[new, old]) for (old, new), count in changes.items())
    total = sum(changes.values())
    return total >= max(5, 2 * len(changes)) and backward <= 0.3 * total
