"""A fixture's bytes in the form of its source, or with chosen departures from it."""

import json
import re
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from enum import Enum
from functools import cached_property

from fixturesmith._core.rows import Row, dump_like
from fixturesmith._ledger.csv.dialect import SEP_LINE
from fixturesmith._ledger.csv.syntax import Dialect
from fixturesmith._ledger.csv.table import table_of
from fixturesmith._ledger.csv.writing import as_cells, quotes_all, rewrite_record, write_record
from fixturesmith._ledger.files.encodings import Encoding
from fixturesmith._ledger.files.lines import decoded, line_end, with_ending
from fixturesmith._ledger.json.values import REPEATED_KEY, parse_slowly
from fixturesmith._ledger.layout import Layout
from fixturesmith._ledger.ledger import FileLedger
from fixturesmith._ledger.records import Record
from fixturesmith._ledger.spans import ending_lines, footer_start

Pair = tuple[Record | None, Row]
# Code pages that have two spellings for some characters, so that text alone can't give the bytes.
_AMBIGUOUS = re.compile(r"cp9(32|50)|big5.*|euc_j.*|shift_jis.*")


class Departure(Enum):
    """From the least to the most likely to upset the user's own parser."""

    PADDED = "its short rows are filled with empty cells"
    UTF8 = "it is in UTF-8"
    NO_TITLES = "it has no title lines"
    HEADER = "it has a header"
    COMMAS = "its delimiter is a comma"


class Drafts:
    def __init__(
        self, ledger: FileLedger, pairs: Sequence[Pair], mask_title: Callable[[str], str]
    ) -> None:
        self.layout = ledger.layouts[0]
        self._layouts = {layout.file: layout for layout in ledger.layouts}
        self._pairs = pairs
        self._titles = [self._masked(title, mask_title) for title in self.layout.titles]
        self._footer = [self._masked(line, mask_title) for line in _given_footer(self.layout)]
        # The rows that reading the fixture has to give.
        self.rows = [row for _, row in pairs]
        if self.layout.table:
            keys = (key for row in self.rows for key in row)
            self._renamed = _renamed_columns(pairs)
            self._names = tuple(dict.fromkeys([*self._now(self.layout.table.all_names), *keys]))
            cells = (as_cells(row, self._names) for row in self.rows)
            self.rows = [dict(zip(self._names, each, strict=True)) for each in cells]

    def encode(self, departures: Collection[Departure] = ()) -> bytes:
        """Raises UnicodeEncodeError if the source's encoding can't hold the text."""
        encoding = Encoding() if Departure.UTF8 in departures else self.layout.encoding
        titles = [] if Departure.NO_TITLES in departures else self._titles
        body = self._csv(departures) if self.layout.table else self._json(encoding)
        texts = [self._ended(text) for text in (*titles, *body, *self._footer)]
        if _AMBIGUOUS.fullmatch(encoding.name):
            return b"".join(self._stored.get(text) or text.encode(encoding.name) for text in texts)
        return encoding.mark + "".join(texts).encode(encoding.name)

    def _now(self, names: Sequence[str]) -> tuple[str, ...]:
        return tuple(self._renamed.get(name, name) for name in names)

    def _ended(self, text: str) -> str:
        return text if line_end(text) else text + self.layout.newline

    def _masked(self, line: str, mask: Callable[[str], str]) -> str:
        if not line.strip(" \t\r\n,;|") or SEP_LINE.fullmatch(line):
            return line
        text = re.sub("[\udc80-\udcff]+", "?", line.rstrip("\r\n"))
        return mask(text) + line_end(line)

    def _json(self, encoding: Encoding) -> Iterator[str]:
        model = next((record.text for record, _ in self._pairs if record), '{"": 0}')
        for record, row in self._pairs:
            if record is None:
                text = dump_like(row, model)
            elif _is_unchanged(record, row):
                text = record.text
                if self._layouts[record.file].syntax == "json":
                    text = _on_one_line(text)
            else:
                text = dump_like(row, record.text) + line_end(record.text)
            yield _escaped(text, encoding.name)

    def _csv(self, departures: Collection[Departure]) -> Iterator[str]:
        table, names = table_of(self.layout), self._names
        dialect = Dialect() if Departure.COMMAS in departures else table.dialect
        header = "".join(self.layout.header_lines)
        if header and (dialect, names) == (table.dialect, self._now(table.names)):
            end = line_end(header)
            text = header.removesuffix(end)
            yield rewrite_record(text, table.names, names, dialect, padded=False) + end
        elif header or Departure.HEADER in departures:
            quoted = bool(header) and quotes_all(header, table.dialect)
            yield write_record(names, dialect, quoted=quoted)
        models = [record.text for record, _ in self._pairs if record] or [header]
        quoted = all(quotes_all(text, table.dialect) for text in models)
        for record, row in self._pairs:
            cells = as_cells(row, names)
            source = table_of(self._layouts[record.file]) if record else None
            if record and source and (source.dialect, self._now(source.names)) == (dialect, names):
                end = line_end(record.text)
                before = as_cells(record.row, source.names)
                padded = Departure.PADDED in departures
                text = record.text.removesuffix(end)
                yield rewrite_record(text, before, cells, dialect, padded=padded) + end
            else:
                yield write_record(cells, dialect, quoted=quoted)

    @cached_property
    def _stored(self) -> dict[str, bytes]:
        """The stored bytes of the source's lines and records, by their text."""
        name = self.layout.encoding.name
        stored = {}
        for layout in self._layouts.values():
            top = [*layout.titles, "".join(layout.header_lines)]
            texts = dict(enumerate(top, 1))
            texts |= {r.line: r.text for r, _ in self._pairs if r and r.file == layout.file}
            if layout.encoding.name == name and layout.syntax != "json":
                for text, data in _stored_texts(layout, texts):
                    ending = self._ended(text).removeprefix(text)
                    stored[text + ending] = data + ending.encode(name)
        return stored


