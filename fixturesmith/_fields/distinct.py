"""Whether a key repeats, in bounded memory.

Every value is remembered up to a limit. Past it, only a small sample is: the values whose hash
falls in a shrinking share, the same ones however the ledger is split, each with all its repeats.
"""

from collections.abc import Sequence
from hashlib import blake2b
from itertools import compress, count
from operator import ne
from typing import Any

_MAX_KEPT_LENGTH = 100
_HASH_BITS = 32
_SAMPLE_SIZE = 5_000


class Distinct:
    """The values of a key with their repeats; past `limit`, a share of them chosen by hash."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        # The first row of each value, shelved by the bit length of its hash. The last shelf holds
        # about half of the values, so dropping it halves the share.
        self._shelves: list[dict[Any, int]] = [{} for _ in range(_HASH_BITS + 1)]
        # For each value that repeats: its shelf, the row of its first repeat, and how many it had.
        self._repeats: dict[Any, tuple[int, int, int]] = {}

    @property
    def level(self) -> int:
        """One value in 2**level is remembered."""
        return _HASH_BITS + 1 - len(self._shelves)

    @property
    def bound(self) -> int:
        """Values with a hash under this are remembered."""
        return (1 << len(self._shelves)) // 2

    def add(self, values: Sequence[Any], rows: Sequence[int], codes: Sequence[int]) -> None:
        """Take strings or numbers within the bound, with their rows and their hashes."""
        if values and type(values[0]) is str and max(map(len, values)) > _MAX_KEPT_LENGTH:
            values = list(map(_shortened, values))
        places = list(map(int.bit_length, codes))
        first_rows = map(dict.setdefault, map(self._shelves.__getitem__, places), values, rows)
        for at in compress(count(), map(ne, first_rows, rows)):
            self._repeat(values[at], places[at], rows[at], 1)
        self._thin()

    def absorb(self, later: "Distinct", rows: int) -> None:
        del self._shelves[len(later._shelves) :]
        for place, shelf in enumerate(self._shelves):
            for value, row in later._shelves[place].items():
                if shelf.setdefault(value, row + rows) < rows:
                    self._repeat(value, place, row + rows, 1)
        for value, (place, row, times) in later._repeats.items():
            self._repeat(value, place, row + rows, times)
        self._thin()
        self._forget_repeats()

    def _repeat(self, value: Any, place: int, row: int, times: int) -> None:
        _, first_row, earlier = self._repeats.get(value, (place, row, 0))
        self._repeats[value] = (place, first_row, earlier + times)

    def _thin(self) -> None:
        sample_size = min(self.limit, _SAMPLE_SIZE)
        while sum(map(len, self._shelves)) > (sample_size if self.level else self.limit):
            self._shelves.pop()
            self._forget_repeats()

    def _forget_repeats(self) -> None:
        shelves = len(self._shelves)
        self._repeats = {value: each for value, each in self._repeats.items() if each[0] < shelves}

    def repeated(self) -> tuple[int, int]:
        """How many of the remembered values repeat an earlier one, and how many there are."""
        again = sum(times for _, _, times in self._repeats.values())
        return again, again + sum(map(len, self._shelves))

    def first_pair(self) -> tuple[int, ...]:
        """The rows of the earliest repeat and of the value it repeats."""
        repeats = self._repeats.items()
        return min(((row, self._shelves[at][key]) for key, (at, row, _) in repeats), default=())


def _shortened(text: str) -> str | bytes:
    """A digest stands for a long value."""
    if len(text) <= _MAX_KEPT_LENGTH:
        return text
    return blake2b(text.encode("utf-8", "surrogatepass"), digest_size=16).digest()
