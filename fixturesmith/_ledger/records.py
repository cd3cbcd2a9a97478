"""What a reader hands on."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from fixturesmith._core.rows import Row

_MAX_BATCHES_HELD, _MAX_CHARACTERS_HELD = 16, 1_000_000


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


class Grid(NamedTuple):
    # The ledger's columns, and those of this file, which may lack some.
    all_names: Sequence[str]
    names: Sequence[str]
    # For each row, a cell for each of `names`.
    cells: list[list[str]]


class Batch(Protocol):
    """Consecutive rows of one file: a few hundred, as a rule."""

    @property
    def size(self) -> int: ...

    @property
    def file(self) -> int: ...

    @property
    def lines(self) -> Sequence[int]:
        """The line on which each row starts."""

    def rows(self) -> list[Row]: ...

    def grid(self) -> Grid | None:
        """The cells of a CSV batch, which are far cheaper than `rows`; None for JSON."""

    def record(self, index: int) -> Record: ...


def runs_of_rows(batches: Iterable[Batch], enough: int) -> Iterator[list[Row]]:
    """About `enough` rows at a time, or fewer if they are long."""
    rows: list[Row] = []
    characters = 0
    for count, batch in enumerate(batches, 1):
        rows += batch.rows()
        characters += batch.size * len(batch.record(0).text)
        is_heavy = characters >= _MAX_CHARACTERS_HELD or count % _MAX_BATCHES_HELD == 0
        if len(rows) >= enough or is_heavy:
            yield rows
            rows, characters = [], 0
    yield rows


@dataclass(frozen=True)
class Skip:
    """A line that was set aside. The reason never quotes it, and `file` names no folder."""

    file: str
    line: int
    reason: str
