"""What has been seen at one path."""

from collections import Counter
from collections.abc import Callable, Iterator

from fixturesmith._core import paths
from fixturesmith._fields.cooccurrence import CooccurrenceCounts
from fixturesmith._fields.distinct import Distinct
from fixturesmith._fields.formats import Formats
from fixturesmith._fields.landmarks import Landmarks
from fixturesmith._fields.span import ValueRange, joined
from fixturesmith._fields.values import ValueSet

# Enough rows to tell a rare field's count from its neighbours'.
EARLY_ROWS = 4
# The last row of a field this rare is kept too, since it is likely on another day.
RARE = 1_000


class Node:
    """The counts of one field while a ledger is read. Those of consecutive parts merge exactly."""

    def __init__(self, path: str, number: int, depth: int, is_approximate: bool) -> None:
        self.path = path
        self.depth = depth
        # Its three bits in a row's signature.
        self.there, self.filled, self.nulled = (1 << (3 * number + place) for place in range(3))
        self.children: dict[paths.Step, str] = {}
        self.present = 0
        self.null = 0
        self.empty = 0
        self.types: Counter[str] = Counter()
        # The first row with each type, and with each kind of empty value.
        self.firsts: dict[str, int] = {}
        self.early_rows: list[int] = []
        self.last_row = -1
        self.when_there = CooccurrenceCounts(is_approximate)
        self.when_filled = CooccurrenceCounts(is_approximate)
        self.values: dict[type, ValueSet] = {}
        self.numbers: ValueRange | None = None
        self.formats = Formats()
        self.distinct: Distinct | None = None
        self.landmarks = Landmarks()

    @property
    def count(self) -> int:
        return self.types.total()

    @property
    def filled_count(self) -> int:
        return self.count - self.types["null"]

    def first_repeat(self) -> tuple[int, ...]:
        """The rows of a key's earliest repeat."""
        # A float shows that it is no key, and how much was noted by then depends on the split.
        return self.distinct.first_pair() if self.distinct and not self.types["number"] else ()

    def odd_rows(self, *, is_clock: bool) -> set[int]:
        """The first rows with an odd value. For the clock, also its first steps the wrong way."""
        # Text without a format, and times in no order, are looked at only until that is clear. How
        # long that takes depends on how the ledger was split.
        spans = [*self.formats.spans.values(), *filter(None, [self.numbers])]
        is_shuffled = any(span.is_shuffled for span in spans)
        if (self.types["string"] and not self.formats.fits) or (is_clock and is_shuffled):
            return set()
        rows = set(self.landmarks.rows.values())
        if is_clock:
            for span in spans:
                rows.update(position.row for position in min(span.rises, span.falls, key=len))
            rows.update([row - 1 for row in rows if row])
        return rows

    def rows_to_keep(self) -> Iterator[int]:
        yield from (*self.firsts.values(), *self.early_rows)
        if self.present <= RARE:
            yield self.last_row
        for values in self.values.values():
            yield from values.first_rows()

    def absorb(self, later: "Node", rows: int, translate: Callable[[int], int]) -> None:
        """Take in the same path from the part of the ledger that starts after `rows` rows."""
        self.children |= later.children
        self.present += later.present
        self.null += later.null
        self.empty += later.empty
        self.types.update(later.types)
        self.firsts = {kind: row + rows for kind, row in later.firsts.items()} | self.firsts
        self.early_rows = [*self.early_rows, *(row + rows for row in later.early_rows)][:EARLY_ROWS]
        self.last_row = later.last_row + rows
        self.when_there.absorb(later.when_there, rows, translate)
        self.when_filled.absorb(later.when_filled, rows, translate)
        for kind, values in later.values.items():
            own = self.values.setdefault(kind, ValueSet(kind, values.is_approximate))
            own.absorb(values, rows, translate)
        self.numbers = joined(self.numbers, later.numbers, rows)
        self.formats.absorb(later.formats, rows)
        self.landmarks.absorb(later.landmarks, rows)
        if later.distinct:
            self.distinct = self.distinct or Distinct(later.distinct.limit)
            self.distinct.absorb(later.distinct, rows)
