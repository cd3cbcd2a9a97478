"""Two fields that are easily taken for each other, or of which one is a part of the other."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, combinations, islice, permutations, product
from statistics import median
from typing import Any, Self

from fixturesmith._core import paths
from fixturesmith._core.times import write_time
from fixturesmith._fields.meaning import is_named_like_a_key, words_in_name
from fixturesmith._traits.kinds.days import days_of
from fixturesmith._traits.reading import Reading, RuleProbe, edited
from fixturesmith._traits.roles import Roles
from fixturesmith._traits.runs import differing_pairs, key_evidence, pairs_of
from fixturesmith._traits.table import CellId, Table, row_of
from fixturesmith._traits.trait import ALL_KINDS, Group, Tallies, Trait
from fixturesmith._traits.vocabulary import suggests_a_deduction

_MIN_ROWS = 5
_MAX_IDS_IN_ONE = 6
# So many rows are enough to tell how two fields relate.
_ROWS_COMPARED = 1_000


def _side_by_side(table: Table, one: str, other: str) -> list[tuple[float, float]]:
    """The numbers of two fields, where both have one."""
    ours, theirs = table.numbers(one), table.numbers(other)
    shared = (cell for cell in ours if cell in theirs)
    return [(ours[cell], theirs[cell]) for cell in islice(shared, _ROWS_COMPARED)]


def _comparable_amounts(
    table: Table, candidates: Iterable[tuple[str, str]]
) -> Iterator[tuple[str, str, list[tuple[float, float]]]]:
    """The pairs of amounts that often stand in one row or item, each with its numbers."""
    for one, other in candidates:
        if paths.scope(one) == paths.scope(other):
            pairs = _side_by_side(table, one, other)
            if len(pairs) >= _MIN_ROWS:
                yield one, other, pairs


def _where_present(table: Table, field: str, values: Mapping[CellId, Any]) -> dict[CellId, Any]:
    """Those of the values that stand where a row has the field."""
    cells = table.values(field)
    return {cell: value for cell, value in values.items() if cell in cells}


def _shared_words(one: str, other: str) -> set[str]:
    return set(words_in_name(one)) & set(words_in_name(other))


def _name_likeness(one: str, other: str) -> float:
    """1 if one name is the other with more words, a half if they share a word, or else 0."""
    shared = _shared_words(one, other)
    if not shared:
        return 0
    return 1 if shared in (_shared_words(one, one), _shared_words(other, other)) else 0.5


def _plus(field: str, other: str, sign: int, table: Table) -> Table:
    ours, theirs = table.numbers(field), table.numbers(other)
    sums = {cell: ours[cell] + sign * theirs[cell] for cell in ours if cell in theirs}
    return table.with_numbers(field, sums)


class LikeFields(Trait):
    """Two fields, either of which a rule could read in place of the other."""

    importance = 0.9
    limit = 8

    def sentence(self) -> str:
        return f"{self.paths[0]} and {self.paths[1]} differ"

    def _swapped(self, field: str, other: str, table: Table) -> Table:
        """The table with the other field's values in this one."""
        return table.with_values(field, _where_present(table, field, table.filled(other)))

    def _likeness(self, table: Table) -> float:
        return self.evidence

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        for field, other in permutations(self.paths):
            if field in rule.reads:
                likelihood = self._likeness(table) * (0.4 if other in rule.reads else 0.8)
                question = f"Your rule reads {field}. Should it read {other} there?"
                recount = edited(partial(self._swapped, field, other))
                yield Reading("swap", f"{field},{other}", question, likelihood, recount)


