"""The things that a rule might count, and which of them tie in a set of rows.

Thousands of rows are tried against thousands of pairs, so the ties are never listed to score a row.
Adding or removing one updates a running cost instead.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from fixturesmith._core import paths
from fixturesmith._invariants.invariant import Condition
from fixturesmith._sample.candidates import Candidate
from fixturesmith._shape.model import Shape

Unit = Literal["rows", "days"]

# No number of lesser ties is worth one of the next kind up.
_PLAIN_WEIGHT = 10**6
_TOP_LEVEL_WEIGHT = 10**12


class Count:
    """The rows, or the distinct days, that have a field."""

    def __init__(self, subject: Condition, unit: Unit, in_ledger: int, variants: set[int]) -> None:
        self.subject = subject
        self.unit = unit
        self.in_ledger = in_ledger
        # Those that have the field, as indexes into `FixtureCounts.rows_by_variant`.
        self.variants = variants
        self.in_fixture = 0
        self.rows_by_day: Counter[str | None] = Counter()
        self.sibling_sets: list[_Siblings] = []

    def would_grow_with(self, variant: int, day: str | None) -> bool:
        if variant not in self.variants:
            return False
        return self.unit == "rows" or (day is not None and not self.rows_by_day[day])


class Tie(NamedTuple):
    """Two counts that are equal in the fixture, but not in the ledger."""

    one: Count
    other: Count


class _Siblings:
    """Counts that ought to differ from each other. Each tie among them costs `weight`."""

    def __init__(self, members: list[Count], weight: int) -> None:
        self.members = members
        self.weight = weight
        # How many members have each value in the fixture, and each pair of values in the fixture
        # and the ledger. The difference is how many a member ties with.
        self._by_value = defaultdict(int, {0: len(members)})
        self._by_both = defaultdict(int, Counter((0, member.in_ledger) for member in members))

    def shift(self, count: Count, step: int) -> int:
        """Note that a member is about to change. Return the change in cost."""
        old, new, real = count.in_fixture, count.in_fixture + step, count.in_ledger
        by_value, by_both = self._by_value, self._by_both
        change = (by_value[new] - by_both[new, real]) - (by_value[old] - by_both[old, real])
        by_value[old] -= 1
        by_both[old, real] -= 1
        by_value[new] += 1
        by_both[new, real] += 1
        return change * self.weight

    def ties(self) -> Iterator[Tie]:
        equals = defaultdict(list)
        for member in self.members:
            equals[member.in_fixture].append(member)
        for tied in equals.values():
            pairs = combinations(tied, 2)
            yield from (Tie(a, b) for a, b in pairs if a.in_ledger != b.in_ledger)


class FixtureCounts:
    """The fixture's value of each count, kept up to date as rows come and go."""

    def __init__(
        self, shape: Shape, pool: Sequence[Candidate], chosen: Iterable[Candidate]
    ) -> None:
        by_variant = defaultdict(list)
        for row in pool:
            by_variant[row.outline.variant].append(row)
        self.rows_by_variant = list(by_variant.values())
        variants = list(by_variant)
        self._sibling_sets = sorted(_sibling_sets(shape, variants), key=lambda each: -each.weight)
        self._counts_of: dict[object, list[Count]] = defaultdict(list)
        for siblings in self._sibling_sets:
            for count in siblings.members:
                if not count.sibling_sets:
                    for place in count.variants:
                        self._counts_of[variants[place]].append(count)
                count.sibling_sets.append(siblings)
        # The weight of the ties, less that with no rows at all; only differences matter.
        self.cost = 0
        for row in chosen:
            self.add(row)

    def add(self, row: Candidate) -> None:
        self._shift(row, 1)

    def remove(self, row: Candidate) -> None:
        self._shift(row, -1)

    def _shift(self, row: Candidate, step: int) -> None:
        for count in self._counts_of[row.outline.variant]:
            if count.unit == "days":
                count.rows_by_day[row.day] += step
                is_only_row_of_day = count.rows_by_day[row.day] == max(step, 0)
                if row.day is None or not is_only_row_of_day:
                    continue
            for siblings in count.sibling_sets:
                self.cost += siblings.shift(count, step)
            count.in_fixture += step

    def cost_with(self, row: Candidate) -> int:
        self.add(row)
        cost = self.cost
        self.remove(row)
        return cost

    def is_harmless(self, row: Candidate) -> bool:
        """Whether adding the row would leave the ties no worse."""
        return self.cost_with(row) <= self.cost

    def ties(self) -> Iterator[Tie]:
        """The weightiest first."""
        seen: set[Tie] = set()
        for siblings in self._sibling_sets:
            for tie in siblings.ties():
                if tie not in seen:
                    seen.add(tie)
                    yield tie

    def ties_without(self, row: Candidate) -> list[Tie]:
        """The ties that only this row of the fixture breaks, the weightiest first."""
        before = {count: count.in_fixture for count in self._counts_of[row.outline.variant]}
        self.remove(row)
        changed = [count for count, value in before.items() if count.in_fixture != value]
        weighed = [
            (siblings.weight, Tie(count, other))
            for count in changed
            for siblings in count.sibling_sets
            for other in siblings.members
            if other.in_fixture == count.in_fixture and other.in_ledger != count.in_ledger
            if other not in changed
        ]
        self.add(row)
        return list(dict.fromkeys(tie for _, tie in sorted(weighed, key=lambda pair: -pair[0])))


def _sibling_sets(
    shape: Shape, variants: Sequence[frozenset[tuple[str, bool]]]
) -> Iterator[_Siblings]:
    """Top-level fields weigh most; and rows with a field more than its days or non-null rows."""
    for (parent, unit), counts in _counts_by_parent(shape, variants).items():
        weight = 1 if parent else _TOP_LEVEL_WEIGHT
        plain = [count for count in counts if unit == "rows" and not count.subject.not_null]
        if len(plain) > 1:
            yield _Siblings(plain, weight * _PLAIN_WEIGHT)
        if len(counts) > max(1, len(plain)):
            yield _Siblings(counts, weight)


def _counts_by_parent(
    shape: Shape, variants: Sequence[frozenset[tuple[str, bool]]]
) -> Mapping[tuple[str, Unit], list[Count]]:
    having = defaultdict(set)
    for place, variant in enumerate(variants):
        for path, is_null in variant:
            having[path, False].add(place)
            if not is_null:
                having[path, True].add(place)
    families: dict[tuple[str, Unit], dict[object, Count]] = defaultdict(dict)
    for path, field in shape.fields.items():
        measures: list[tuple[bool, Unit, int | None]] = [
            (False, "rows", field.present),
            (False, "days", field.days),
        ]
        if field.null and not paths.scope(path):
            measures.append((True, "rows", field.present - field.null))
        for not_null, unit, in_ledger in measures:
            if in_ledger:
                count = Count(Condition(path, not_null), unit, in_ledger, having[path, not_null])
                # One count stands for all the siblings that are always together.
                alike = in_ledger, frozenset(count.variants)
                families[paths.parent(path), unit].setdefault(alike, count)
    return {key: list(family.values()) for key, family in families.items()}
