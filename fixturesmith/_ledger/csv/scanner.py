"""Rows written as CSV, in a file or in a string. The shapes' columns say where the tables are."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from io import StringIO
from itertools import chain, islice, pairwise, product

from fixturesmith._core.source_text import Edit, Location, SourceText
from fixturesmith._core.times import parse_time
from fixturesmith._ledger.csv.cells import filled, profile
from fixturesmith._ledger.csv.dialect import DELIMITERS, given_dialect, is_spaced
from fixturesmith._ledger.csv.footer import count_footers, typical_rows
from fixturesmith._ledger.csv.syntax import (
    CsvRecord,
    Dialect,
    Quoting,
    rewrite_record,
    split_records,
)
from fixturesmith._ledger.csv.table import distinct_names
from fixturesmith._ledger.positions import (
    HOLE,
    UNKNOWN,
    Fields,
    KnownFields,
    KnownTable,
    ParseProblem,
    Route,
    RowPosition,
    WrittenRow,
)

# Banks put a few dozen lines of titles above the header.
_LINES_SEARCHED = 60


@dataclass(eq=False)
class WrittenTable:
    """A table in a text, which can be edited in place."""

    lines: list[str]
    dialect: Dialect
    names: tuple[str, ...]
    header: CsvRecord | None
    records: list[CsvRecord]
    # Where each record's text starts in the file, by its first line; if it stands there verbatim.
    offsets: dict[int, int] = field(default_factory=dict)
    # Characters that can't be written there.
    barred: str = ""

    def text_of(self, record: CsvRecord) -> str:
        return "".join(self.lines[record.start : record.stop]).rstrip("\r\n")

    @property
    def all_records(self) -> list[CsvRecord]:
        return [self.header, *self.records] if self.header else self.records

    @property
    def rows(self) -> list[CsvRecord]:
        return [record for record in self.records if not self.is_header(record)]

    def is_header(self, record: CsvRecord) -> bool:
        """Files that were joined repeat it."""
        return self.header is not None and record.cells == self.header.cells

    def add(self, fields_by_line: Mapping[int, Fields]) -> list[Edit]:
        """Fill cells. A column that the table lacks is added at the right of every record."""
        keys = dict.fromkeys(chain.from_iterable(fields_by_line.values()))
        new = [key for key in keys if key not in self.names]
        names, edits = [*self.names, *new], []
        for record in self.all_records:
            fields = fields_by_line.get(record.start, {})
            if self.is_header(record):
                fields = {name: name for name in new}
            if not fields and not new:
                continue
            before = (record.cells + [""] * len(names))[: len(names)]
            after = [fields.get(name, cell) for name, cell in zip(names, before, strict=True)]
            old, start = self.text_of(record), self.offsets.get(record.start)
            text = rewrite_record(old, before, after, self.dialect, padded=bool(new))
            if start is None or any(text.count(mark) != old.count(mark) for mark in self.barred):
                return []
            edits.append(Edit(start, start + len(old), text))
        return edits

    def read(self, record: CsvRecord, location: Location) -> WrittenRow | ParseProblem:
        width = len(self.names)
        if record.quoting is Quoting.BROKEN:
            return ParseProblem(location.first, "a quote is not closed", self.names)
        if filled(record.cells[width:]):
            reason = f"{len(record.cells)} cells, where the header has {width}"
            return ParseProblem(location.first, reason, self.names)
        cells = [UNKNOWN if cell == HOLE else cell for cell in record.cells] + [""] * width
        row = dict(zip(self.names, cells, strict=False))
        position = CsvPosition(self, record.start)
        return WrittenRow(row, location, position.at, group=self, fixture=location, is_tabular=True)


@dataclass(frozen=True)
class CsvPosition(RowPosition):
    table: WrittenTable
    # The index of the record's first line.
    start: int

    def at(self, route: Route) -> RowPosition | None:
        return None if route else self

    def takes(self, key: str, *, is_blank: bool) -> bool:
        return self.start in self.table.offsets

    def add(self, fields: Fields) -> list[Edit]:
        return self.table.add({self.start: fields})

    @property
    def unit(self) -> Hashable:
        return self.table

    def add_to_unit(self, fields: Mapping[RowPosition, Fields]) -> list[Edit]:
        return self.table.add({p.start: f for p, f in fields.items() if isinstance(p, CsvPosition)})


def scan(
    source: SourceText, suffix: str, known: KnownFields
) -> Iterator[WrittenRow | ParseProblem]:
    offsets = dict(enumerate(source.line_starts))
    for table in find_tables(source.text, known):
        table.offsets = offsets
        for record in table.rows:
            yield table.read(record, Location(record.start + 1, record.stop, offsets[record.start]))


def find_tables(text: str, known: KnownFields) -> Iterator[WrittenTable]:
    """Each table under a header that is mostly a known ledger's columns."""
    lines = StringIO(text, newline="").readlines()
    dialects = _dialects(known)

    def best_header(dialect: Dialect) -> int:
        records = split_records(lines[:_LINES_SEARCHED], dialect, final=True)
        return max((known.columns_among(record.cells) for record in records), default=0)

    dialect = max(dialects, key=best_header)
    if not (width := best_header(dialect)):
        tables = (_headerless(lines, *each) for each in product(known.tables, dialects))
        yield from islice(filter(None, tables), 1)
        return
    sections = _sections(_records(lines, dialect), known, width)
    if is_spaced([record.cells for record in sections[0]]):
        dialect = dialect._replace(spaced=True)
        sections = _sections(_records(lines, dialect), known, width)
    for header, *records in sections:
        names = distinct_names(header.cells)
        yield WrittenTable(lines, dialect, names, header, _without_footer(records))


