"""The values of a field while they are few, each with its co-occurrence counts."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from fixturesmith._fields.cooccurrence import CooccurrenceCounts

_MAX_VALUES = {str: 256, int: 32, bool: 2}
_MAX_VALUE_LENGTH = 120


def kind_of(value: Any) -> type:
    """Which set a value counts in. 1.0 is 1, so floats count with the integers."""
    return int if type(value) is float else type(value)


class ValueSet:
    """The values of one type. Once they are too many it stays empty."""

    def __init__(self, kind: type, is_approximate: bool) -> None:
        self.is_approximate = is_approximate
        self.kind = kind
        self.overflowed = False
        self.counts: Counter[Any] = Counter()
        self.cooccurrences: dict[Any, CooccurrenceCounts] = {}

    def admit(self, value: Any) -> CooccurrenceCounts | None:
        """The counts for a value, or None if this is one value too many."""
        if value not in self.cooccurrences:
            too_long = self.kind is str and len(value) > _MAX_VALUE_LENGTH
            if self.overflowed or too_long or len(self.cooccurrences) == _MAX_VALUES[self.kind]:
                self._overflow()
                return None
            self.cooccurrences[value] = CooccurrenceCounts(self.is_approximate)
        return self.cooccurrences[value]

    def _overflow(self) -> None:
        self.overflowed = True
        self.counts, self.cooccurrences = Counter(), {}

    def absorb(self, later: "ValueSet", rows: int, translate: Callable[[int], int]) -> None:
        if later.overflowed:
            self._overflow()
        for value, theirs in later.cooccurrences.items():
            if cooccurrence := self.admit(value):
                cooccurrence.absorb(theirs, rows, translate)
                self.counts[value] += later.counts[value]

    def first_rows(self) -> list[int]:
        return [cooccurrence.evidence[0][0].row for cooccurrence in self.cooccurrences.values()]
