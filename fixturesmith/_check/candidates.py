"""What every kind of fixture file is read into: things that may be rows, and where they stand."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from fixturesmith._core.rows import Row

# What only running the code would tell. These are private-use characters, so that a row stays
# JSON. UNKNOWN stands for any value; HOLE for any stretch of a string.
UNKNOWN = "\ue001"
HOLE = "\ue000"

# The keys and indexes that lead from a row to an object inside it.
Route = tuple[str | int, ...]


def is_unknown(value: Any) -> bool:
    return isinstance(value, str) and (value == UNKNOWN or HOLE in value)


class Splice(NamedTuple):
    """Replace `text[start:end]` with `new`."""

    start: int
    end: int
    new: str


class Spot(Hashable, Protocol):
    """An object as a file writes it. Two spots are equal if they are the same text."""

    def add(self, fields: Mapping[str, Any]) -> list[Splice]:
        """The edits that give it these fields; none if it can't be edited safely."""


class Lines(NamedTuple):
    first: int
    last: int
    # Tells apart the rows that share a line.
    column: int = 0


@dataclass(frozen=True)
class Helper:
    """The function body that completes a row from what its caller gave."""

    lines: Lines
    spot: Spot | None
    # The keys that came from the caller.
    given: frozenset[str]
    # The keys that the helper wrote, with a value from the caller.
    passed: frozenset[str]


@dataclass(frozen=True, eq=False)
class Candidate:
    row: Row
    lines: Lines
    # Finds the text of the row, or of an object inside it.
    spot: Callable[[Route], Spot | None]
    # Shared by the items of one list, or the lines of one text.
    group: Hashable | None = None
    # Where that group starts, if all its rows are known; only then can they be counted.
    fixture: Lines | None = None
    # Written as CSV, so that it can only be from a CSV ledger.
    is_csv: bool = False
    # Fields that it may or may not have.
    unsure: frozenset[str] = frozenset()
    helper: Helper | None = None
    # The rows that it is built on.
    bases: frozenset[Spot] = frozenset()


class UnreadableError(Exception):
    """A file, or one line of it, does not parse."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(line, reason)
        self.line = line
        self.reason = reason
