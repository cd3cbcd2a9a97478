"""The scanner for a line of CSV: counts its cells straight from the text, or gives up."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .counters import FieldCounter
from .scanner import ByteScanner
from .text import Unfamiliar, end_of_plain, is_at

if TYPE_CHECKING:
    from mypy_extensions import i64


class CellScanner:
    def __init__(
        self, scanner: ByteScanner, root: FieldCounter, names: list[str], delimiter: str, mark: str
    ) -> None:
        """A line whose first cell is `mark` may be the header again, and is left to the parser."""
        self.scanner = scanner
        self.root = root
        self.counters: list[FieldCounter | None] = [root.children.get(name) for name in names]
        self.delimiter: i64 = ord(delimiter)
        self.mark = mark
        self.encoded_mark = mark.encode()
        # Of the cell that was read last. It is decoded unless it is plain ASCII.
        self.start: i64 = 0
        self.stop: i64 = 0
        self.string: str | None = None

    def count(self, line: bytes) -> Any:
        """Count one row and return its feature bits, or count nothing and return None."""
        self.scanner.begin()
        try:
            bits = self.read_row(line)
        except (ValueError, IndexError):
            self.scanner.undo()
            return None
        self.scanner.commit()
        return bits

    def read_row(self, line: bytes) -> Any:
        self.scanner.note(self.root.objects)
        bits = self.root.filled_bits
        at: i64 = -1
        for counter in self.counters:
            is_first = at < 0
            if not is_first and line[at] != self.delimiter:
                raise Unfamiliar
            at = self.read_cell(line, at + 1)
            if is_first and self.is_mark(line):
                raise Unfamiliar
            if self.start == self.stop or (self.string is not None and self.string.isspace()):
                continue
            if counter is None:
                raise Unfamiliar
            self.scanner.note_string(counter, line, self.start, self.stop, self.string)
            bits = counter.join(bits, self.scanner.bits)
        if not is_line_end(line[at]) or bits is self.root.filled_bits:
            raise Unfamiliar
        return bits

    def read_cell(self, line: bytes, at: i64) -> i64:
        """Return where the cell ends, which is past its closing quote if it has one."""
        is_quoted = line[at] == ord('"')
        start = stop = at + 1 if is_quoted else at
        is_plain = line[start] != ord(" ")
        end: i64 = ord('"') if is_quoted else self.delimiter
        while True:
            stop = end_of_plain(line, stop, end)
            byte: i64 = line[stop]
            if byte == end:
                if not is_quoted or line[stop + 1] != end:
                    break
                is_plain = False
                stop += 1
            elif byte != ord('"'):
                if is_line_end(byte) and not is_quoted:
                    break
                is_plain = False
            stop += 1
        self.start, self.stop = start, stop
        self.string = None if is_plain else decoded(line[start:stop], is_quoted)
        return stop + 1 if is_quoted else stop

    def is_mark(self, line: bytes) -> bool:
        if self.string is not None:
            return self.string == self.mark or self.string.startswith("\ufeff")
        size: i64 = len(self.encoded_mark)
        return self.stop - self.start == size and is_at(line, self.start, self.encoded_mark)


def decoded(cell: bytes, is_quoted: bool) -> str:
    return cell.decode().replace('""', '"') if is_quoted else cell.decode()


def is_line_end(byte: i64) -> bool:
    return byte == ord("\n") or byte == ord("\r")
