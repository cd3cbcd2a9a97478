"""Rows from lines of CSV."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence

from fixturesmith._core.words import counted
from fixturesmith._ledger.csv.batches import CsvBatch, CsvLines, ParserOptions
from fixturesmith._ledger.csv.cells import filled, used_width
from fixturesmith._ledger.csv.footer import count_footers, may_be_total
from fixturesmith._ledger.csv.syntax import CsvRecord, Quoting, split_records
from fixturesmith._ledger.csv.table import CsvTable
from fixturesmith._ledger.files.lines import Block, decoded, line_end, too_long
from fixturesmith._ledger.files.text_file import TextFile
from fixturesmith._ledger.layout import CutInsideRecord
from fixturesmith._ledger.log import HALF_WRITTEN, Reporter

_UNDECODED = re.compile("[\udc80-\udcff]")


class _OpenRecord:
    """The lines of a record whose quoted cell goes on past the end of a block."""

    def __init__(self, file: TextFile, line: int, lines: list[bytes]) -> None:
        self.line = line
        self.lines = lines
        self._file = file
        self._limit = file.settings.max_line_mb << 20
        self._size = self._parsed_size = sum(map(len, lines))
        self._surely_open = True
        self._check_size()

    def takes(self, block: Block) -> bool:
        """Adds the block's lines, and tells whether parsing them can wait."""
        data = b"".join(block.lines)
        self.lines += block.lines
        self._size += len(data)
        self._surely_open &= b'"' not in data.replace(b'""', b"")
        if self._surely_open:
            self._check_size()
        # Waiting until it doubles keeps the work on a long record linear.
        small = self._size < min(2 * self._parsed_size, self._limit)
        return not block.last and (self._surely_open or small)

    def _check_size(self) -> None:
        if self._size > self._limit:
            what = "a quote is not closed, or its row is"
            raise too_long(self._file.snapshot.label, self.line, self._limit >> 20, what)


