"""Rows from lines of CSV."""

import csv
import re
from collections.abc import Iterable, Iterator

from fixturesmith._core.words import counted
from fixturesmith._ledger.csv.batches import CsvBatch, CsvLines, Orders
from fixturesmith._ledger.csv.cells import filled, reach
from fixturesmith._ledger.csv.footer import count_footers, may_be_total
from fixturesmith._ledger.csv.syntax import Piece, Quoting, split_records
from fixturesmith._ledger.csv.table import table_of
from fixturesmith._ledger.files.lines import Block, decoded, line_end, too_long
from fixturesmith._ledger.layout import Layout, Reporter
from fixturesmith._ledger.log import HALF_WRITTEN

_UNDECODED = re.compile("[\udc80-\udcff]")


class CutInsideRecord(Exception):
    """A part of a file ends within a quoted cell, so the file can't be split there."""


class _OpenRecord:
    """The lines of a record whose quoted cell goes on past the end of a block."""

    def __init__(self, layout: Layout, line: int, lines: list[bytes]) -> None:
        self.line = line
        self.lines = lines
        self._layout = layout
        self._limit = layout.settings.max_line_mb << 20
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
            raise too_long(self._layout.snapshot.label, self.line, self._limit >> 20, what)


class CsvParser:
    def __init__(self, layout: Layout, reporter: Reporter) -> None:
        self._layout = layout
        self._reporter = reporter
        self._table = table_of(layout)
        self._width = len(self._table.names)
        self._empty = [""] * self._width
        self._orders = Orders()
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
            elif self._orders.wants_lines and self._is_simple and lines and not last:
                offered = CsvLines(self._layout.file, self._table, self._orders, line, lines)
                yield offered
                if not offered.returned:
                    continue
                line, lines = line + len(lines) - offered.returned, lines[-offered.returned :]
            if last or not (batch := self._plain(line, lines)):
                ending = len(block.lines) if last else None
                batch, used = self._sifted(line, list(map(decoded, lines)), ending)
                if used < len(lines):
                    held = _OpenRecord(self._layout, line + used, lines[used:])
            if batch.size:
                yield batch
        if held:
            raise CutInsideRecord

    def _plain(self, line: int, lines: list[bytes]) -> CsvBatch | None:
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
            self._layout.file, self._table, self._orders, lines, cells, texts, starts, stops
        )

    def _sifted(self, line: int, texts: list[str], ending: int | None) -> tuple[CsvBatch, int]:
        """The batch, and how many lines it used. The last `ending` lines end the file."""
        # Files joined end to end leave a byte order mark before each header.
        first_line = "\ufeff" + "".join(self._layout.header_lines[:1]).rstrip("\r\n")
        texts = [text[1:] if text.rstrip("\r\n") == first_line else text for text in texts]
        pieces = split_records(texts, self._table.dialect, final=False)
        used, cut = len(texts), None
        if pieces and pieces[-1].quoting is Quoting.OPEN:
            if ending is None:
                used = pieces.pop().start
            elif self._is_cut_in_quotes(texts[pieces[-1].start :]):
                cut = pieces.pop()
            else:
                pieces = split_records(texts, self._table.dialect, final=True)
        pieces = [p for p in pieces if p.stop > p.start + 1 or not texts[p.start].isspace()]
        footers = self._footers(pieces, len(texts) - ending) if ending else []
        del pieces[len(pieces) - len(footers) :]
        kept = [piece for piece in pieces if self._admit(line + piece.start, piece, texts)]
        for footer in footers:
            self._set_aside(line, footer, "a footer (--footer-lines)")
        if cut:
            self._set_aside(line, cut, HALF_WRITTEN, broken=True)
        elif ending and kept and not footers and kept[-1].start >= len(texts) - ending:
            self._doubt_last_row(line, kept[-1])
        starts, stops = [piece.start for piece in kept], [piece.stop for piece in kept]
        cells = [piece.cells for piece in kept]
        return self._batch(line, texts, cells, starts, stops), used

    def _footers(self, pieces: list[Piece], earliest: int) -> list[Piece]:
        if self._layout.settings.footer_lines is not None:
            return []
        last = [
            piece
            for piece in pieces
            if piece.start >= earliest and (filled(piece.cells) or not piece.cells)
        ]
        count = count_footers(last, self._table.columns)
        return pieces[pieces.index(last[-count]) :] if count else []

    def _doubt_last_row(self, line: int, piece: Piece) -> None:
        guessing = self._layout.settings.footer_lines is None
        if guessing and filled(piece.cells) and may_be_total(piece.cells, self._table.columns):
            doubt = "this may be a total, but is kept as a row (--footer-lines)."
            self._reporter.remark(line + piece.start, doubt)

    def _is_cut_in_quotes(self, texts: list[str]) -> bool:
        """Whether an open record is half-written, rather than a stray quote that took in rows."""
        delimiter = self._table.dialect.delimiter
        rows = [text for text in texts[1:] if text.count(delimiter) >= self._width - 1]
        return not line_end(texts[-1]) and not rows

    def _admit(self, line: int, piece: Piece, texts: list[str]) -> bool:
        """Whether the record is a row, whose cells are then fitted to the columns."""
        cells, reporter = piece.cells, self._reporter
        text = "".join(texts[piece.start : piece.stop])
        loose = piece.quoting is Quoting.LOOSE
        if piece.quoting is Quoting.BROKEN or (loose and len(cells) != self._width):
            for number in range(line, line + piece.stop - piece.start):
                reporter.broken(number, "a quote is not closed, or not doubled inside a cell")
        elif self._is_half_written(cells, text):
            reporter.skip(line, HALF_WRITTEN, broken=True)
        elif not text.isascii() and _UNDECODED.search(text):
            reporter.undecodable(line)
        elif cells == self._table.repeated_header:
            reporter.skip(line, "the header again")
        elif not any(cells) and '"' not in text:
            reporter.skip(line, "only delimiters")
        elif len(cells) > self._width and reach(cells) > self._width:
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

    def _set_aside(self, line: int, piece: Piece, reason: str, *, broken: bool = False) -> None:
        for number in range(line + piece.start, line + piece.stop):
            self._reporter.skip(number, reason, broken=broken)
