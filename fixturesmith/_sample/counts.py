"""The things that a rule might count, and which of them tie in a set of rows."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from fixturesmith._core import paths
from fixturesmith._sample.needs import Candidate
from fixturesmith._shape.invariants import Condition
from fixturesmith._shape.model import Shape

# No number of lesser ties is worth one of the next kind up.
_STEP = 1_000_000


class Count:
    """The rows, or the distinct days, that have a field."""

    def __init__(self, subject: Condition, unit: str, in_ledger: int, variants: set[int]) -> None:
        self.subject = subject
        self.unit = unit
        self.in_ledger = in_ledger
        # Indexes into `Scoreboard.rows_by_variant`.
        self.variants = variants
        self.in_fixture = 0
        self.days: Counter[str | None] = Counter()
        self.leagues: list[League] = []

    def is_moved_by(self, variant: int, day: str | None) -> bool:
        return variant in self.variants and (
            self.unit == "rows" or bool(day and not self.days[day])
        )


class Tie(NamedTuple):
    one: Count
    other: Count


class League:
    """Sibling counts that ought to differ from each other, and the cost of each tie among them."""

    def __init__(self, members: list[Count], weight: int) -> None:
        self.members = members
        self.weight = weight
        self.sizes = Counter({0: len(members)})
        # Counts that tie in the ledger too may tie here.
        self.twins = Counter((0, member.in_ledger) for member in members)

    def shift(self, count: Count, step: int) -> int:
        """Note that a member is about to change. Return the change in cost."""
        old, new = count.in_fixture, count.in_fixture + step
        sizes, twins, real = self.sizes, self.twins, count.in_ledger
        change = sizes[new] - twins[new, real] - sizes[old] + twins[old, real]
        sizes[old] -= 1
        twins[old, real] -= 1
        sizes[new] += 1
        twins[new, real] += 1
        return change * self.weight

    def ties(self) -> Iterator[Tie]:
        equals = defaultdict(list)
        for member in self.members:
            equals[member.in_fixture].append(member)
        for tied in equals.values():
            pairs = combinations(tied, 2)
            yield from (Tie(a, b) for a, b in pairs if a.in_ledger != b.in_ledger)


class Scoreboard:
    """The fixture's value of each count, kept up to date as rows come and go."""

    def __init__(self, shape: Shape, pool: Sequence[Candidate]) -> None:
        by_variant = defaultdict(list)
        for candidate in pool:
            by_variant[candidate.outline.variant].append(candidate)
        self.rows_by_variant = list(by_variant.values())
        holders = defaultdict(set)
        for place, variant in enumerate(by_variant):
            for path, is_null in variant:
                holders[path, False].add(place)
                if not is_null:
                    holders[path, True].add(place)
        self._leagues = sorted(_leagues(shape, holders), key=lambda league: -league.weight)
        moves: list[list[Count]] = [[] for _ in by_variant]
        for league in self._leagues:
            for count in league.members:
                for place in () if count.leagues else count.variants:
                    moves[place].append(count)
                count.leagues.append(league)
        self._moves = dict(zip(by_variant, moves, strict=True))
        # How much worse than with no rows at all; only differences matter.
        self.cost = 0

    def move(self, candidate: Candidate, step: int) -> None:
        """Add a row (1) or take it out again (-1)."""
        day = candidate.day
        for count in self._moves[candidate.outline.variant]:
            if count.unit == "days":
                count.days[day] += step
                if day is None or count.days[day] != (step > 0):
                    continue
            for league in count.leagues:
                self.cost += league.shift(count, step)
            count.in_fixture += step

    def cost_with(self, candidate: Candidate) -> int:
        self.move(candidate, 1)
        cost = self.cost
        self.move(candidate, -1)
        return cost

    def ties(self) -> Iterator[Tie]:
        """The pairs that tie here but not in the ledger, the weightiest first."""
        seen: set[Tie] = set()
        for league in self._leagues:
            for tie in league.ties():
                if tie not in seen:
                    seen.add(tie)
                    yield tie

    def ties_without(self, candidate: Candidate) -> list[Tie]:
        """The ties that only this row of the fixture breaks, the weightiest first."""
        before = {count: count.in_fixture for count in self._moves[candidate.outline.variant]}
        self.move(candidate, -1)
        moved = [count for count, value in before.items() if count.in_fixture != value]
        weighed = [
            (league.weight, Tie(count, other))
            for count in moved
            for league in count.leagues
            for other in league.members
            if other.in_fixture == count.in_fixture and other.in_ledger != count.in_ledger
            if other not in moved
        ]
        self.move(candidate, 1)
        return list(dict.fromkeys(tie for _, tie in sorted(weighed, key=lambda pair: -pair[0])))


def _leagues(shape: Shape, holders: dict[tuple[str, bool], set[int]]) -> Iterator[League]:
    """Top-level fields weigh most; and rows with a field more than its days or non-null rows."""
    families: dict[tuple[str, str], dict[object, Count]] = defaultdict(dict)
    for path, field in shape.fields.items():
        measures = [(False, "rows", field.present), (False, "days", field.days or 0)]
        if field.null and not paths.scope(path):
            measures.append((True, "rows", field.present - field.null))
        for not_null, unit, real in (each for each in measures if each[2]):
            count = Count(Condition(path, not_null), unit, real, holders[path, not_null])
            # One count stands for all the siblings that are always together.
            families[paths.parent(path), unit].setdefault((real, frozenset(count.variants)), count)
    for (holder, unit), counts in families.items():
        weight = 1 if holder else _STEP**2
        plain = [c for c in counts.values() if unit == "rows" and not c.subject.not_null]
        if len(plain) > 1:
            yield League(plain, weight * _STEP)
        if len(counts) > max(1, len(plain)):
            yield League(list(counts.values()), weight)
