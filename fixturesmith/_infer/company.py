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
MOST_EXCEPTIONS = (1 << _PLANES) - 1


def each_bit(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest
        bits ^= lowest


class SmallCounts:
    """One counter for each bit. Negative integers stand for features that are not known yet."""

    __slots__ = ("counting", "planes")

    def __init__(self) -> None:
        self.planes: list[int] = [0] * _PLANES
        # The bits whose count has not passed MOST_EXCEPTIONS.
        self.counting: int = -1

    def add(self, bits: int) -> None:
        carry = bits & self.counting
        for place, plane in enumerate(self.planes):
            if not carry:
                return
            self.planes[place] = plane ^ carry
            carry &= plane
        self.counting ^= carry

    def count(self, bit: int) -> int:
        """Exact up to MOST_EXCEPTIONS; one more than that stands for any more."""
        if not self.counting & bit:
            return MOST_EXCEPTIONS + 1
        return sum(1 << place for place, plane in enumerate(self.planes) if plane & bit)

    @property
    def never(self) -> int:
        return self.counting & ~self.seldom

    @property
    def seldom(self) -> int:
        return self.counting & reduce(or_, self.planes)


class Company:
    __slots__ = ("evidence", "lacked", "met")

    def __init__(self) -> None:
        self.lacked = SmallCounts()
        self.met = SmallCounts()
        # Each row that moved a counter, with its signature. Replaying these merges two companies.
        self.evidence: list[tuple[Spot, int]] = []

    def can_learn(self, signature: int) -> bool:
        """Whether a row would move any counter. Once it would not, it never will."""
        return bool(self.met.counting & signature or self.lacked.counting & ~signature)

    def add(self, spot: Spot, signature: int) -> None:
        self.lacked.add(~signature)
        self.met.add(signature)
        self.evidence.append((spot, signature))

    def absorb(self, later: "Company", rows: int, translate: Callable[[int], int]) -> None:
        for spot, foreign in later.evidence:
            signature = translate(foreign)
            if self.can_learn(signature):
                self.add(spot.shifted(rows), signature)

    def spots(self, bit: int, *, having: bool) -> list[Spot]:
        """The rows that have, or lack, a feature. It is all of them if they are few."""
        return [spot for spot, signature in self.evidence if bool(signature & bit) == having]
