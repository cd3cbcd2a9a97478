"""What the CSV parser hands on: rows as cells, or unparsed lines for a caller that asks."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, repeat

from fixturesmith._core.rows import Row
from fixturesmith._ledger.csv.table import CsvTable
from fixturesmith._ledger.records import Grid, Record


@dataclass
class ParserOptions:
    """What the user of a batch asks of the parser for the next ones."""

    wants_lines: bool = False


@dataclass
class CsvBatch:
    file: int
    table: CsvTable
    options: ParserOptions
    lines: Sequence[int]
    cells: list[list[str]]
    # Row `n` is written as `texts[starts[n] : stops[n]]`.
    texts: list[str]
    starts: list[int]
    stops: list[int]

    @property
    def size(self) -> int:
        return len(self.cells)

    def rows(self) -> list[Row]:
        return _as_rows(self.table, self.cells)

    def grid(self) -> Grid:
        return Grid(self.table.all_names, self.table.names, self.cells)

    def record(self, index: int) -> Record:
        [row] = _as_rows(self.table, [self.cells[index]])
        text = "".join(self.texts[self.starts[index] : self.stops[index]])
        return Record(self.file, self.lines[index], row, text)


class CsvLines:
    """Unparsed lines. Their user vouches that each is a whole row, or else calls `parse_at`."""

    def __init__(
        self, file: int, table: CsvTable, options: ParserOptions, line: int, texts: list[bytes]
    ) -> None:
        self.file, self.table, self.options = file, table, options
        self.lines: Sequence[int] = range(line, line + len(texts))
        self.texts = list(texts)
        # How many lines at the end go back to the parser.
        self.returned = 0

    def parse_at(self, index: int) -> list[str] | None:
        """The cells of the row that starts here, whose lines are then one text.

        If it is no ordinary row, this and the later lines are taken out of the batch.
        """
        texts = self.texts
        reader = self.table.dialect.reader(map(bytes.decode, islice(texts, index, None)))
        try:
            cells = next(reader)
        except (UnicodeDecodeError, csv.Error):
            cells = []
        stop = index + reader.line_num
        text = b"".join(texts[index:stop])
        if not self.table.are_rows([cells], [text.decode()]):
            self.returned = len(texts) - index
            del texts[index:]
            return None
        if stop > index + 1:
            texts[index:stop] = [text]
            self.lines = [*self.lines[: index + 1], *self.lines[stop:]]
        return cells

    @property
    def size(self) -> int:
        return len(self.texts)

    def rows(self) -> list[Row]:
        return [self.record(index).row for index in range(self.size)]

    def grid(self) -> None:
        return None

    def record(self, index: int) -> Record:
        text = self.texts[index].decode()
        [row] = _as_rows(self.table, self.table.dialect.parse([text]))
        return Record(self.file, self.lines[index], row, text)


def _as_rows(table: CsvTable, cells: Iterable[list[str]]) -> list[Row]:
    rows: list[Row] = list(map(dict, map(zip, repeat(table.names), cells)))
    if table.names == table.all_names:
        return rows
    empty = dict.fromkeys(table.all_names, "")
    return [empty | row for row in rows]