class LikeAmounts(LikeFields):
    """Two amounts with like names or sizes, such as a total and what was paid."""

    kind = "like-amounts"
    per_kind = ALL_KINDS

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        for one, other, pairs in _comparable_amounts(table, combinations(roles.amounts, 2)):
            evidence = 0.2 + 0.3 * _name_likeness(one, other)
            ratios = [b / a for a, b in pairs if a]
            is_varied = not table.shape.fields[one].values
            if ratios and is_varied and ratios.count(1) >= 0.2 * len(ratios):
                evidence += 0.5
            elif ratios and median(abs(ratio - 1) for ratio in ratios) < 0.3:
                evidence += 0.3
            yield cls.of(one, other, evidence=evidence)

    def _columns(self, table: Table) -> list[Mapping[CellId, Any]]:
        return [table.numbers(path) for path in self.paths]

    def groups(self, table: Table) -> Iterable[Group]:
        one, other = self._columns(table)
        return [(row_of(cell),) for cell, value in one.items() if other.get(cell, value) != value]

    def tallies(self, table: Table) -> Tallies:
        sums = [round(sum(column.values()), 6) for column in self._columns(table)]
        return {**super().tallies(table), "sums": sums}

    def _swapped(self, field: str, other: str, table: Table) -> Table:
        return table.with_numbers(field, _where_present(table, field, table.numbers(other)))

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        yield from super().readings(table, rule)
        for field, other in permutations(self.paths):
            if field in rule.reads:
                yield from self._left_out(table, rule, field, other)
                yield from self._not_taken_off(table, rule, field, other)

    def _not_taken_off(
        self, table: Table, rule: RuleProbe, field: str, other: str
    ) -> Iterator[Reading]:
        """A fee or a discount beside an amount, which the rule does not look at."""
        is_deduction = [suggests_a_deduction(paths.name(path)) for path in (field, other)]
        if other in rule.reads or is_deduction != [False, True]:
            return
        # It is taken off the largest amount that the rule reads.
        if field != max(rule.reads, key=lambda path: sum(map(abs, table.numbers(path).values()))):
            return
        pairs = _side_by_side(table, field, other)
        # Some ledgers write it as a negative amount.
        sign = 1 if all(theirs <= 0 for _, theirs in pairs) else -1
        # A rule that takes off one of them is about what is left.
        is_net = any(suggests_a_deduction(paths.name(path)) for path in rule.reads)
        question = f"Your rule leaves {other} out. Should it be taken off {field}?"
        recount = edited(partial(_plus, field, other, sign))
        yield Reading("subtract", f"{other},{field}", question, 0.75 if is_net else 0.6, recount)

    def _left_out(self, table: Table, rule: RuleProbe, field: str, other: str) -> Iterator[Reading]:
        """A rule that adds up some fields of a family may have missed one."""
        pairs = _side_by_side(table, field, other)
        # A total that already holds the field is no further part.
        if other in rule.reads or all(ours <= theirs for ours, theirs in pairs):
            return
        family = [path for path in rule.reads if _name_likeness(path, other)]
        if field == min(family, default=field):
            question = f"Your rule leaves {other} out. Should it be added to {field}?"
            likelihood = (0.15, 0.22, 0.35)[min(2, len(family))]
            if any(len(_shared_words(path, other)) > 1 for path in family):
                likelihood += 0.2
            recount = edited(partial(_plus, field, other, 1))
            yield Reading("add", other, question, likelihood, recount)


class LikeTimes(LikeFields):
    """Two times of one row, such as when it was created and when it was settled."""

    kind = "like-times"

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        return (cls.of(*pair, evidence=0.8) for pair in combinations(roles.times, 2))

    def _differing(self, table: Table) -> list[list[int]]:
        """The rows in which the two are in different months, on different days, and not equal."""
        one, other = (days_of(table, path, 0) for path in self.paths)
        first, second = map(table.seconds, self.paths)
        shared = [number for number in one if number in other]
        return [
            [n for n in shared if one[n].replace(day=1) != other[n].replace(day=1)],
            [n for n in shared if one[n] != other[n]],
            [n for n in shared if first[n] != second[n]],
        ]

    def groups(self, table: Table) -> Iterable[Group]:
        return [(number,) for number in chain(*self._differing(table))]

    def tallies(self, table: Table) -> Tallies:
        return {unit: (0, len(numbers)) for unit, numbers in enumerate(self._differing(table))}

    def _swapped(self, field: str, other: str, table: Table) -> Table:
        layout = table.shape.fields[field].layout or ""
        has_same_layout = layout == table.shape.fields[other].layout
        ours, theirs = table.filled(field), table.filled(other)
        values = {}
        for number, moment in table.moments(other).items():
            if number in ours and has_same_layout:
                values[number] = theirs[number]
            elif number in ours:
                values[number] = write_time(moment, layout, ours[number])
        return table.with_values(field, values)


