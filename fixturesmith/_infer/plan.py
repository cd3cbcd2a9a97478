"""What the first rows decide before the pass, so that every part is summarised alike."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

# How many values of a possible key are remembered: for all keys together, and for one.
KEY_BUDGET = 500_000
MAX_PER_KEY = 50_000
MIN_PER_KEY = 5_000


class Clock(NamedTuple):
    path: str
    layout: str


@dataclass(frozen=True)
class Plan:
    # The first file's name, for messages.
    ledger: str
    maps: frozenset[str]
    records: frozenset[str]
    clock: Clock | None
    # How many values to remember for each field of the first rows; 0 if it can't be a unique key.
    key_limits: Mapping[str, int]
    max_depth: int
    max_fields: int
    # Whether fields are too many and varied to count how often each pair meets.
    is_approximate: bool = False

    def key_limit(self, path: str) -> int:
        return self.key_limits.get(path, MIN_PER_KEY)
