"""A file's text, with locations and edits in it. It is written back byte for byte."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

LINE_END = re.compile(r"\r\n|\r|\n")


class Location(NamedTuple):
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
class SourceText:
    """A file's text. Bytes that don't fit the encoding are carried along as lone surrogates."""

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""

    def encode(self) -> bytes:
        return self.mark + self.text.encode(self.encoding, "surrogateescape")

    @property
    def can_encode(self) -> bool:
        try:
            self.encode()
        except UnicodeError:
            return False
        return True

    def edited(self, edits: Sequence[Edit]) -> "SourceText":
        """The edits are in order, and don't overlap."""
        pieces, done = [], 0
        for start, end, new in edits:
            pieces += [self.text[done:start], new]
            done = end
        return SourceText("".join(pieces) + self.text[done:], self.encoding, self.mark)

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(end.end() for end in LINE_END.finditer(self.text))]

    @cached_property
    def line_end(self) -> str:
        first = LINE_END.search(self.text)
        return first[0] if first else "\n"

    def line_at(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def location(self, start: int, end: int) -> Location:
        return Location(self.line_at(start), self.line_at(end), start)

    def offset_of(self, line: int, byte_column: int) -> int:
        """The offset of a position as `ast` gives it, in bytes of UTF-8."""
        start = self.line_starts[line - 1]
        before = self.text[start : start + byte_column].encode()[:byte_column]
        return start + len(before.decode(errors="ignore"))


def skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    """The offset after what the pattern matches at `at`."""
    match = pattern.match(text, at)
    return match.end() if match else at
