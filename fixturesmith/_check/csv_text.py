"""Rows written as CSV, in a file or in a string. The shapes' columns say where the table is."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from io import StringIO
from typing import Any

from fixturesmith._check.candidates import (
    HOLE,
    UNKNOWN,
    Candidate,
    Lines,
    Route,
    Splice,
    UnreadableError,
)
from fixturesmith._check.recognise import Recogniser, top_fields
from fixturesmith._check.source import Source
from fixturesmith._core.errors import Error
from fixturesmith._core.times import parse_time
from fixturesmith._ledger.csv_cells import filled, profile
from fixturesmith._ledger.csv_dialect import DELIMITERS, is_spaced
from fixturesmith._ledger.csv_footer import count_footers
from fixturesmith._ledger.csv_syntax import Dialect, Piece, Quoting, split_records
from fixturesmith._ledger.csv_table import distinct_names
from fixturesmith._ledger.csv_writing import rewrite_record
from fixturesmith._ledger.encodings import find_encoding
from fixturesmith._shape.model import Shape

# Banks put a few dozen lines of titles above the header.
_LINES_SEARCHED = 60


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


@dataclass(frozen=True)
class CsvSpot:
    table: Table
    # The index of the record's first line.
    start: int

    def add(self, fields: Mapping[str, Any]) -> list[Splice]:
        return csv_splices({self: fields})


def csv_splices(additions: Mapping[CsvSpot, Mapping[str, Any]]) -> list[Splice]:
    """Fill cells. A column that the table lacks is added at its right."""
    splices = []
    for table in dict.fromkeys(spot.table for spot in additions):
        cells = {spot.start: each for spot, each in additions.items() if spot.table is table}
        new = [key for each in cells.values() for key in each if key not in table.names]
        splices += _rewritten(table, cells, list(dict.fromkeys(new)))
    return splices


def _rewritten(table: Table, cells: dict[int, Mapping[str, Any]], new: list[str]) -> list[Splice]:
    names, splices = [*table.names, *new], []
    for piece in table.pieces:
        is_header = piece is table.header or (table.header and piece.cells == table.header.cells)
        values = {name: name for name in new} if is_header else cells.get(piece.start, {})
        if not values and not new:
            continue
        before = (piece.cells + [""] * len(names))[: len(names)]
        after = [values.get(name, cell) for name, cell in zip(names, before, strict=True)]
        old, start = table.text_of(piece), table.offsets.get(piece.start)
        text = rewrite_record(old, before, after, table.dialect, padded=bool(new))
        if start is None or any(text.count(mark) != old.count(mark) for mark in table.barred):
            return []
        splices.append(Splice(start, start + len(old), text))
    return splices


def decode_csv(content: bytes, known: Recogniser) -> Source:
    if not any(shape.kind == "csv" for shape in known.shapes):
        return Source("")
    try:
        return Source.decode(content, find_encoding("", iter([content]), None).name)
    except Error:
        raise UnicodeError from None


def read_csv(source: Source, known: Recogniser) -> Iterator[Candidate | UnreadableError]:
    if table := find_table(source.text, known):
        table.offsets = dict(enumerate(source.line_starts))
        items = list(table_items(table, lambda piece: Lines(piece.start + 1, piece.stop)))
        # Some other table, which shares a column or two, is none of our business even if broken.
        header = Candidate(dict.fromkeys(table.names, ""), Lines(1, 1), lambda _: None, group=table)
        if known.rows_among(
            [header, *(each for each in items[:50] if isinstance(each, Candidate))]
        ):
            yield from items


def table_items(
    table: Table, place: Callable[[Piece], Lines]
) -> Iterator[Candidate | UnreadableError]:
    width = len(table.names)
    for piece in table.records:
        if piece.quoting is Quoting.BROKEN:
            yield UnreadableError(place(piece).first, "a quote is not closed")
        elif filled(piece.cells[width:]):
            reason = f"{len(piece.cells)} cells, where the header has {width}"
            yield UnreadableError(place(piece).first, reason)
        elif not (table.header and piece.cells == table.header.cells):
            cells = [UNKNOWN if cell == HOLE else cell for cell in piece.cells] + [""] * width
            row = dict(zip(table.names, cells, strict=False))
            spot = partial(_spot, table, piece)
            yield Candidate(row, place(piece), spot, table, place(piece), is_csv=True)


def _spot(table: Table, piece: Piece, route: Route) -> CsvSpot | None:
    return None if route else CsvSpot(table, piece.start)


def find_table(text: str, known: Recogniser) -> Table | None:
    """The table whose header has most of a CSV ledger's columns, if there is one."""
    lines = StringIO(text, newline="").readlines()
    shapes = [shape for shape in known.shapes if shape.kind == "csv"]
    columns = [top_fields(shape).keys() for shape in shapes]
    best: tuple[int, Dialect, int] = (0, Dialect(), 0)
    for dialect in map(Dialect, DELIMITERS):
        for piece in split_records(lines[:_LINES_SEARCHED], dialect, final=True):
            written = {cell.strip() for cell in filled(piece.cells)}
            shared = max((len(written & each) for each in columns), default=0)
            if shared > best[0] and 2 * shared > len(written):
                best = shared, dialect, piece.start
    shared, dialect, start = best
    if not shared:
        return next(filter(None, (_headerless(lines, shape) for shape in shapes)), None)
    header, *records = (each for each in _records(lines, dialect) if each.start >= start)
    if is_spaced([header.cells, *(each.cells for each in records)]):
        dialect = dialect._replace(spaced=True)
        header, *records = (each for each in _records(lines, dialect) if each.start >= start)
    return Table(lines, dialect, distinct_names(header.cells), header, _without_footer(records))


def _records(lines: list[str], dialect: Dialect) -> list[Piece]:
    pieces = split_records(lines, dialect, final=True)
    return [each for each in pieces if filled(each.cells) or each.quoting is Quoting.BROKEN]


def _without_footer(records: list[Piece]) -> list[Piece]:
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
                return Table(lines, dialect, names, None, _without_footer(records[index:]))
    return None
