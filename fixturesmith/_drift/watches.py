"""Watching the invariants that take more than a row's outline: unique keys, order and formats.

Each part of a ledger has its own watches. Merged, they give the same however it was split.
"""

from abc import ABC, abstractmethod
from hashlib import blake2b
from typing import Any, Self

from fixturesmith._drift.columns import Column
from fixturesmith._invariants.invariant import MIN_ROWS, Condition, Invariant
from fixturesmith._judge.rows import across_rows
from fixturesmith._shape.model import Shape

# How many values are remembered, of all the unique keys together.
_MAX_KEY_VALUES = 500_000
_DIGEST_BYTES = 8


class Watch(ABC):
    def __init__(self, invariant: Invariant) -> None:
        self.invariant = invariant
        self.path = invariant.conditions[0].path
        self._first_row = self._count = 0

    @abstractmethod
    def add(self, column: Column) -> None:
        """Take in the field's values in the next rows."""

    def absorb(self, later: Self, offset: int) -> None:
        """Merge the watch of the next part, whose rows follow `offset` others."""
        self._fail(later._first_row + offset, later._count)

    def failures(self) -> tuple[int, int]:
        """The first row that breaks the invariant, and how many do."""
        return self._first_row, self._count

    def _fail(self, row: int, count: int = 1) -> None:
        if not self._count:
            self._first_row = row
        self._count += count


class _Format(Watch):
    """Code that parses times and numbers from text breaks when their layout changes."""

    def add(self, column: Column) -> None:
        misfits = {v for v, size in column.magnitudes.items() if size is None and type(v) is str}
        for row in sorted({row for row, value in column.scalars if value in misfits}):
            self._fail(row)


class _Order(Watch):
    def __init__(self, invariant: Invariant) -> None:
        super().__init__(invariant)
        # The first magnitude with its row, and the latest one.
        self._start: tuple[int, Any] | None = None
        self._latest: Any = None

    def add(self, column: Column) -> None:
        for row, value in column.scalars:
            if (size := column.magnitudes[value]) is not None:
                self._see(row, size)

    def absorb(self, later: Self, offset: int) -> None:
        if later._start:
            row, size = later._start
            self._see(row + offset, size)
            self._latest = later._latest
        super().absorb(later, offset)

    def _see(self, row: int, size: Any) -> None:
        if self._start is None:
            self._start = row, size
        elif size < self._latest if self.invariant.kind == "ascending" else size > self._latest:
            self._fail(row)
        self._latest = size


class _UniqueKey(Watch):
    """Remembers a share of the values, chosen by digest so that each comes with all its repeats."""

    def __init__(self, invariant: Invariant, share: float, shape_rows: int) -> None:
        super().__init__(invariant)
        self._ceiling = int(share * 256**_DIGEST_BYTES)
        # If the invariant was only estimated, a value may have repeated in the shape's own rows.
        self._excused_rows = shape_rows if invariant.estimated else 0
        # By digest: the row that had it first; and its first repeat, with how many it had.
        self._firsts: dict[int, int] = {}
        self._repeats: dict[int, tuple[int, int]] = {}

    def add(self, column: Column) -> None:
        for row, value in column.scalars:
            plain = int(value) if type(value) is float and value.is_integer() else value
            digest = blake2b(repr(plain).encode(), digest_size=_DIGEST_BYTES).digest()
            self._see(int.from_bytes(digest), row)

    def absorb(self, later: Self, offset: int) -> None:
        for digest, row in later._firsts.items():
            self._see(digest, row + offset)
        for digest, (row, times) in later._repeats.items():
            self._see(digest, row + offset, times)

    def failures(self) -> tuple[int, int]:
        repeats = [each for each in self._repeats.values() if each[0] > self._excused_rows]
        return min((row for row, _ in repeats), default=0), sum(times for _, times in repeats)

    def _see(self, digest: int, row: int, times: int = 1) -> None:
        if digest in self._firsts:
            first_repeat, earlier = self._repeats.get(digest, (row, 0))
            self._repeats[digest] = first_repeat, earlier + times
        elif digest < self._ceiling:
            self._firsts[digest] = row


def unique_keys(shape: Shape) -> list[Invariant]:
    return [each for each in across_rows(shape) if each.kind == "unique"]


def key_share(old: Shape, new: Shape) -> float:
    """The share of the values of unique keys that there is room to remember."""
    keys = (each.conditions[0].path for each in unique_keys(old))
    values = sum(new.fields[path].count for path in keys if path in new.fields)
    return min(1, _MAX_KEY_VALUES / max(values, 1))


def watches_for(shape: Shape, share: float) -> list[Watch]:
    watches: list[Watch] = [_UniqueKey(each, share, shape.rows) for each in unique_keys(shape)]
    watches += [_Order(each) for each in across_rows(shape) if each.kind != "unique"]
    for path, field in shape.fields.items():
        texts = field.types.get("string", 0)
        if field.layout and texts >= MIN_ROWS and not field.misfits:
            watches.append(_Format(Invariant("format", texts, texts, then=Condition(path))))
    return watches
