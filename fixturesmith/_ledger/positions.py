"""Rows as a fixture writes them: where each stands, and where fields can be added to it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from fixturesmith._core.rows import Row
from fixturesmith._core.source_text import Edit, Location, SourceText
from fixturesmith._ledger.files.encodings import find_encoding

# What only running the code would tell. These are private-use characters, so that a row stays
# JSON. UNKNOWN stands for any value; HOLE for any stretch of a string.
UNKNOWN = "\ue001"
HOLE = "\ue000"

# The keys and indexes that lead from a row to an object inside it.
Route = tuple[str | int, ...]
Fields = Mapping[str, Any]


def is_unknown(value: Any) -> bool:
    return isinstance(value, str) and (value == UNKNOWN or HOLE in value)


class RowPosition(ABC):
    """An object as a file writes it, to which fields can be added. Equal ones are one text."""

    @property
    def is_repeated(self) -> bool:
        """Whether it is code that may run more than once, as in a helper or a loop."""
        return False

    def would_override(self, key: str) -> bool:
        """Whether it is merged over another object that may have this key."""
        return False

    def takes(self, key: str, *, is_blank: bool) -> bool:
        """Whether it can be given a key that it lacks, or has with a blank value."""
        return not is_blank

    @abstractmethod
    def add(self, fields: Fields) -> list[Edit]:
        """The edits that give it these fields; none if it can't be edited safely."""

    @property
    def unit(self) -> Hashable:
        """Positions of one unit are edited together, as the records of a table are."""
        return self

    def add_to_unit(self, fields: "Mapping[RowPosition, Fields]") -> list[Edit]:
        """The edits for all the positions of its unit that get fields."""
        return self.add(fields[self])


@dataclass(frozen=True, eq=False)
class WrittenRow:
    """Something in a file that may be a row."""

    row: Row
    location: Location
    # Finds the text of the row, or of an object inside it.
    position: Callable[[Route], RowPosition | None]
    # Shared by the items of one list, or the lines of one text.
    group: Hashable | None = None
    # Where that group starts, if all its rows are known; only then can they be counted.
    fixture: Location | None = None
    # Written as cells, so that it can only be from a tabular ledger.
    is_tabular: bool = False
    # The key of another object under which it is listed, if any.
    listed_under: str | None = None


class ParseProblem(NamedTuple):
    """Why a file, or one line of it, does not parse."""

    line: int
    reason: str
    # The columns of the table that it is in.
    columns: Sequence[str] = ()


class KnownTable(NamedTuple):
    """What tells a tabular ledger's table from others."""

    # The time layout of each column, if it holds times.
    columns: Mapping[str, str | None]
    delimiter: str | None


@dataclass(frozen=True)
class KnownFields:
    """What a project's shapes say that its rows are like."""

    # The keys that rows have, and those of them that hold objects or arrays.
    names: frozenset[str]
    containers: frozenset[str]
    tables: Sequence[KnownTable]
    # How many lines around the rows of a ledger are prose, by the user's settings.
    title_lines: int = 0
    footer_lines: int = 0

    def columns_among(self, cells: Iterable[str]) -> int:
        """How many of the cells name columns of one table; 0 unless most of them do."""
        names = {cell.strip() for cell in cells} - {""}
        most = max((len(names & table.columns.keys()) for table in self.tables), default=0)
        return most if 2 * most > len(names) else 0


def decode_fixture(label: str, content: bytes, encodings: Sequence[str]) -> SourceText:
    """A data file's text. `encodings` are those of the project's ledgers that are not UTF-8."""
    name, mark = find_encoding(label, content, likely=encodings)
    return SourceText(content.removeprefix(mark).decode(name, "surrogateescape"), name, mark)
