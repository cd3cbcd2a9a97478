"""Adding rows until sibling fields whose counts differ in the ledger differ in the fixture too."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from fixturesmith._core import paths
from fixturesmith._sample.needs import Candidate
from fixturesmith._shape.invariants import Condition
from fixturesmith._shape.model import Shape

MOST_ADDED = 30
_SHORTLIST = 250
# No number of ties further down is worth one tie in the rows of top-level fields.
_STEP = 1_000_000


class Count(NamedTuple):
    """Something that a rule might count: the rows, or the distinct days, that have a field."""

    subject: Condition
    unit: str
    in_ledger: int

    @property
    def family(self) -> tuple[str, str]:
        return paths.parent(self.subject.path), self.unit

    @property
    def weight(self) -> int:
        is_plain = self.unit == "rows" and not self.subject.not_null
        return (1 if paths.parent(self.subject.path) else _STEP**2) * (_STEP if is_plain else 1)


class Tie(NamedTuple):
    one: Count
    other: Count


class Ties:
    """The fixture's value of each count, kept up to date as rows come and go."""

    def __init__(self, shape: Shape, pool: Sequence[Candidate]) -> None:
        by_variant = defaultdict(list)
        for candidate in pool:
            by_variant[candidate.outline.variant].append(candidate)
        holders = defaultdict(list)
        for place, variant in enumerate(by_variant):
            for path, is_null in variant:
                holders[Condition(path)].append(place)
                if not is_null:
                    holders[Condition(path, not_null=True)].append(place)
        self.counts = _telling_counts(shape, holders)
        self.families = [count.family for count in self.counts]
        self.weights = [count.weight for count in self.counts]
        # Rows of one variant move the same counts.
        self.rows_by_variant = list(by_variant.values())
        self.variants_with = [set(holders[count.subject]) for count in self.counts]
        self.moves: dict[object, list[int]] = {variant: [] for variant in by_variant}
        variants = list(by_variant)
        for index, places in enumerate(self.variants_with):
            for place in places:
                self.moves[variants[place]].append(index)
        self.values = [0] * len(self.counts)
        self.days: list[Counter[str]] = [Counter() for _ in self.counts]
        self.equals: dict[tuple[tuple[str, str], int], set[int]] = defaultdict(set)
        for index, family in enumerate(self.families):
            self.equals[family, 0].add(index)
        # How much worse than with no rows at all; only differences matter.
        self.cost = 0

    def move(self, candidate: Candidate, step: int) -> None:
        """Add a row (1) or take it out again (-1)."""
        for index in self.moves[candidate.outline.variant]:
            if self.counts[index].unit == "days":
                if candidate.day is None:
                    continue
                self.days[index][candidate.day] += step
                if self.days[index][candidate.day] != (step > 0):
                    continue
            self.cost -= self._cost_of(index)
            self.equals[self.families[index], self.values[index]].remove(index)
            self.values[index] += step
            self.equals[self.families[index], self.values[index]].add(index)
            self.cost += self._cost_of(index)

    def _cost_of(self, index: int) -> int:
        counts, weights, own = self.counts, self.weights, self.counts[index].in_ledger
        equals = self.equals[self.families[index], self.values[index]]
        return sum(min(weights[index], weights[n]) for n in equals if counts[n].in_ledger != own)

    def tied(self) -> list[tuple[int, int]]:
        """The pairs of counts that tie here but not in the ledger, the weightiest first."""
        pairs = (
            pair for equals in self.equals.values() for pair in combinations(sorted(equals), 2)
        )
        counts = self.counts
        tied = [(a, b) for a, b in pairs if counts[a].in_ledger != counts[b].in_ledger]
        return sorted(tied, key=lambda pair: (-min(self.weights[n] for n in pair), pair))

    def named(self, pairs: Iterable[tuple[int, int]]) -> list[Tie]:
        return [Tie(self.counts[a], self.counts[b]) for a, b in pairs]

    def untie(
        self, chosen: Sequence[Candidate], room: int
    ) -> dict[int, tuple[Candidate, list[Tie]]]:
        """Add up to `room` rows. Return them by number, each with the ties that need it."""
        for candidate in chosen:
            self.move(candidate, 1)
        taken = {candidate.number for candidate in chosen}
        added: list[Candidate] = []
        best = (self.cost, 0)
        # Breaking one tie can make another, so a step may lose ground that later ones win back.
        while len(added) < room and (options := list(islice(self._options(taken), _SHORTLIST))):
            added.append(min(options, key=self._cost_with))
            taken.add(added[-1].number)
            self.move(added[-1], 1)
            best = min(best, (self.cost, len(added)))
        for candidate in added[best[1] :]:
            self.move(candidate, -1)
        needed = added[: best[1]][::-1]
        while len(still := [each for each in needed if self._stays(each)]) < len(needed):
            needed = still
        return {each.number: (each, self._ties_without(each)) for each in needed}

    def pad(self, spare: list[Candidate], room: int) -> Iterator[Candidate]:
        """Add rows to reach a size, passing over those that would bring a tie back."""
        for _ in range(min(room, len(spare))):
            harmless = (n for n, each in enumerate(spare[:_SHORTLIST]) if self._is_harmless(each))
            candidate = spare.pop(next(harmless, 0))
            self.move(candidate, 1)
            yield candidate

    def _is_harmless(self, candidate: Candidate) -> bool:
        return self._cost_with(candidate)[0] <= self.cost

    def _options(self, taken: set[int]) -> Iterator[Candidate]:
        """Rows that break a tie, some for each tie, starting with the weightiest."""
        offered = set(taken)
        for a, b in self.tied()[:_SHORTLIST]:
            for candidate in islice(self._breakers(a, b, taken), 25):
                if candidate.number not in offered:
                    offered.add(candidate.number)
                    yield candidate

    def _breakers(self, a: int, b: int, taken: set[int]) -> Iterator[Candidate]:
        """For each variant, its first few free rows that move one of two counts alone."""
        with_a, with_b = self.variants_with[a], self.variants_with[b]
        in_days = self.counts[a].unit == "days"
        for place in sorted(with_a | with_b if in_days else with_a ^ with_b):
            days: set[str | None] = set()
            for each in self.rows_by_variant[place]:
                if each.number in taken or each.day in days:
                    continue
                moves_a = place in with_a and not (in_days and self.days[a][each.day or ""])
                moves_b = place in with_b and not (in_days and self.days[b][each.day or ""])
                if moves_a != moves_b and (each.day or not in_days):
                    days.add(each.day)
                    yield each
                if len(days) == 3:
                    break

    def _cost_with(self, candidate: Candidate) -> tuple[int, int]:
        self.move(candidate, 1)
        cost = self.cost
        self.move(candidate, -1)
        return cost, candidate.number

    def _stays(self, candidate: Candidate) -> bool:
        cost = self.cost
        self.move(candidate, -1)
        if self.cost <= cost:
            return False
        self.move(candidate, 1)
        return True

    def _ties_without(self, candidate: Candidate) -> list[Tie]:
        left = set(self.tied())
        self.move(candidate, -1)
        pairs = [pair for pair in self.tied() if pair not in left]
        self.move(candidate, 1)
        return self.named(pairs)


def _telling_counts(shape: Shape, holders: dict[Condition, list[int]]) -> list[Count]:
    """One count for each set of siblings that are always together, if it has a rival."""
    counts: dict[object, Count] = {}
    for path, field in shape.fields.items():
        own = [Count(Condition(path), "rows", field.present)]
        if 0 < field.null < field.present and not paths.scope(path):
            own.append(Count(Condition(path, not_null=True), "rows", field.present - field.null))
        if field.days:
            own.append(Count(Condition(path), "days", field.days))
        for count in own if field.present else ():
            counts.setdefault((count.family, count.in_ledger, *holders[count.subject]), count)
    sizes = defaultdict(set)
    for count in counts.values():
        sizes[count.family].add(count.in_ledger)
    return [count for count in counts.values() if len(sizes[count.family]) > 1]
