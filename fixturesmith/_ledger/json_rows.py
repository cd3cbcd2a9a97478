"""Rows from lines of JSON."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import TYPE_NAMES, Row
from fixturesmith._ledger import json_values
from fixturesmith._ledger.layout import Layout, Reporter
from fixturesmith._ledger.lines import LINE_ENDS, Block, decoded
from fixturesmith._ledger.log import HALF_WRITTEN
from fixturesmith._ledger.records import Record

_MARK = "\ufeff".encode()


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
        text = self._texts[index].decode()
        return Record(self._file, self._numbers[index], self._rows[index], text)


class JsonParser:
    def __init__(self, layout: Layout, reporter: Reporter) -> None:
        self._layout = layout
        self._reporter = reporter
        self._max_depth = layout.settings.max_depth

    def batches(self, blocks: Iterable[Block]) -> Iterator[JsonBatch]:
        for line, lines, _ in blocks:
            yield self.batch(range(line, line + len(lines)), lines)

    def batch(self, numbers: Sequence[int], texts: list[bytes]) -> JsonBatch:
        """The rows among these texts, each of which starts on the line with its number."""
        try:
            rows = list(map(json_values.parse_quickly, texts))
        except (ValueError, RecursionError):
            return self._sifted(numbers, texts)
        whole = b"".join(texts)
        if self._layout.syntax == "json":
            whole = b"\n".join(text.translate(None, b"\r\n") for text in texts)
        if json_values.is_plain(whole, rows, self._max_depth):
            return JsonBatch(self._layout.file, numbers, texts, rows)
        return self._sifted(numbers, texts)

    def _sifted(self, numbers: Sequence[int], texts: list[bytes]) -> JsonBatch:
        kept_numbers, kept_texts, rows = [], [], []
        for number, text in zip(numbers, texts, strict=True):
            # Files joined end to end leave their byte order marks behind.
            text = text.removeprefix(_MARK)
            if text.strip() and (row := self._row(number, text)) is not None:
                kept_numbers.append(number)
                kept_texts.append(text)
                rows.append(row)
        return JsonBatch(self._layout.file, kept_numbers, kept_texts, rows)

    def _row(self, line: int, text: bytes) -> Row | None:
        try:
            row: Row = json_values.parse_quickly(text)
        except (ValueError, RecursionError):
            return self._odd_row(line, text)
        plain = json_values.is_plain(text.translate(None, b"\r\n"), [row], self._max_depth)
        return row if plain else self._odd_row(line, text)

    def _odd_row(self, line: int, text: bytes) -> Row | None:
        try:
            value, remarks = json_values.parse_slowly(text.decode().rstrip("\r\n"))
        except RecursionError:
            raise self.too_deep(line, parsed=False) from None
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

    def too_deep(self, line: int, *, parsed: bool = True) -> Error:
        message = f"the row nests more than {self._max_depth:,} levels deep"
        if parsed:
            message += ". Raise the limit with --max-depth."
        else:
            message = "the row nests deeper than Python can parse, whatever --max-depth allows."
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
