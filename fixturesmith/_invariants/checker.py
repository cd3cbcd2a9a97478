"""Testing a stream of rows against invariants on values."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from fixturesmith._core.rows import Row
from fixturesmith._fields.field import Field
from fixturesmith._invariants.entries import Entry, EntryReader
from fixturesmith._invariants.on_values import Memory, ValueInvariant


class Checker:
    """Invariants with their memories. Rows are `read`, tested and then remembered, in order."""

    def __init__(
        self,
        fields: Mapping[str, Field],
        invariants: Sequence[ValueInvariant],
        new_memory: Callable[[], Memory] = Memory,
    ) -> None:
        self.watched = [(invariant, new_memory()) for invariant in invariants]
        self._across_rows = [pair for pair in self.watched if pair[0].SPANS_ROWS]
        named = []
        for invariant in invariants:
            named += [side.path for side in invariant.conditions]
        self.read = EntryReader(fields, dict.fromkeys(named)).read

    def broken(self, row: Entry) -> Iterator[tuple[ValueInvariant, Entry]]:
        for invariant, memory in self.watched:
            for entry in row.at(invariant.scope):
                if invariant.applies(entry) and not invariant.holds(entry, memory):
                    yield invariant, entry

    def remember(self, row: Entry) -> None:
        for invariant, memory in self._across_rows:
            invariant.remember(row, memory)

    def add(self, row: Row, number: int) -> list[tuple[ValueInvariant, Entry]]:
        """All three steps. Return what the row breaks."""
        entry = self.read(row, number)
        broken = list(self.broken(entry))
        self.remember(entry)
        return broken
