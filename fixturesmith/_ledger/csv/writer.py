"""Writes rows as CSV in the manner of the records they came from, each under its own header."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from fixturesmith._core.rows import Row, to_json
from fixturesmith._ledger.csv.dialect import SEP_LINE
from fixturesmith._ledger.csv.layout import CsvLayout
from fixturesmith._ledger.csv.syntax import Dialect, quotes_all, rewrite_record, write_record
from fixturesmith._ledger.layout import Layout
from fixturesmith._ledger.records import Record
from fixturesmith._ledger.writer import NO_TITLES, Pair, Writer, WriteRequest

_PADDED = "its short rows are filled with empty cells"
_WITH_HEADER = "it has a header"
_COMMAS = "its delimiter is a comma"


@dataclass
class _OutputTable:
    """A table of the result, in the form of one of the ledger's."""

    layout: CsvLayout
    names: tuple[str, ...]
    pairs: list[Pair] = field(default_factory=list)


class CsvWriter(Writer):
    def __init__(self, layouts: Sequence[Layout], request: WriteRequest) -> None:
        super().__init__(layouts, request)
        self._layouts = [each for each in layouts if isinstance(each, CsvLayout)]
        self._first = self._layouts[0].table
        self._renamed = _renamed_columns(request.pairs)
        if all(each.is_whole_file for each in layouts):
            names = chain(self._current_names(self._first.all_names), *self.rows)
            self._tables = [_OutputTable(self._layouts[0], _distinct(names), list(request.pairs))]
        else:
            self._tables = self._rows_by_table()
        names_of_all = _distinct(chain.from_iterable(table.names for table in self._tables))
        self.rows = []
        for table in self._tables:
            for _, row in table.pairs:
                self.rows.append(dict(zip(names_of_all, as_cells(row, names_of_all), strict=True)))

    def _rows_by_table(self) -> list[_OutputTable]:
        """A row goes to the table that it came from, or else to the one that it fits best."""
        tables: dict[tuple[str, ...], _OutputTable] = {}
        for layout in self._layouts:
            tables.setdefault(
                layout.table.names, _OutputTable(layout, self._current_names(layout.table.names))
            )
        for record, row in self.request.pairs:
            keys = [key for key in row if _as_cell(row[key])]
            if record:
                table = tables[self._layout_of(record).table.names]
            else:
                table = min(tables.values(), key=lambda each: _misfit(keys, each.names))
            table.names = _distinct([*table.names, *keys])
            table.pairs.append((record, row))
        return [table for table in tables.values() if table.pairs] or list(tables.values())[:1]

    def fallbacks(self) -> list[str]:
        found = [_PADDED, *super().fallbacks()]
        if self._first.header is None:
            found.append(_WITH_HEADER)
        if self._first.dialect != Dialect() and self.file.settings.delimiter is None:
            found.append(_COMMAS)
        return found

    def exact_settings(self, fallbacks: Collection[str]) -> dict[str, Any]:
        first = self._tables[0].layout
        return {
            "delimiter": self._dialect(fallbacks).separator,
            "header": bool(first.header_lines) or _WITH_HEADER in fallbacks,
            "title_lines": 0 if NO_TITLES in fallbacks else len(first.titles),
            "footer_lines": self.file.settings.footer_lines or 0,
        }

    def texts(self, fallbacks: Collection[str]) -> Iterator[str]:
        for table in self._tables:
            is_first = table is self._tables[0]
            if not is_first and not table.layout.titles and table.layout.start_line == 1:
                yield ""  # it opened a file of its own
            if not (is_first and NO_TITLES in fallbacks):
                for title in table.layout.titles:
                    yield title if SEP_LINE.fullmatch(title) else self.masked([title])[0]
            yield from self._header(table, fallbacks)
            yield from self._records(table, fallbacks)

    def _header(self, output: _OutputTable, fallbacks: Collection[str]) -> Iterator[str]:
        table, dialect = output.layout.table, self._dialect(fallbacks)
        header = "".join(output.layout.header_lines)
        if header and (dialect, output.names) == (table.dialect, self._current_names(table.names)):
            yield rewrite_record(header, table.names, output.names, dialect, padded=False)
        elif header or _WITH_HEADER in fallbacks or (output.names and not table.names):
            quoted = bool(header) and quotes_all(header, table.dialect)
            yield write_record(output.names, dialect, quoted=quoted)

    def _records(self, output: _OutputTable, fallbacks: Collection[str]) -> Iterator[str]:
        dialect = self._dialect(fallbacks)
        models = [record.text for record, _ in output.pairs if record]
        models = models or ["".join(output.layout.header_lines)]
        quoted = all(quotes_all(text, output.layout.table.dialect) for text in models)
        for record, row in output.pairs:
            cells = as_cells(row, output.names)
            if record:
                source = self._layout_of(record).table
                if (source.dialect, self._current_names(source.names)) == (dialect, output.names):
                    before = as_cells(record.row, source.names)
                    padded = _PADDED in fallbacks
                    yield rewrite_record(record.text, before, cells, dialect, padded=padded)
                    continue
            yield write_record(cells, dialect, quoted=quoted)

    def _dialect(self, fallbacks: Collection[str]) -> Dialect:
        return Dialect() if _COMMAS in fallbacks else self._first.dialect

    def _layout_of(self, record: Record) -> CsvLayout:
        in_file = [each for each in self._layouts if each.file.index == record.file]
        return next(each for each in reversed(in_file) if each.start_line <= record.line)

    def _current_names(self, names: Sequence[str]) -> tuple[str, ...]:
        return tuple(self._renamed.get(name, name) for name in names)


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))


def _misfit(keys: Sequence[str], names: Sequence[str]) -> tuple[int, int]:
    """A table should have a row's columns, and few others."""
    return len(set(keys) - set(names)), len(names)


def _renamed_columns(pairs: Sequence[Pair]) -> dict[str, str]:
    """The new name of each column whose own was private. Masking leaves it in its place."""
    renamed = {}
    for record, row in pairs:
        before = record.row if record else {}
        for old, new in zip(before, row, strict=False):
            if old not in row and new not in before:
                renamed[old] = new
    return renamed


def as_cells(row: Row, names: Sequence[str]) -> list[str]:
    return [_as_cell(row.get(name)) for name in names]


def _as_cell(value: Any) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else to_json(value)
