"""What every kind of fixture file is read into: things that may be rows, and where they stand."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from fixturesmith._check.source import Edit, Place
from fixturesmith._core.rows import Row

# What only running the code would tell. These are private-use characters, so that a row stays
# JSON. UNKNOWN stands for any value; HOLE for any stretch of a string.
UNKNOWN = "\ue001"
HOLE = "\ue000"

# The keys and indexes that lead from a row to an object inside it.
Route = tuple[str | int, ...]


def is_unknown(value: Any) -> bool:
    return isinstance(value, str) and (value == UNKNOWN or HOLE in value)


class Spot(ABC):
    """An object as a file writes it, to which fields can be added. Equal spots are one text."""

    def takes(self, key: str, *, is_blank: bool) -> bool:
        """Whether it can be given a key that it lacks, or has with a blank value."""
        return not is_blank

    @abstractmethod
    def add(self, fields: Mapping[str, Any]) -> list[Edit]:
        """The edits that give it these fields; none if it can't be edited safely."""


@dataclass(frozen=True)
class Helper:
    """The function body that completes a row from what its caller gave."""

    place: Place
    spot: Spot
    # The keys that came from the caller.
    given_keys: frozenset[str]
    # The keys that the helper wrote, with a value from the caller.
    given_values: frozenset[str]


@dataclass(frozen=True, eq=False)
class Candidate:
    row: Row
    place: Place
    # Finds the text of the row, or of an object inside it.
    spot: Callable[[Route], Spot | None]
    # Shared by the items of one list, or the lines of one text.
    group: Hashable | None = None
    # Where that group starts, if all its rows are known; only then can they be counted.
    fixture: Place | None = None
    # Written as CSV, so that it can only be from a CSV ledger.
    is_csv: bool = False
    # On its way into a DataFrame or a CSV writer, so that the types of its values say nothing.
    is_converted: bool = False
    # Fields that it may or may not have.
    unsure: frozenset[str] = frozenset()
    helper: Helper | None = None
    # The rows that it is built on.
    bases: frozenset[Spot] = frozenset()

    def takes(self, key: str) -> bool:
        spot = self.spot(())
        return spot is not None and spot.takes(key, is_blank=key in self.row)


class Problem(NamedTuple):
    """Why a file, or one line of it, does not parse."""

    line: int
    reason: str