def _renamed_columns(pairs: Sequence[Pair]) -> dict[str, str]:
    """Masking gives a column with a private name another, in the same place."""
    return {
        old: new
        for record, row in pairs
        if record
        for old, new in zip(record.row, row, strict=False)
        if old not in row and new not in record.row
    }


def _stored_texts(layout: Layout, texts: dict[int, str]) -> Iterator[tuple[str, bytes]]:
    """Each text, which starts on the line that is its key, with the bytes that hold it."""
    spans = {
        text: range(n, n + len(text.encode("utf-8", "replace").splitlines()))
        for n, text in texts.items()
        if text
    }
    wanted = {number for span in spans.values() for number in span}
    found: dict[int, bytes] = {}
    for block in layout.blocks(layout.stored()):
        found |= {n: line for n, line in enumerate(block.lines, block.line) if n in wanted}
        if len(found) == len(wanted):
            break
    for text, span in spans.items():
        yield text, b"".join(found[number] for number in span)


def _given_footer(layout: Layout) -> list[str]:
    """With --footer-lines, a fixture that had no footer would lose its last rows."""
    count = layout.settings.footer_lines
    if not count:
        return []
    [ending] = deque(with_ending(layout.blocks(layout.text()), ending_lines(layout)), maxlen=1)
    return list(map(decoded, ending.lines[footer_start(ending, count) :]))


def _is_unchanged(record: Record, row: Row) -> bool:
    # Compared with the text, as JSON, where true is not 1 and NaN is NaN. A repeated key hides a
    # value that masking never saw, so such a line is not copied.
    written, remarks = parse_slowly(record.text)
    return REPEATED_KEY not in remarks and json.dumps(written) == json.dumps(row)


def _on_one_line(text: str) -> str:
    lines = [line.strip(" \t") for line in re.split("[\r\n]+", text)]
    return "".join(line + " " * line.endswith(",") for line in lines)


def _escaped(text: str, encoding: str) -> str:
    """JSON text in which whatever the encoding lacks is escaped."""
    if encoding.startswith("utf"):
        return text
    return "".join(c if c.encode(encoding, "ignore") else json.dumps(c)[1:-1] for c in text)
