"""What a reader hands on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from fixturesmith._core.rows import Row


@dataclass(frozen=True)
class Record:
    """One row, with where it came from and the text that held it."""

    # Index of the file among the ledger's files.
    file: int
    # The line on which it starts, from 1.
    line: int
    row: Row
    # As written, decoded, with its line end.
    text: str


class Batch(Protocol):
    """A few thousand consecutive rows of one file."""

    @property
    def size(self) -> int: ...

    def rows(self) -> list[Row]: ...

    def columns(self) -> Mapping[str, Sequence[str]] | None:
        """The cells of a CSV batch by column, which is far cheaper than `rows`; None for JSON."""

    def record(self, index: int) -> Record: ...


@dataclass(frozen=True)
class Skip:
    """A line that was set aside. The reason never quotes it, and `file` names no folder."""

    file: str
    line: int
    reason: str
