"""Whether a key repeats, in bounded memory.

Every value is remembered up to a limit. Past it, only the values whose hash falls in a shrinking
share are: the same ones however the ledger is split, each with all its repeats.
"""

from collections.abc import Sequence
from hashlib import blake2b
from itertools import compress, count
from typing import Any
from zlib import crc32

from fixturesmith._infer.places import gather

_LONGEST_KEPT = 100


class Distinct:
    def __init__(self, limit: int) -> None:
        self.limit = limit
        # One value in 2**level is remembered.
        self.level = 0
        self.first_rows: dict[Any, int] = {}
        # For each value that repeats: the row of its first repeat, and how many it had.
        self.repeats: dict[Any, tuple[int, int]] = {}

    def add(self, values: Sequence[Any], rows: Sequence[int]) -> None:
        if self.level:
            chosen = list(compress(count(), map(self._ceiling.__gt__, _hashes(values))))
            values, rows = gather(values, chosen), gather(rows, chosen)
        first_rows = self.first_rows
        for value, row in zip(values, rows, strict=True):
            key = _shortened(value) if type(value) is str and len(value) > _LONGEST_KEPT else value
            if key in first_rows:
                self._repeat(key, row, 1)
            else:
                first_rows[key] = row
        self._thin()

    def absorb(self, later: "Distinct", rows: int) -> None:
        for value, row in later.first_rows.items():
            if value in self.first_rows:
                self._repeat(value, row + rows, 1)
            else:
                self.first_rows[value] = row + rows
        for value, (row, times) in later.repeats.items():
            self._repeat(value, row + rows, times)
        if self.level != later.level:
            self._keep_share(max(self.level, later.level))
        self._thin()

    def _repeat(self, value: Any, row: int, times: int) -> None:
        first_row, earlier = self.repeats.get(value, (row, 0))
        self.repeats[value] = (first_row, earlier + times)

    @property
    def _ceiling(self) -> int:
        return 1 << 32 >> self.level

    def _thin(self) -> None:
        while len(self.first_rows) > self.limit:
            self._keep_share(self.level + 1)

    def _keep_share(self, level: int) -> None:
        self.level = level
        kept = map(self._ceiling.__gt__, _hashes(list(self.first_rows)))
        self.first_rows = dict(compress(self.first_rows.items(), kept))
        self.repeats = {v: each for v, each in self.repeats.items() if v in self.first_rows}

    def repeated(self) -> tuple[int, int]:
        """How many of the remembered values repeat an earlier one, and how many there are."""
        again = sum(times for _, times in self.repeats.values())
        return again, again + len(self.first_rows)

    def first_pair(self) -> tuple[int, ...]:
        """The rows of the earliest repeat and of the value it repeats."""
        pairs = ((row, self.first_rows[value]) for value, (row, _) in self.repeats.items())
        return min(pairs, default=())


def _shortened(text: str) -> tuple[int, bytes]:
    """A long value's hash, and a digest that stands for it."""
    data = text.encode("utf-8", "surrogatepass")
    return crc32(data), blake2b(data, digest_size=16).digest()


def _hashes(values: Sequence[Any]) -> list[int]:
    try:
        encode = b"%d".__mod__ if values and type(values[0]) is int else str.encode
        return list(map(crc32, map(encode, values)))
    except (TypeError, UnicodeError):
        return [v[0] if type(v) is tuple else _shortened(str(v))[0] for v in values]