class CsvParser:
    """Parses the lines of one table. A block of plain rows is quick; others go record by record."""

    def __init__(
        self, file: TextFile, table: CsvTable, header_lines: Sequence[str], reporter: Reporter
    ) -> None:
        self._file = file
        self._reporter = reporter
        self._table = table
        # Files joined end to end leave a byte order mark before each header.
        self._marked_header = "\ufeff" + "".join(header_lines[:1]).rstrip("\r\n")
        self._width = len(self._table.names)
        self._empty = [""] * self._width
        self._options = ParserOptions()
        delimiter, is_spaced = self._table.dialect
        self._is_simple = delimiter.isascii() and delimiter != " " and not is_spaced

    def batches(self, blocks: Iterable[Block]) -> Iterator[CsvBatch | CsvLines]:
        held: _OpenRecord | None = None
        for block in blocks:
            line, lines, last = block
            if held:
                if held.takes(block):
                    continue
                line, lines, held = held.line, held.lines, None
            elif self._options.wants_lines and self._is_simple and lines and not last:
                offered = CsvLines(self._file.index, self._table, self._options, line, lines)
                yield offered
                if not offered.returned:
                    continue
                line, lines = line + len(lines) - offered.returned, lines[-offered.returned :]
            if last or not (batch := self._all_at_once(line, lines)):
                ending = len(block.lines) if last else None
                batch, used = self._record_by_record(line, list(map(decoded, lines)), ending)
                if used < len(lines):
                    held = _OpenRecord(self._file, line + used, lines[used:])
            if batch.size:
                yield batch
        if held:
            # The lines that close it may be among those that waited.
            batch, used = self._record_by_record(held.line, list(map(decoded, held.lines)), None)
            if used < len(held.lines):
                raise CutInsideRecord
            if batch.size:
                yield batch

    def _all_at_once(self, line: int, lines: list[bytes]) -> CsvBatch | None:
        """The batch, if every record is a whole row."""
        try:
            texts = list(map(bytes.decode, lines))
            cells, stops = self._table.dialect.parse_with_stops(texts)
        except (UnicodeDecodeError, csv.Error):
            return None
        if not self._table.are_rows(cells, texts):
            return None
        return self._batch(line, texts, cells, [0, *stops[:-1]], stops)

    def _batch(
        self,
        line: int,
        texts: list[str],
        cells: list[list[str]],
        starts: list[int],
        stops: list[int],
    ) -> CsvBatch:
        is_one_line_each = len(texts) == len(cells)
        lines = range(line, line + len(texts)) if is_one_line_each else [line + n for n in starts]
        return CsvBatch(
            self._file.index, self._table, self._options, lines, cells, texts, starts, stops
        )

    def _record_by_record(
        self, line: int, texts: list[str], ending: int | None
    ) -> tuple[CsvBatch, int]:
        """The batch, and how many lines it used. The last `ending` lines end the file."""
        texts = [t[1:] if t.rstrip("\r\n") == self._marked_header else t for t in texts]
        records = split_records(texts, self._table.dialect, final=False)
        used, cut = len(texts), None
        if records and records[-1].quoting is Quoting.OPEN:
            if ending is None:
                used = records.pop().start
            elif self._is_cut_in_quotes(texts[records[-1].start :]):
                cut = records.pop()
            else:
                records = split_records(texts, self._table.dialect, final=True)
        records = [p for p in records if p.stop > p.start + 1 or not texts[p.start].isspace()]
        footers = self._footers(records, len(texts) - ending) if ending else []
        del records[len(records) - len(footers) :]
        kept = [record for record in records if self._admit(line + record.start, record, texts)]
        for footer in footers:
            self._set_aside(line, footer, "a footer (--footer-lines)")
        if cut:
            self._set_aside(line, cut, HALF_WRITTEN, broken=True)
        elif ending and kept and not footers and kept[-1].start >= len(texts) - ending:
            self._doubt_last_row(line, kept[-1])
        starts, stops = [record.start for record in kept], [record.stop for record in kept]
        cells = [record.cells for record in kept]
        return self._batch(line, texts, cells, starts, stops), used

    def _footers(self, records: list[CsvRecord], earliest: int) -> list[CsvRecord]:
        if self._file.settings.footer_lines is not None:
            return []
        last = [
            record
            for record in records
            if record.start >= earliest and (filled(record.cells) or not record.cells)
        ]
        count = count_footers(last, self._table.columns)
        return records[records.index(last[-count]) :] if count else []

    def _doubt_last_row(self, line: int, record: CsvRecord) -> None:
        guessing = self._file.settings.footer_lines is None
        if guessing and filled(record.cells) and may_be_total(record.cells, self._table.columns):
            doubt = "this may be a total, but is kept as a row (--footer-lines)."
            self._reporter.remark(line + record.start, doubt)

    def _is_cut_in_quotes(self, texts: list[str]) -> bool:
        """Whether an open record is half-written, rather than a stray quote that took in rows."""
        delimiter = self._table.dialect.delimiter
        rows = [text for text in texts[1:] if text.count(delimiter) >= self._width - 1]
        return not line_end(texts[-1]) and not rows

    def _admit(self, line: int, record: CsvRecord, texts: list[str]) -> bool:
        """Whether the record is a row, whose cells are then fitted to the columns."""
        cells, reporter = record.cells, self._reporter
        text = "".join(texts[record.start : record.stop])
        loose = record.quoting is Quoting.LOOSE
        if record.quoting is Quoting.BROKEN or (loose and len(cells) != self._width):
            for number in range(line, line + record.stop - record.start):
                reporter.broken(number, "a quote is not closed, or not doubled inside a cell")
        elif self._is_half_written(cells, text):
            reporter.skip(line, HALF_WRITTEN, broken=True)
        elif not text.isascii() and _UNDECODED.search(text):
            reporter.undecodable(line)
        elif cells == self._table.repeated_header:
            reporter.skip(line, "the header again")
        elif not any(cells) and '"' not in text:
            reporter.skip(line, "only delimiters")
        elif len(cells) > self._width and used_width(cells) > self._width:
            self._too_wide(line, len(cells))
        else:
            if loose:
                reporter.remark(
                    line, "text follows a closing quote; it is read as csv.reader does."
                )
            if len(cells) < self._width:
                reporter.remark(line, "the last cells are missing; they are read as empty.")
            cells[:] = (cells + self._empty)[: self._width]
            return True
        return False

    def _is_half_written(self, cells: list[str], text: str) -> bool:
        short = len(cells) < self._width and not self._table.ragged
        return not line_end(text) and (short or bool(_UNDECODED.match(text[-1])))

    def _too_wide(self, line: int, count: int) -> None:
        reason = f"{count:,} cells, where the table has {counted(self._width, 'column')}"
        advice = "Quote cells that hold the delimiter, or check --delimiter and --title-lines."
        self._reporter.broken(line, reason, advice)

    def _set_aside(
        self, line: int, record: CsvRecord, reason: str, *, broken: bool = False
    ) -> None:
        for number in range(line + record.start, line + record.stop):
            self._reporter.skip(number, reason, broken=broken)
