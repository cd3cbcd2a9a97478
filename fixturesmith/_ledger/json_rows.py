"""Rows from lines of JSON."""

import json
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import TYPE_NAMES, Row
from fixturesmith._ledger import json_values
from fixturesmith._ledger.layout import Layout, Reporter
from fixturesmith._ledger.lines import LINE_ENDS, Block, decoded
from fixturesmith._ledger.log import HALF_WRITTEN
from fixturesmith._ledger.records import Record

# Files joined end to end leave their byte order marks at the start of a line.
_MARK = "\ufeff".encode()
# So few rows are parsed, used and freed within the processor's cache, and an odd line
# slows only its own batch.
JSON_BATCH_ROWS = 64


class JsonBatch:
    def __init__(
        self, file: int, numbers: Sequence[int], texts: list[bytes], rows: list[Row]
    ) -> None:
        self.file = file
        self.lines = numbers
        self._texts = texts
        self._rows = rows
        self.size = len(rows)
        # Whoever walks the rows may say how many keys and string values they hold.
        self.strings: int | None = None

    def rows(self) -> list[Row]:
        return self._rows

    def grid(self) -> None:
        return None

    def record(self, index: int) -> Record:
        text = self._texts[index].removeprefix(_MARK).decode()
        return Record(self.file, self.lines[index], self._rows[index], text)


class JsonParser:
    def __init__(self, layout: Layout, reporter: Reporter) -> None:
        self._layout = layout
        self._reporter = reporter
        self._max_depth = min(layout.settings.max_depth, json_values.DEEPEST)

    def batches(self, blocks: Iterable[Block]) -> Iterator[JsonBatch]:
        for line, lines, _ in blocks:
            numbers = range(line, line + len(lines))
            for start in range(0, len(lines), JSON_BATCH_ROWS):
                run = slice(start, start + JSON_BATCH_ROWS)
                yield from self.batch(numbers[run], lines[run])

    def batch(self, numbers: Sequence[int], texts: list[bytes]) -> Iterator[JsonBatch]:
        """One batch: the rows among these texts, each starting on the line with its number."""
        outline = self._outline(texts)
        if rows := self._quick_rows(texts, outline):
            batch = JsonBatch(self._layout.file, numbers, texts, rows)
            yield batch
            # A repeated key changes no row, so the search for one can wait for the count.
            if not outline.has_every_key(rows, batch.strings):
                deque(map(self._row, numbers, texts), maxlen=0)
        else:
            found = list(map(self._row, numbers, texts))
            kept = [row is not None for row in found]
            numbers, texts = list(compress(numbers, kept)), list(compress(texts, kept))
            rows = [row for row in found if row is not None]
            yield JsonBatch(self._layout.file, numbers, texts, rows)

    def _outline(self, texts: list[bytes]) -> json_values.Outline:
        if self._layout.syntax == "json":
            texts = [text.translate(None, b"\r\n") + b"\n" for text in texts]
        return json_values.Outline(texts)

    def _quick_rows(self, texts: list[bytes], outline: json_values.Outline) -> list[Row] | None:
        """The rows, if every text is an ordinary one. No Python code runs for each."""
        try:
            rows = list(map(json_values.parse_quickly, texts))
        except (ValueError, RecursionError):
            return None
        return rows if outline.is_shallow(rows, self._max_depth) else None

    def _row(self, line: int, text: bytes) -> Row | None:
        text = text.removeprefix(_MARK)
        if not text.strip():
            return None
        outline = self._outline([text])
        rows = self._quick_rows([text], outline)
        return rows[0] if rows and outline.has_every_key(rows) else self._odd_row(line, text)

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
