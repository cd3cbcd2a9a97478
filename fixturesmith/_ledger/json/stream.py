"""Steps through JSON that is not one row to a line, without holding the file."""

import codecs
import json
import re
from collections.abc import Iterator

from fixturesmith._core.errors import Error
from fixturesmith._ledger.files.lines import too_long
from fixturesmith._ledger.files.snapshot import OnBytes
from fixturesmith._ledger.files.text_file import TextFile
from fixturesmith._ledger.json.parser import too_deep
from fixturesmith._ledger.json.values import describe, is_cut_short

_SPACE = re.compile("[ \t\r\n\ufeff]*")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)?")
# Only finds where a value ends, so numbers stay text.
_scan = json.JSONDecoder(parse_int=str, parse_float=str).raw_decode


class CutShort(Exception):
    """The file ends within a value."""


class JsonStream:
    """A position in a file, under its --title-lines. It only moves forward."""

    def __init__(self, file: TextFile, on_bytes: OnBytes = None) -> None:
        self.line = 1
        self._file = file
        self._chunks = codecs.iterdecode(file.text(on_bytes=on_bytes), "utf-8", "surrogateescape")
        self._text = ""
        self._at = 0
        self._read_more()
        for _ in range(file.settings.title_lines or 0):
            self._take(_LINE)

    def items(self, closing: str = "]") -> Iterator[None]:
        """Stops before each item of the array that starts here, for the caller to read it."""
        self._at += 1
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self._expect(",", f"',' or '{closing}'")
        self._at += 1

    def keys(self) -> Iterator[str]:
        """Stops before each value of the object that starts here, and gives its key."""
        for _ in self.items("}"):
            key = self.value()
            if not key.startswith('"'):
                raise self._broken(self.line, "not valid JSON (expecting a key)")
            self._expect(":", "':'")
            yield json.loads(key)

    def skip(self) -> None:
        """Pass the next value. An array may be longer than a row can be."""
        if self.peek() == "[":
            for _ in self.items():
                self.value()
        else:
            self.value()

    def _expect(self, mark: str, wanted: str) -> None:
        found = self.peek()
        if not found:
            raise CutShort
        if found != mark:
            raise self._broken(self.line, f"not valid JSON (expecting {wanted})")
        self._at += 1

    def value(self) -> str:
        """The text of the next value."""
        self.peek()
        max_mb = self._file.settings.max_line_mb
        while True:
            end = self._end_of_value()
            if (end or len(self._text)) - self._at > max_mb << 20:
                raise too_long(self._file.snapshot.label, self.line, max_mb, "the row is")
            # A number may go on in the next chunk.
            is_whole = end is not None and end + 2 < len(self._text)
            if is_whole or not self._read_more():
                if end is None:
                    raise CutShort
                return self._advance(end)

    def _end_of_value(self) -> int | None:
        try:
            return _scan(self._text, self._at)[1]
        except RecursionError:
            raise too_deep(self._file, self.line) from None
        except json.JSONDecodeError as error:
            if is_cut_short(error):
                return None
            self._advance(error.pos)
            raise self._broken(self.line, re.sub(r" at column \d+", "", describe(error))) from None

    def peek(self) -> str:
        """The next character that is not white space, or nothing at the end."""
        self._take(_SPACE)
        while self._at == len(self._text) and self._read_more():
            self._take(_SPACE)
        return self._text[self._at : self._at + 1]

    def _take(self, pattern: re.Pattern[str]) -> None:
        if (match := pattern.match(self._text, self._at)) and match[0]:
            self._advance(match.end())

    def _advance(self, end: int) -> str:
        text = self._text[self._at : end]
        self.line += text.count("\r" if self._file.newline == "\r" else "\n")
        self._at = end
        return text

    def _read_more(self) -> bool:
        """At least doubles the unread text, so that a long row is scanned only a few times."""
        pieces = [self._text[self._at :]]
        wanted = len(pieces[0])
        for chunk in self._chunks:
            pieces.append(chunk)
            wanted -= len(chunk)
            if wanted <= 0:
                break
        if len(pieces) == 1:
            return False
        self._text, self._at = "".join(pieces), 0
        return True

    def _broken(self, line: int, reason: str) -> Error:
        advice = "Fix the file: --skip-bad needs one row on each line."
        return self._file.error("broken-line", line, f"{reason}. {advice}")
