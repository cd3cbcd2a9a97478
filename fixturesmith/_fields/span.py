"""The range and order of a column of numbers or times."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import compress, count, islice
from operator import gt, lt
from typing import Any

from fixturesmith._fields.cooccurrence import MAX_EXCEPTIONS
from fixturesmith._fields.positions import Locate, RowPlace

_KEPT = MAX_EXCEPTIONS + 1


class ValueRange:
    """A column's lowest and highest value, each as (sort key, value as written), and its order."""

    def __init__(self, key: Any, value: Any, start: RowPlace) -> None:
        self.low = self.high = (key, value)
        self.first = self.last = key
        self.start = start
        self.count = 0
        # The first few rows at which the column went up, and down.
        self.rises: list[RowPlace] = []
        self.falls: list[RowPlace] = []

    def add(self, keys: Sequence[Any], values: Sequence[Any], locate: Locate) -> None:
        # Sorting is the quickest way to tell that a column goes on rising.
        in_order = self.is_rising and self.last <= keys[0] and sorted(keys) == keys
        low, high = (keys[0], keys[-1]) if in_order else (min(keys), max(keys))
        if low < self.low[0]:
            self.low = (low, values[keys.index(low)])
        if high > self.high[0]:
            self.high = (high, values[bisect_left(keys, high) if in_order else keys.index(high)])
        for positions, is_step in ((self.rises, lt), (self.falls, gt)):
            if len(positions) < _KEPT and not in_order:
                steps = compress(count(), map(is_step, [self.last, *keys], keys))
                positions.extend(map(locate, islice(steps, _KEPT - len(positions))))
        self.last = keys[-1]
        self.count += len(keys)

    def absorb(self, later: "ValueRange") -> None:
        if later.low[0] < self.low[0]:
            self.low = later.low
        if later.high[0] > self.high[0]:
            self.high = later.high
        if self.last < later.first:
            self.rises.append(later.start)
        elif self.last > later.first:
            self.falls.append(later.start)
        self.rises = (self.rises + later.rises)[:_KEPT]
        self.falls = (self.falls + later.falls)[:_KEPT]
        self.last = later.last
        self.count += later.count

    def shift(self, rows: int) -> None:
        self.start = self.start.shifted(rows)
        self.rises = [position.shifted(rows) for position in self.rises]
        self.falls = [position.shifted(rows) for position in self.falls]

    @property
    def is_rising(self) -> bool:
        """Whether it has seldom fallen, and has risen so often that more rises tell nothing."""
        return len(self.falls) < len(self.rises) == _KEPT

    @property
    def is_shuffled(self) -> bool:
        """Whether the order is past saving, so that a value within the range tells nothing."""
        return self.disorder == _KEPT

    @property
    def disorder(self) -> int:
        return min(len(self.rises), len(self.falls))


def extended(
    span: ValueRange | None, keys: Sequence[Any], values: Sequence[Any], locate: Locate
) -> ValueRange:
    span = span or ValueRange(keys[0], values[0], locate(0))
    span.add(keys, values, locate)
    return span


def joined(earlier: ValueRange | None, later: ValueRange | None, rows: int) -> ValueRange | None:
    if later is None:
        return earlier
    later.shift(rows)
    if earlier is None:
        return later
    earlier.absorb(later)
    return earlier
