"""Writes rows as JSON in the manner of the records they came from."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.rows import Row, dump_like, to_json
from fixturesmith._ledger.files.lines import line_end
from fixturesmith._ledger.json.layouts import StreamLayout
from fixturesmith._ledger.json.values import REPEATED_KEY, parse_slowly
from fixturesmith._ledger.layout import Layout
from fixturesmith._ledger.records import Record
from fixturesmith._ledger.writer import NO_TITLES, Writer, WriteRequest

# Stands in the wrapper where the rows go.
_ROWS = "\ue002"
# Any other key of a wrapper is data, such as an address or an id.
_FIELD_NAME = re.compile(r"[@$_]?[A-Za-z][A-Za-z_ -]*\d{0,2}")


class JsonWriter(Writer):
    def __init__(self, layouts: Sequence[Layout], request: WriteRequest) -> None:
        super().__init__(layouts, request)
        self._streamed = {each.file.index for each in layouts if isinstance(each, StreamLayout)}

    def texts(self, fallbacks: Collection[str]) -> Iterator[str]:
        if NO_TITLES not in fallbacks:
            yield from self.masked(self.layout.titles)
        texts = list(self._row_texts())
        if brackets := self._brackets():
            items = [text.rstrip("\r\n") for text in texts]
            texts = [brackets[0], *(f"{item}," for item in items[:-1]), *items[-1:], brackets[1]]
        for text in texts:
            yield _escaped(text, self.encoding(fallbacks).name)

    def exact_settings(self, fallbacks: Collection[str]) -> dict[str, Any]:
        rows_at = self.layout.rows_at if isinstance(self.layout, StreamLayout) else ()
        return {"input_format": "jsonl", "rows_at": paths.join(rows_at) or "."}

    def _row_texts(self) -> Iterator[str]:
        model = next((record.text for record, _ in self.request.pairs if record), '{"": 0}')
        for record, row in self.request.pairs:
            if record is None:
                yield dump_like(row, model)
            elif not _is_unchanged(record, row):
                yield dump_like(row, record.text) + line_end(record.text)
            elif record.file in self._streamed:
                yield _on_one_line(record.text)
            else:
                yield record.text

    def _brackets(self) -> tuple[str, str] | None:
        """The text before and after the rows, if they are written as an array."""
        layout = self.layout
        if not isinstance(layout, StreamLayout):
            return None
        if not layout.rows_at:
            return ("[", "]") if layout.is_array and not self.request.is_fixture else None
        wrapper = holder = self._masked_value(layout.wrapper, layout.rows_at)
        for key in layout.rows_at[:-1]:
            holder = holder.setdefault(key, {})
        holder[layout.rows_at[-1]] = [_ROWS]
        before, _, after = to_json(wrapper).partition(to_json(_ROWS))
        return before, after

    def _masked_value(self, value: Any, kept_keys: Collection[str]) -> Any:
        """A part of the wrapper, masked as a title is."""
        mask = self.request.mask_title
        if isinstance(value, dict):
            masked = {}
            for key, inner in value.items():
                is_name = key in kept_keys or _FIELD_NAME.fullmatch(key)
                masked[key if is_name else mask(key)] = self._masked_value(inner, kept_keys)
            return masked
        if isinstance(value, list):
            return [self._masked_value(item, kept_keys) for item in value]
        if isinstance(value, str):
            return mask(value)
        if type(value) in (int, float) and mask(str(value)) != str(value):
            return type(value)(0)
        return value


def _is_unchanged(record: Record, row: Row) -> bool:
    # Compared with the text, as JSON, where true is not 1 and NaN is NaN. A repeated key hides a
    # value that masking never saw, so such a line is not copied.
    written, remarks = parse_slowly(record.text)
    return REPEATED_KEY not in remarks and json.dumps(written) == json.dumps(row)


def _on_one_line(text: str) -> str:
    lines = [line.strip(" \t") for line in re.split("[\r\n]+", text)]
    return "".join(f"{line} " if line.endswith(",") else line for line in lines)


def _escaped(text: str, encoding: str) -> str:
    """JSON text in which whatever the encoding lacks is escaped."""
    if encoding.startswith("utf"):
        return text
    return "".join(c if c.encode(encoding, "ignore") else json.dumps(c)[1:-1] for c in text)
