"""Rows from lines of JSON."""

import json
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import TYPE_NAMES, Row, nests_deeper
from fixturesmith._ledger.files.lines import LINE_ENDS, Block, decoded
from fixturesmith._ledger.files.text_file import TextFile
from fixturesmith._ledger.json import values
from fixturesmith._ledger.log import HALF_WRITTEN, Reporter
from fixturesmith._ledger.records import Record

# Files joined end to end leave their byte order marks at the start of a line.
_MARK = "\ufeff".encode()


class JsonBatch:
    """Texts that are parsed once their rows are asked for. Those that hold no row then go."""

    def __init__(
        self, parser: "JsonParser", file: int, numbers: Sequence[int], texts: list[bytes]
    ) -> None:
        self.file = file
        self._parser = parser
        self._numbers = numbers
        self._texts = texts
        # One for each text, once it is known which are rows; None if it is not parsed yet.
        self._rows: list[Row | None] | None = None
        # Set while the search for repeated keys is still due.
        self._counts: values.TextCounts | None = None
        self._strings: int | None = None

    @property
    def size(self) -> int:
        return len(self._parsed())

    @property
    def lines(self) -> Sequence[int]:
        self._parsed()
        return self._numbers

    def rows(self) -> list[Row]:
        pairs = zip(self._parsed(), self._texts, strict=True)
        return [values.parse_exactly(text) if row is None else row for row, text in pairs]

    def _parsed(self) -> list[Row | None]:
        if self._rows is None:
            counts = self._parser.counts(self._texts)
            if rows := self._parser.quick_rows(self._texts, counts):
                self._rows, self._counts = list(rows), counts
            else:
                self._rows = list(self.rows_left_by(_scan_nothing))
        return self._rows

    def rows_left_by(self, scan: Callable[[list[bytes], int], int]) -> Iterator[Row]:
        """In place of `rows`, for a caller that needs no parser for ordinary texts.

        `scan(texts, start)` deals with as many in a run as it can, and returns where it stopped.
        It vouches that each is a sound row within the limits, and repeats no key.
        """
        if self._rows is not None:
            yield from self.rows()
            return
        texts, at = self._texts, 0
        rows: list[Row | None] = [None] * len(texts)
        self._rows = rows
        while (at := scan(texts, at)) < len(texts):
            if (row := self._parser.row(self._numbers[at], texts[at])) is None:
                self._numbers = [*self._numbers[:at], *self._numbers[at + 1 :]]
                del texts[at], rows[at]
            else:
                rows[at] = row
                yield row
                at += 1

    def take_as_sound(self) -> None:
        """Spare the parsing of texts that an earlier pass found to be rows or blank."""
        # Each starts with a brace if the first and the last in the alphabet do.
        if self._rows is None and min(self._texts)[:1] == max(self._texts)[:1] == b"{":
            self._rows = [None] * len(self._texts)

    def sound_rows(self, parse: Callable[[bytes], Row]) -> list[Row]:
        """As `rows`, with another parser and no checks, for texts that an earlier pass took."""
        self.take_as_sound()
        try:
            return list(map(parse, self._texts))
        except (ValueError, RecursionError):
            return self.rows()

    def note_strings(self, count: int) -> None:
        """How many keys and string values `rows` hold. It shortens the search for repeated keys."""
        self._strings = count

    def grid(self) -> None:
        return None

    def record(self, index: int) -> Record:
        row, line, text = self._parsed()[index], self._numbers[index], self._texts[index]
        if row is None:
            row = values.parse_exactly(text)
        return Record(self.file, line, row, text.removeprefix(_MARK).decode())

    def finish(self) -> None:
        """Report whatever is still unreported about these texts."""
        self._parsed()
        # A repeated key changes no row, so the search for one could wait for `note_strings`.
        if self._counts and not self._counts.has_every_key(self.rows(), self._strings):
            deque(map(self._parser.row, self._numbers, self._texts), maxlen=0)


class JsonParser:
    """Parses texts that should each hold one row: whole lines, or else values of any length."""

    def __init__(self, file: TextFile, reporter: Reporter, *, by_line: bool) -> None:
        self._file = file
        self._by_line = by_line
        self._reporter = reporter
        self._max_depth = min(file.settings.max_depth, values.MAX_DEPTH)

    def batches(self, blocks: Iterable[Block]) -> Iterator[JsonBatch]:
        for line, lines, _ in blocks:
            yield from self.batch(range(line, line + len(lines)), lines)

    def batch(self, numbers: Sequence[int], texts: list[bytes]) -> Iterator[JsonBatch]:
        """The batch of these texts, each starting on the line with its number, if any is a row."""
        batch = JsonBatch(self, self._file.index, numbers, texts)
        if (texts and _is_object(texts[0])) or batch.size:
            yield batch
        batch.finish()

    def counts(self, texts: list[bytes]) -> values.TextCounts:
        if not self._by_line:
            texts = [text.translate(None, b"\r\n") + b"\n" for text in texts]
        return values.TextCounts(texts)

    def quick_rows(self, texts: list[bytes], counts: values.TextCounts) -> list[Row] | None:
        """The rows, if every text is an ordinary one. No Python code runs for each."""
        try:
            rows = list(map(values.parse_quickly, texts))
        except (ValueError, RecursionError):
            return None
        return rows if counts.is_shallow(rows, self._max_depth) else None

    def row(self, line: int, text: bytes) -> Row | None:
        text = text.removeprefix(_MARK)
        if not text.strip():
            return None
        counts = self.counts([text])
        rows = self.quick_rows([text], counts)
        return rows[0] if rows and counts.has_every_key(rows) else self._odd_row(line, text)

    def _odd_row(self, line: int, text: bytes) -> Row | None:
        try:
            value, remarks = values.parse_slowly(text.decode().rstrip("\r\n"))
        except RecursionError:
            raise too_deep(self._file, line) from None
        except ValueError as error:
            self._set_aside(line, text, error)
            return None
        if not isinstance(value, dict):
            reason = f"a JSON {TYPE_NAMES[type(value)]}, where a row is an object"
            self._reporter.broken(line, reason)
            return None
        if nests_deeper([value], self._max_depth):
            raise too_deep(self._file, line)
        for remark in remarks:
            self._reporter.remark(line, remark)
        return value

    def _set_aside(self, line: int, text: bytes, error: ValueError) -> None:
        if self._by_line and _is_half_written(text):
            self._reporter.skip(line, HALF_WRITTEN, broken=True)
        elif isinstance(error, UnicodeDecodeError):
            self._reporter.undecodable(line)
        else:
            self._reporter.broken(line, values.describe(error), _advice(line, text))


def too_deep(file: TextFile, line: int) -> Error:
    message = (
        f"the row nests more than {min(file.settings.max_depth, values.MAX_DEPTH)} levels deep. "
        f"--max-depth raises the limit as far as {values.MAX_DEPTH}."
    )
    return file.error("too-deep", line, message)


def _scan_nothing(texts: list[bytes], start: int) -> int:
    return start


def _is_object(text: bytes) -> bool:
    try:
        values.parse_quickly(text)
    except (ValueError, RecursionError):
        return False
    return True


def _is_half_written(text: bytes) -> bool:
    if text.endswith(LINE_ENDS) or not text.lstrip().startswith(b"{"):
        return False
    try:
        # A wide encoding may be cut within any character, not only within a string.
        json.loads(re.sub("[\udc80-\udcff]{1,3}$", "", decoded(text)))
    except (ValueError, RecursionError) as error:
        return isinstance(error, json.JSONDecodeError) and values.is_cut_short(error)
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
