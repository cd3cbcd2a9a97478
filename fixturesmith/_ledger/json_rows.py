"""Rows from lines of JSON."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import cast

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import TYPE_NAMES, Row
from fixturesmith._ledger import json_values
from fixturesmith._ledger.layout import Layout, Reporter
from fixturesmith._ledger.lines import LINE_ENDS, Block, decoded
from fixturesmith._ledger.log import HALF_WRITTEN
from fixturesmith._ledger.records import Record

# Files joined end to end leave their byte order marks at the start of a line.
_MARK = "\ufeff".encode()
# So few rows are checked while still in the processor's cache, and an odd line slows only them.
_RUN = 100


class JsonBatch:
    def __init__(
        self, file: int, numbers: Sequence[int], texts: list[bytes], rows: list[Row]
    ) -> None:
        self._file = file
        self._numbers = numbers
        self._texts = texts
        self._rows = rows
        self.size = len(rows)

    def rows(self) -> list[Row]:
        return self._rows

    def columns(self) -> None:
        return None

    def record(self, index: int) -> Record:
        text = self._texts[index].removeprefix(_MARK).decode()
        return Record(self._file, self._numbers[index], self._rows[index], text)


class JsonParser:
    def __init__(self, layout: Layout, reporter: Reporter) -> None:
        self._layout = layout
        self._reporter = reporter
        self._max_depth = min(layout.settings.max_depth, json_values.DEEPEST)

    def batches(self, blocks: Iterable[Block]) -> Iterator[JsonBatch]:
        for line, lines, _ in blocks:
            yield self.batch(range(line, line + len(lines)), lines)

    def batch(self, numbers: Sequence[int], texts: list[bytes]) -> JsonBatch:
        """The rows among these texts, each of which starts on the line with its number."""
        rows: list[Row | None] = []
        for start in range(0, len(texts), _RUN):
            run = slice(start, start + _RUN)
            rows += self._plain_rows(texts[run]) or map(self._row, numbers[run], texts[run])
        if None in rows:
            kept = [row is not None for row in rows]
            numbers, texts = list(compress(numbers, kept)), list(compress(texts, kept))
            rows = list(compress(rows, kept))
        return JsonBatch(self._layout.file, numbers, texts, cast("list[Row]", rows))

    def _plain_rows(self, texts: list[bytes]) -> list[Row] | None:
        """The rows, if every text is an ordinary one. No Python code runs for each."""
        try:
            rows = list(map(json_values.parse_quickly, texts))
        except (ValueError, RecursionError):
            return None
        if self._layout.syntax == "json":
            texts = [text.translate(None, b"\r\n") + b"\n" for text in texts]
        return rows if json_values.is_plain(b"".join(texts), rows, self._max_depth) else None

    def _row(self, line: int, text: bytes) -> Row | None:
        text = text.removeprefix(_MARK)
        if not text.strip():
            return None
        plain = self._plain_rows([text])
        return plain[0] if plain else self._odd_row(line, text)

    def _odd_row(self, line: int, text: bytes) -> Row | None:
        try:
            value, remarks = json_values.parse_slowly(text.decode().rstrip("\r\n"))
        except RecursionError:
            raise self.too_deep(line) from None
        except ValueError as error:
            self._set_aside(line, text, error)
            return None
        if not isinstance(value, dict):
            reason = f"a JSON {TYPE_NAMES[type(value)]}, where a row is an object"
            self._reporter.broken(line, reason)
            return None
        if json_values.nests_deeper([value], self._max_depth):
            raise self.too_deep(line)
        for remark in remarks:
            self._reporter.remark(line, remark)
        return value

    def _set_aside(self, line: int, text: bytes, error: ValueError) -> None:
        if self._layout.syntax == "jsonl" and _is_half_written(text):
            self._reporter.skip(line, HALF_WRITTEN, broken=True)
        elif isinstance(error, UnicodeDecodeError):
            self._reporter.undecodable(line)
        else:
            self._reporter.broken(line, json_values.describe(error), _advice(line, text))

    def too_deep(self, line: int) -> Error:
        message = (
            f"the row nests more than {self._max_depth} levels deep. "
            f"--max-depth raises the limit as far as {json_values.DEEPEST}."
        )
        return self._reporter.error("too-deep", line, message)


def _is_half_written(text: bytes) -> bool:
    if text.endswith(LINE_ENDS) or not text.lstrip().startswith(b"{"):
        return False
    try:
        # A wide encoding may be cut within any character, not only within a string.
        json.loads(re.sub("[\udc80-\udcff]{1,3}$", "", decoded(text)))
    except (ValueError, RecursionError) as error:
        return isinstance(error, json.JSONDecodeError) and json_values.is_cut_short(error)
    return False


def _advice(line: int, text: bytes) -> str:
    text = text.strip()
    if text.startswith((b"#", b"//", b"```")):
        return "JSONL has no comments or code fences."
    if text.startswith(b"{'"):
        return "It looks like a Python dict; write rows with json.dumps."
    if text.startswith(b"{"):
        return "JSONL has no comma after a row." if text.endswith(b"},") else ""
    if b'{"' in text and text.endswith(b"}"):
        return "Text stands before the object; cut it off and pipe the rest in as `-`."
    return "If the file is CSV, use --input-format csv." if line == 1 else ""