def _dialects(known: KnownFields) -> list[Dialect]:
    given = [given_dialect(table.delimiter).delimiter for table in known.tables if table.delimiter]
    return list(map(Dialect, dict.fromkeys([*DELIMITERS, *given])))


def _sections(records: list[CsvRecord], known: KnownFields, width: int) -> list[list[CsvRecord]]:
    """Each header with the records under it. The best header has `width` known columns."""
    starts: list[int] = []
    for index, record in enumerate(records):
        is_again = bool(starts) and record.cells == records[starts[-1]].cells
        # A title may name one column, and so may a row.
        is_enough = known.columns_among(record.cells) >= (2 if starts else min(width, 2))
        if is_enough and not is_again:
            starts.append(index)
    return [records[start:stop] for start, stop in pairwise([*starts, len(records)])]


def _records(lines: list[str], dialect: Dialect) -> list[CsvRecord]:
    records = split_records(lines, dialect, final=True)
    return [each for each in records if filled(each.cells) or each.quoting is Quoting.BROKEN]


def table_of_cells(header: list[str], cells: list[list[str]]) -> tuple[tuple[str, ...], list[int]]:
    """For records that are already cut into cells: the columns, and the indexes of the rows."""
    records = [CsvRecord(n, n + 1, each) for n, each in enumerate(cells) if filled(each)]
    return distinct_names(header), [record.start for record in _without_footer(records)]


def _without_footer(records: list[CsvRecord]) -> list[CsvRecord]:
    typical = typical_rows([each.cells for each in records])[:100]
    return records[: len(records) - count_footers(records, profile(typical))]


def _headerless(lines: list[str], table: KnownTable, dialect: Dialect) -> WrittenTable | None:
    """With no header, only the number of columns and a date in the right one tell the ledger."""
    names = distinct_names([""] * len(table.columns))
    dates = [(column, layout) for column, layout in enumerate(table.columns.values()) if layout]
    if tuple(table.columns) != names or not dates:
        return None
    column, layout = dates[0]
    records = _records(lines, dialect)
    for index, record in enumerate(records[:_LINES_SEARCHED]):
        if len(record.cells) == len(names) and parse_time(record.cells[column], layout):
            return WrittenTable(lines, dialect, names, None, _without_footer(records[index:]))
    return None