class LikeKeys(LikeFields):
    """Two ids of which the first is the finer, as a device is to its user."""

    kind = "like-keys"
    importance = 0.6
    limit = 3
    per_kind = ALL_KINDS

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        keys = [key for key in roles.keys if key_evidence(table, key)]
        # A name that a rule goes by may have an id beside it.
        names = [path for path in roles.row_categories if path in roles.read and path not in keys]
        ids = list(filter(is_named_like_a_key, roles.keys))
        for fine, coarse in (*permutations(keys, 2), *product(names, ids)):
            values, pairs = table.filled(coarse), pairs_of(table, fine, coarse)
            agreeing = sum(values[a] == values[b] for a, b in pairs)
            if agreeing >= max(_MIN_ROWS, 0.9 * len(pairs)):
                yield cls.of(fine, coarse, evidence=0.5 + 0.2 * _name_likeness(fine, coarse))

    def _likeness(self, table: Table) -> float:
        fine, coarse = (len(table.cells_by_value(path)) for path in self.paths)
        # Nobody takes a request for the session that it is one of many in.
        return self.evidence if fine <= _MAX_IDS_IN_ONE * coarse else self.evidence / 2

    def groups(self, table: Table) -> Iterable[Group]:
        fine, coarse = self.paths
        return differing_pairs(table, coarse, fine)

    def tallies(self, table: Table) -> Tallies:
        return {"distinct": [len(table.cells_by_value(path)) for path in self.paths]}

    def sentence(self) -> str:
        return f"one {self.paths[1]} has two values of {self.paths[0]}"


class Part(Trait):
    """An amount that another may include. Sides: the part, and the whole that it never exceeds."""

    kind = "part"
    per_kind = ALL_KINDS

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        for part, whole, pairs in _comparable_amounts(table, permutations(roles.amounts, 2)):
            if any(abs(a) > abs(b) for a, b in pairs) or all(a == b for a, b in pairs):
                continue
            # If the two were unrelated, the part would often exceed the whole of another row.
            parts, wholes = [abs(a) for a, _ in pairs], [abs(b) for _, b in pairs]
            others = wholes[len(wholes) // 2 :] + wholes[: len(wholes) // 2]
            is_beyond_chance = sum(a > b for a, b in zip(parts, others, strict=True)) >= 2
            likeness = _name_likeness(part, whole)
            if is_beyond_chance or likeness == 1:
                yield cls.of(part, whole, evidence=0.4 + 0.2 * is_beyond_chance + 0.4 * likeness)

    def groups(self, table: Table) -> Iterable[Group]:
        parts, wholes = map(table.numbers, self.paths)
        cells = [cell for cell, part in parts.items() if part and cell in wholes]
        return [(row_of(c),) for c in sorted(cells, key=lambda cell: parts[cell] == wholes[cell])]

    def sentence(self) -> str:
        return f"{self.paths[0]} looks like a part of {self.paths[1]}"

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        part, whole = self.paths
        subject, less_part = f"{part},{whole}", partial(_plus, whole, part, -1)

        def without_part(rows: Table) -> Table:
            return rows.with_numbers(part, dict.fromkeys(rows.numbers(part), 0))

        if whole not in rule.reads:
            return
        if part not in rule.reads:
            question = f"Should it be taken off {whole}?"
            # What is mostly zero is a refund or a discount, not a share of every row.
            amounts = list(table.numbers(part).values())
            likelihood = 0.65 if amounts.count(0) > len(amounts) / 2 else 0.3
            yield Reading(
                "subtract", subject, question, likelihood * self.evidence, edited(less_part)
            )
        elif rule.is_lowered_by(without_part):
            question = f"Your rule adds both. Is {part} counted twice?"
            yield Reading("part-once", subject, question, self.evidence, edited(without_part))
            question = f"Your rule adds both. Should {part} be taken off {whole} first?"
            yield Reading("subtract", subject, question, 0.8 * self.evidence, edited(less_part))
