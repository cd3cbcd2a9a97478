"""`duration`: a number is the time from one field to another."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import islice
from typing import Self

from fixturesmith._fields.field import Field
from fixturesmith._invariants.entries import Entry, Number, size_of
from fixturesmith._invariants.on_values import Memory, Repair, ValueMaker
from fixturesmith._invariants.relations.formula import Formula
from fixturesmith._invariants.table import EntryColumn, EntryTable

SECONDS_IN = {
    "seconds": Decimal(1),
    "milliseconds": Decimal("1e-3"),
    "microseconds": Decimal("1e-6"),
    "nanoseconds": Decimal("1e-9"),
    "minutes": Decimal(60),
    "hours": Decimal(3_600),
    "days": Decimal(86_400),
}
_ENTRIES_PROBED = 20


class Duration(Formula):
    """The members are the length, the end and the start. `unit` is what the length counts."""

    KIND = "duration"
    MEMBERS = (3, 3)

    @classmethod
    def candidates(cls, table: EntryTable) -> Iterator[Self]:
        times = [column for column in table.columns if column.field.is_time]
        for first, second in table.pairs(times):
            entries = islice(table.having(first.path, second.path), _ENTRIES_PROBED)
            gaps = {entry: _seconds(entry, second.path, first.path) or 0 for entry in entries}
            if not any(gaps.values()):
                continue
            probe = max(gaps, key=lambda entry: size_of(gaps[entry]))
            end, start = (second, first) if gaps[probe] > 0 else (first, second)
            for length, unit in _lengths(table, probe, size_of(gaps[probe])):
                names = length.path, end.path, start.path
                for places in (None, length.places):
                    yield cls.between(table, *names, unit=unit, places=places)

    @property
    def _unit(self) -> Decimal:
        return SECONDS_IN[self.unit or "seconds"]

    def result(self, entry: Entry, memory: Memory) -> Number | None:
        seconds = _seconds(entry, *self.paths[1:])
        return None if seconds is None else seconds / self._unit

    def bounds(self, fields: Mapping[str, Field]) -> Iterator[tuple[str, str]]:
        length, end, start = self.paths
        if fields[length].is_at_least(0):
            yield start, end

    def sentence(self) -> str:
        length, end, start = self.paths
        return f"{length} is {end} minus {start}, in {self.unit}"

    def repairs(self, entry: Entry, memory: Memory, make: ValueMaker) -> Iterator[Repair]:
        length, end, start = self.paths
        seconds = (entry.number(length) or 0) * self._unit
        moved_end = end, make.written(entry, end, (entry.number(start) or 0) + seconds)
        moved_start = start, make.written(entry, start, (entry.number(end) or 0) - seconds)
        measured = length, make.written(entry, length, self.rounded_result(entry, memory))
        # The clock places a row among the others, so it moves last.
        if make.clock == end:
            yield from (moved_start, measured, moved_end)
        else:
            yield from (moved_end, measured, moved_start)


def _seconds(entry: Entry, end: str, start: str) -> Number | None:
    later, earlier = entry.number(end), entry.number(start)
    return None if later is None or earlier is None else later - earlier


def _lengths(table: EntryTable, entry: Entry, seconds: Number) -> Iterator[tuple[EntryColumn, str]]:
    """The columns whose number in the entry is about that long, each with its unit."""
    for column in table.columns:
        if column.is_quantity and (number := entry.number(column.path)):
            for unit, size in SECONDS_IN.items():
                if size_of(number - seconds / size) <= 1:
                    yield column, unit
