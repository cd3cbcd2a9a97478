"""Rows from a JSON array, or from objects of several lines each, without holding the file."""

import codecs
import json
import re
from collections.abc import Iterator

from fixturesmith._core.errors import Error
from fixturesmith._ledger.files.lines import BATCH_ROWS, too_long
from fixturesmith._ledger.files.snapshot import CHUNK
from fixturesmith._ledger.json.rows import JsonBatch, JsonParser
from fixturesmith._ledger.json.values import describe, is_cut_short
from fixturesmith._ledger.layout import Layout, Reporter

_SPACE = re.compile("[ \t\r\n\ufeff]*")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)?")
# Only finds where a value ends, so numbers stay text.
_scan = json.JSONDecoder(parse_int=str, parse_float=str).raw_decode


class _CutShort(Exception):
    """The file ends within a value or an array."""


class JsonStream:
    def __init__(self, layout: Layout, reporter: Reporter, text: Iterator[bytes]) -> None:
        self._layout = layout
        self._reporter = reporter
        self._parser = JsonParser(layout, reporter)
        self._chunks = codecs.iterdecode(text, "utf-8", "surrogateescape")
        self._text = ""
        self._at = 0
        self._line = 1

    def batches(self) -> Iterator[JsonBatch]:
        numbers: list[int] = []
        texts: list[bytes] = []
        size = 0
        cut_short = False
        try:
            for line, text in self._values():
                numbers.append(line)
                texts.append(text.encode("utf-8", "surrogateescape"))
                size += len(text)
                if len(texts) == BATCH_ROWS or size > CHUNK:
                    yield from self._parser.batch(numbers, texts)
                    numbers, texts, size = [], [], 0
        except _CutShort:
            cut_short = True
        yield from self._parser.batch(numbers, texts)
        if cut_short:
            self._reporter.skip(self._line, "the end of the file is half-written", broken=True)

    def _values(self) -> Iterator[tuple[int, str]]:
        self._read_more()
        for _ in self._layout.titles:
            self._take(_LINE)
        while first := self._peek():
            if first == "[":
                yield from self._items()
            else:
                yield self._line, self._value()

    def _items(self) -> Iterator[tuple[int, str]]:
        self._at += 1
        while self._peek() != "]":
            yield self._line, self._value()
            after = self._peek()
            if after == ",":
                self._at += 1
            elif after not in ("]", ""):
                raise self._broken(self._line, "not valid JSON (expecting ',' or ']')")
        self._at += 1

    def _value(self) -> str:
        max_mb = self._layout.settings.max_line_mb
        while True:
            end = self._end_of_value()
            if (end or len(self._text)) - self._at > max_mb << 20:
                raise too_long(self._layout.snapshot.label, self._line, max_mb, "the row is")
            # A number may go on in the next chunk.
            settled = end is not None and end + 2 < len(self._text)
            if settled or not self._read_more():
                if end is None:
                    raise _CutShort
                return self._advance(end)

    def _end_of_value(self) -> int | None:
        try:
            return _scan(self._text, self._at)[1]
        except RecursionError:
            raise self._parser.too_deep(self._line) from None
        except json.JSONDecodeError as error:
            if is_cut_short(error):
                return None
            self._advance(error.pos)
            raise self._broken(self._line, re.sub(r" at column \d+", "", describe(error))) from None

    def _peek(self) -> str:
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
        self._line += text.count("\r" if self._layout.newline == "\r" else "\n")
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
        advice = "Mend the file: --skip-bad needs one row on each line."
        return self._reporter.error("broken-line", line, f"{reason}. {advice}")
