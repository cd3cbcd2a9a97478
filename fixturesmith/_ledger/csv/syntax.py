"""Cuts lines of CSV into records, and writes cells back."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from fixturesmith._ledger.files.lines import line_end

if TYPE_CHECKING:
    from _csv import Reader

# After a broken quote, reading starts again on the next line. Were that done for a record full
# of quotes, each of its lines could start another as long, in quadratic time.
_MAX_QUOTED_LINES_REREAD = 50


class Dialect(NamedTuple):
    delimiter: str = ","
    # Whether a space follows each delimiter.
    spaced: bool = False

    @property
    def separator(self) -> str:
        return self.delimiter + " " * self.spaced

    def parse(self, lines: Iterable[str], *, strict: bool = True) -> list[list[str]]:
        with _long_cells():
            return list(self.reader(lines, strict=strict))

    def parse_with_stops(self, lines: Iterable[str]) -> tuple[list[list[str]], list[int]]:
        """Each record's cells, and how many lines had been read by its end."""
        records, stops, reader = [], [], self.reader(lines)
        with _long_cells():
            for cells in reader:
                records.append(cells)
                stops.append(reader.line_num)
        return records, stops

    def reader(self, lines: Iterable[str], *, strict: bool = True) -> "Reader":
        return csv.reader(
            lines, delimiter=self.delimiter, skipinitialspace=self.spaced, strict=strict
        )


class Quoting(Enum):
    SOUND = auto()
    # One line with text after a closing quote, which lenient readers take.
    LOOSE = auto()
    BROKEN = auto()
    # The lines ran out within a quoted cell.
    OPEN = auto()


class CsvRecord(NamedTuple):
    """One record: `lines[start:stop]` and its cells."""

    start: int
    stop: int
    cells: list[str]
    quoting: Quoting = Quoting.SOUND


def split_records(lines: Sequence[str], dialect: Dialect, *, final: bool) -> list[CsvRecord]:
    """Every line is in one record. Only the last record is OPEN, and only unless `final`."""
    records: list[CsvRecord] = []
    start = 0
    with _long_cells():
        while start < len(lines):
            offset = start
            reader = dialect.reader(map(lines.__getitem__, range(offset, len(lines))))
            try:
                for cells in reader:
                    records.append(CsvRecord(start, offset + reader.line_num, cells))
                    start = offset + reader.line_num
            except csv.Error as error:
                if "end of data" in str(error) and not final:
                    return [*records, CsvRecord(start, len(lines), [], Quoting.OPEN)]
                records.append(_misquoted(lines, start, offset + reader.line_num, dialect))
                start = records[-1].stop
    return records


def _misquoted(lines: Sequence[str], start: int, stop: int, dialect: Dialect) -> CsvRecord:
    # A lenient reader takes in the second line only if the first leaves a quote open.
    records = dialect.parse([lines[start], "\n"], strict=False)
    if len(records) == 2:
        return CsvRecord(start, start + 1, records[0], Quoting.LOOSE)
    if sum('"' in line for line in lines[start:stop]) <= _MAX_QUOTED_LINES_REREAD:
        stop = start + 1
    return CsvRecord(start, stop, [], Quoting.BROKEN)


@contextmanager
def _long_cells() -> Iterator[None]:
    # The limit belongs to the whole process, so the user's code gets its own back.
    before = csv.field_size_limit(2**31 - 1)
    try:
        yield
    finally:
        csv.field_size_limit(before)


def _written_cells(text: str, dialect: Dialect) -> list[str]:
    """The cells of one record as written, quotes and all. `text` has no line end."""
    delimiter = re.escape(dialect.delimiter)
    spaces = " *+" if dialect.spaced else ""
    cell = rf'({spaces}(?:"(?:[^"]++|"")*+")?[^{delimiter}]*+){delimiter}'
    return re.findall(cell, text + dialect.delimiter)


def _write_cell(value: str, dialect: Dialect, *, quoted: bool = False) -> str:
    special = any(mark in value for mark in (dialect.delimiter, '"', "\r", "\n"))
    if quoted or special or value.startswith((" ", "\ufeff") if dialect.spaced else "\ufeff"):
        return '"' + value.replace('"', '""') + '"'
    return value


def write_record(cells: Sequence[str], dialect: Dialect, *, quoted: bool = False) -> str:
    """One record, without a line end."""
    # Unquoted, a row with nothing in it would be taken for a blank line.
    quoted = quoted or not "".join(cells).strip()
    return dialect.separator.join(_write_cell(cell, dialect, quoted=quoted) for cell in cells)


def quotes_all(text: str, dialect: Dialect) -> bool:
    return all(map(_is_quoted, _written_cells(text.removesuffix(line_end(text)), dialect)))


def rewrite_record(
    text: str, before: Sequence[str], after: Sequence[str], dialect: Dialect, *, padded: bool
) -> str:
    """The record `text` with other values. Each cell keeps its quoting; a short row stays short."""
    end = line_end(text)
    written = _written_cells(text.removesuffix(end), dialect)
    for place, (old, new) in enumerate(zip(before, after, strict=True)):
        if new != old or (padded and place >= len(written)):
            space = " " if dialect.spaced else ""
            written += [space] * (place + 1 - len(written))
            if place == 0:
                space = ""
            written[place] = space + _write_cell(new, dialect, quoted=_is_quoted(written[place]))
    if before != after and not "".join(after).strip():
        return write_record(after, dialect) + end
    return dialect.delimiter.join(written) + end


def _is_quoted(written: str) -> bool:
    return written.lstrip(" ").startswith('"')
