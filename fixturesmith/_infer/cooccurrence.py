"""The company that a feature keeps: which other features its rows have, and which they lack.

Counting every pair of features would take memory and time in the square of their number. But an
invariant, even a near one, only needs counts up to a few. So each count stops there, and all of a
feature's counts sit in the bits of a few integers.
"""

from collections.abc import Callable, Iterator
from functools import reduce
from operator import or_

from fixturesmith._infer.places import Spot

_PLANES = 3
MAX_EXCEPTIONS = (1 << _PLANES) - 1


def places_of(bits: int) -> Iterator[int]:
    """The places of the bits that are set, lowest first."""
    digits = f"{bits:b}"
    at = len(digits)
    while (at := digits.rfind("1", 0, at)) >= 0:
        yield len(digits) - 1 - at


class SmallCounts:
    """One counter for each bit. Negative integers stand for features that are not known yet."""

    __slots__ = ("counting", "planes")

    def __init__(self) -> None:
        self.planes: list[int] = [0] * _PLANES
        # The bits whose count has not passed MAX_EXCEPTIONS.
        self.counting: int = -1

    def add(self, bits: int) -> bool:
        """Return whether any count moved."""
        carry = bits & self.counting
        if not carry:
            return False
        for place, plane in enumerate(self.planes):
            self.planes[place] = plane ^ carry
            carry &= plane
            if not carry:
                return True
        self.counting ^= carry
        return True

    def count(self, bit: int) -> int:
        """Exact up to MAX_EXCEPTIONS; one more than that stands for any more."""
        if not self.counting & bit:
            return MAX_EXCEPTIONS + 1
        return sum(1 << place for place, plane in enumerate(self.planes) if plane & bit)

    @property
    def never(self) -> int:
        return self.counting & ~self.seldom

    @property
    def seldom(self) -> int:
        return self.counting & reduce(or_, self.planes)


class Sightings:
    """Counts that stop at one."""

    __slots__ = ("seen",)
    seldom = 0

    def __init__(self) -> None:
        self.seen = 0

    def add(self, bits: int) -> bool:
        before, self.seen = self.seen, self.seen | bits
        return self.seen != before

    def count(self, bit: int) -> int:
        return 1 if self.seen & bit else 0

    @property
    def never(self) -> int:
        return ~self.seen

    counting = never


class CooccurrenceCounts:
    """A rough one knows which features it has met, but not how often, nor in which rows."""

    __slots__ = ("_counts", "evidence", "is_rough")

    def __init__(self, is_rough: bool = False) -> None:
        self.is_rough = is_rough
        # Made once needed: most values are seen a few times before their field has too many.
        self._counts: tuple[SmallCounts, SmallCounts | Sightings] | None = None
        # Each row that moved a counter, with its signature. Replaying these merges two companies.
        self.evidence: list[tuple[Spot, int]] = []

    @property
    def lacked(self) -> SmallCounts:
        return self._counted()[0]

    @property
    def met(self) -> SmallCounts | Sightings:
        return self._counted()[1]

    def _counted(self) -> tuple[SmallCounts, SmallCounts | Sightings]:
        if self._counts is None:
            self._counts = SmallCounts(), Sightings() if self.is_rough else SmallCounts()
            for _, signature in self.evidence:
                self._counts[0].add(~signature)
                self._counts[1].add(signature)
        return self._counts

    def learn(self, spot: Spot, signature: int) -> bool:
        """Count a row. Return whether it moved a counter; once it does not, it never will."""
        if self._counts is None and len(self.evidence) <= MAX_EXCEPTIONS:
            self.evidence.append((spot, signature))
            return True
        lacked, met = self._counts or self._counted()
        lacks = lacked.counting & signature != lacked.counting and lacked.add(~signature)
        meets = met.add(signature)
        if lacks or (meets and not self.is_rough):
            self.evidence.append((spot, signature))
        return lacks or meets

    def absorb(
        self, later: "CooccurrenceCounts", rows: int, translate: Callable[[int], int]
    ) -> None:
        for spot, foreign in later.evidence:
            self.learn(spot.shifted(rows), translate(foreign))
        if self.is_rough and later._counts:
            self.met.add(translate(~later.met.never))

    def spots(self, bit: int, *, having: bool) -> list[Spot]:
        """The rows that have, or lack, a feature. It is all of them if they are few."""
        return [spot for spot, signature in self.evidence if bool(signature & bit) == having]
