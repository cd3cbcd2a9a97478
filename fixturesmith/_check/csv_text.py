"""Rows written as CSV, in a file or in a string. The shapes' columns say where the table is."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from io import StringIO
from typing import Any

from fixturesmith._check.candidates import (
    HOLE,
    UNKNOWN,
    Candidate,
    Problem,
    Route,
    Spot,
)
from fixturesmith._check.recognise import Recogniser, top_fields
from fixturesmith._check.source import Edit, Place, Source
from fixturesmith._core.errors import Error
from fixturesmith._core.times import parse_time
from fixturesmith._ledger.csv.cells import filled, profile
from fixturesmith._ledger.csv.dialect import DELIMITERS, is_spaced
from fixturesmith._ledger.csv.footer import count_footers
from fixturesmith._ledger.csv.syntax import Dialect, Piece, Quoting, split_records
from fixturesmith._ledger.csv.table import distinct_names
from fixturesmith._ledger.csv.writing import rewrite_record
from fixturesmith._ledger.files.encodings import find_encoding
from fixturesmith._shape.model import Shape

# Banks put a few dozen lines of titles above the header.
_LINES_SEARCHED = 60
_ROWS_TO_TELL_BY = 50


@dataclass(eq=False)
class Table:
    lines: list[str]
    dialect: Dialect
    names: tuple[str, ...]
    header: Piece | None
    records: list[Piece]
    # Where each record's text starts in the file, by its first line; if it stands there verbatim.
    offsets: dict[int, int] = field(default_factory=dict)
    # Characters that can't be written there.
    barred: str = ""

    def text_of(self, piece: Piece) -> str:
        return "".join(self.lines[piece.start : piece.stop]).rstrip("\r\n")

    @property
    def pieces(self) -> list[Piece]:
        return [self.header, *self.records] if self.header else self.records

    @property
    def rows(self) -> list[Piece]:
        return [piece for piece in self.records if not self.is_header(piece)]

    def is_header(self, piece: Piece) -> bool:
        """Files that were joined repeat it."""
        return self.header is not None and piece.cells == self.header.cells

    def add(self, fields_by_line: Mapping[int, Mapping[str, Any]]) -> list[Edit]:
        """Fill cells. A column that the table lacks is added at the right of every record."""
        keys = dict.fromkeys(key for fields in fields_by_line.values() for key in fields)
        new = [key for key in keys if key not in self.names]
        names, edits = [*self.names, *new], []
        for piece in self.pieces:
            fields = fields_by_line.get(piece.start, {})
            if self.is_header(piece):
                fields = {name: name for name in new}
            if not fields and not new:
                continue
            before = (piece.cells + [""] * len(names))[: len(names)]
            after = [fields.get(name, cell) for name, cell in zip(names, before, strict=True)]
            old, start = self.text_of(piece), self.offsets.get(piece.start)
            text = rewrite_record(old, before, after, self.dialect, padded=bool(new))
            if start is None or any(text.count(mark) != old.count(mark) for mark in self.barred):
                return []
            edits.append(Edit(start, start + len(old), text))
        return edits

    def read(self, piece: Piece, place: Place) -> Candidate | Problem:
        width = len(self.names)
        if piece.quoting is Quoting.BROKEN:
            return Problem(place.first, "a quote is not closed")
        if filled(piece.cells[width:]):
            return Problem(place.first, f"{len(piece.cells)} cells, where the header has {width}")
        cells = [UNKNOWN if cell == HOLE else cell for cell in piece.cells] + [""] * width
        row = dict(zip(self.names, cells, strict=False))
        spot = CsvSpot(self, piece.start)
        return Candidate(row, place, spot.at, group=self, fixture=place, is_csv=True)


@dataclass(frozen=True)
class CsvSpot(Spot):
    table: Table
    # The index of the record's first line.
    start: int

    def at(self, route: Route) -> Spot | None:
        return None if route else self

    def takes(self, key: str, *, is_blank: bool) -> bool:
        return self.start in self.table.offsets

    def add(self, fields: Mapping[str, Any]) -> list[Edit]:
        return self.table.add({self.start: fields})


def decode_csv(content: bytes) -> Source:
    try:
        return Source.decode(content, find_encoding("", iter([content]), None).name)
    except Error:
        raise UnicodeError from None


def read_csv(source: Source, recogniser: Recogniser) -> list[Candidate | Problem]:
    table = find_table(source.text, recogniser)
    if table is None:
        return []
    table.offsets = dict(enumerate(source.line_starts))
    items = [
        table.read(piece, Place(piece.start + 1, piece.stop, table.offsets[piece.start]))
        for piece in table.rows
    ]
    # Some other table, which shares a column or two, is none of our business even if broken.
    header = Candidate(dict.fromkeys(table.names, ""), Place(1, 1), lambda _: None, group=table)
    first = [each for each in items[:_ROWS_TO_TELL_BY] if isinstance(each, Candidate)]
    return items if recogniser.rows_among([header, *first]) else []


def find_table(text: str, recogniser: Recogniser) -> Table | None:
    """The table whose header has most of a CSV ledger's columns, if there is one."""
    lines = StringIO(text, newline="").readlines()
    best: tuple[int, Dialect, int] = (0, Dialect(), 0)
    for dialect in map(Dialect, DELIMITERS):
        for piece in split_records(lines[:_LINES_SEARCHED], dialect, final=True):
            if (shared := recogniser.columns_among(piece.cells)) > best[0]:
                best = shared, dialect, piece.start
    shared, dialect, start = best
    if not shared:
        tables = (_headerless(lines, shape) for shape in recogniser.csv_shapes)
        return next(filter(None, tables), None)
    header, *records = (each for each in _records(lines, dialect) if each.start >= start)
    if is_spaced([header.cells, *(each.cells for each in records)]):
        dialect = dialect._replace(spaced=True)
        header, *records = (each for each in _records(lines, dialect) if each.start >= start)
    return Table(lines, dialect, distinct_names(header.cells), header, without_footer(records))


def _records(lines: list[str], dialect: Dialect) -> list[Piece]:
    pieces = split_records(lines, dialect, final=True)
    return [each for each in pieces if filled(each.cells) or each.quoting is Quoting.BROKEN]


def without_footer(records: list[Piece]) -> list[Piece]:
    width = len(records[0].cells) if records else 0
    typical = [each.cells for each in records[:-1][:100] if len(each.cells) == width]
    return records[: len(records) - count_footers(records, profile(typical))]


def _headerless(lines: list[str], shape: Shape) -> Table | None:
    """With no header, only the number of columns and a date in the right one tell the ledger."""
    columns = top_fields(shape)
    names = distinct_names([""] * len(columns))
    dates = [(n, f.layout) for n, f in enumerate(columns.values()) if f.is_time and f.layout]
    if tuple(columns) != names or not dates:
        return None
    place, layout = dates[0]
    for dialect in map(Dialect, DELIMITERS):
        records = _records(lines, dialect)
        for index, piece in enumerate(records[:_LINES_SEARCHED]):
            if len(piece.cells) == len(names) and parse_time(piece.cells[place], layout):
                return Table(lines, dialect, names, None, without_footer(records[index:]))
    return None
