"""A fixture file's text, with places and edits in it. It is written back byte for byte."""

import codecs
import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

LINE_END = re.compile(r"\r\n|\r|\n")
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_DECLARED = re.compile(rb"(?:[^\r\n]*\r?\n)??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)")


class Place(NamedTuple):
    """The first and last line of something, and the offset at which it starts."""

    first: int
    last: int
    offset: int = 0


class Edit(NamedTuple):
    """Replace `text[start:end]` with `new`."""

    start: int
    end: int
    new: str


@dataclass(frozen=True, eq=False)
class Source:
    text: str
    encoding: str = "utf-8"
    mark: bytes = b""

    @classmethod
    def decode(cls, content: bytes, encoding: str | None = None) -> "Source":
        """Bytes that don't fit the encoding are carried along as lone surrogates."""
        for mark, marked in _BYTE_ORDER_MARKS.items():
            if content.startswith(mark):
                return cls(content[len(mark) :].decode(marked, "surrogateescape"), marked, mark)
        declared = _DECLARED.match(content[:300])
        encoding = encoding or (declared[1].decode() if declared else "utf-8")
        return cls(content.decode(encoding, "surrogateescape"), encoding)

    def encode(self) -> bytes:
        return self.mark + self.text.encode(self.encoding, "surrogateescape")

    @property
    def can_encode(self) -> bool:
        try:
            self.encode()
        except UnicodeError:
            return False
        return True

    def edited(self, edits: Sequence[Edit]) -> "Source":
        """The edits are in order, and don't overlap."""
        pieces, done = [], 0
        for start, end, new in edits:
            pieces += [self.text[done:start], new]
            done = end
        return Source("".join(pieces) + self.text[done:], self.encoding, self.mark)

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(end.end() for end in LINE_END.finditer(self.text))]

    @cached_property
    def line_end(self) -> str:
        first = LINE_END.search(self.text)
        return first[0] if first else "\n"

    def line_at(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def place(self, start: int, end: int) -> Place:
        return Place(self.line_at(start), self.line_at(end), start)

    def offset_of(self, line: int, byte_column: int) -> int:
        """The offset of a position as `ast` gives it, in bytes of UTF-8."""
        start = self.line_starts[line - 1]
        before = self.text[start : start + byte_column].encode()[:byte_column]
        return start + len(before.decode())


def skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    """The offset after what the pattern matches at `at`."""
    match = pattern.match(text, at)
    return match.end() if match else at
