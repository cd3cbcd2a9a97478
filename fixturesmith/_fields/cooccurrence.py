"""Co-occurrence of a feature: which other features its rows have, and which they lack.

Counting every pair of features would take memory and time in the square of their number. But an
invariant, even a near one, only needs counts up to a few. So each count stops there, and all of a
feature's counts sit in the bits of a few integers.
"""

from collections.abc import Callable, Iterator
from functools import reduce
from operator import or_

from fixturesmith._fields.positions import RowPlace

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


class SeenFlags:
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
    """How often the rows with one feature had each other feature, and how often they lacked it.

    An approximate one knows which features they had, but not how often, nor in which rows.
    """

    __slots__ = ("_counts", "evidence", "is_approximate")

    def __init__(self, is_approximate: bool = False) -> None:
        self.is_approximate = is_approximate
        # Made once needed: most values are seen a few times before their field has too many.
        self._counts: tuple[SmallCounts, SmallCounts | SeenFlags] | None = None
        # Each row that moved a counter, with its signature. Replaying these merges two counts.
        self.evidence: list[tuple[RowPlace, int]] = []

    @property
    def absent_with(self) -> SmallCounts:
        return self._counted()[0]

    @property
    def present_with(self) -> SmallCounts | SeenFlags:
        return self._counted()[1]

    def _counted(self) -> tuple[SmallCounts, SmallCounts | SeenFlags]:
        if self._counts is None:
            self._counts = SmallCounts(), SeenFlags() if self.is_approximate else SmallCounts()
            for _, signature in self.evidence:
                self._counts[0].add(~signature)
                self._counts[1].add(signature)
        return self._counts

    def learn(self, position: RowPlace, signature: int) -> bool:
        """Count a row. Return whether it moved a counter; once it does not, it never will."""
        if self._counts is None and len(self.evidence) <= MAX_EXCEPTIONS:
            self.evidence.append((position, signature))
            return True
        absent_with, present_with = self._counts or self._counted()
        # Most rows lack nothing that is still counted, and `~` is slow on a long integer.
        lacks_any = absent_with.counting & signature != absent_with.counting
        moved_absent = lacks_any and absent_with.add(~signature)
        moved_present = present_with.add(signature)
        if moved_absent or (moved_present and not self.is_approximate):
            self.evidence.append((position, signature))
        return moved_absent or moved_present

    def absorb(
        self, later: "CooccurrenceCounts", rows: int, translate: Callable[[int], int]
    ) -> None:
        for position, foreign in later.evidence:
            self.learn(position.shifted(rows), translate(foreign))
        if self.is_approximate and later._counts:
            self.present_with.add(translate(~later.present_with.never))

    def positions(self, bit: int, *, having: bool) -> list[RowPlace]:
        """The rows that have, or lack, a feature. It is all of them if they are few."""
        return [
            position for position, signature in self.evidence if bool(signature & bit) == having
        ]
