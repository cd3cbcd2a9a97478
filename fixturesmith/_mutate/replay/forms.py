"""Reading the rows in a slot, and writing other rows in the same form."""

import csv
import gzip
import io
import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from fixturesmith._core.rows import Row, fresh
from fixturesmith._mutate.record.slots import kind_of

_GZIP = b"\x1f\x8b"


class Form:
    """The rows in one slot, and the way to write others in their place."""

    def __init__(self, kind: str, value: Any, columns: Sequence[str] | None) -> None:
        """`columns` are those of a CSV ledger. Raises ValueError if the value holds no rows."""
        self._kind, self._value = kind, value
        self._columns = columns
        self._encoding = "utf-8"
        if kind == "frame":
            records = json.loads(value.to_json(orient="records", date_format="iso"))
            self.rows = [_unflattened(record, bool(columns)) for record in records]
        elif kind in ("rows", "row"):
            self.rows = fresh([value] if kind == "row" else list(value))
        else:
            self._text = _Text(self._decoded(), columns)
            self.rows = self._text.rows

    def _decoded(self) -> str:
        value = self._value
        if self._kind == "lines":
            return "".join(line.removesuffix("\n") + "\n" for line in value)
        if isinstance(value, str):
            return value
        content = gzip.decompress(value) if value.startswith(_GZIP) else value
        self._encoding = "utf-8-sig" if content.startswith(b"\xef\xbb\xbf") else "utf-8"
        with suppress(UnicodeDecodeError):
            return str(content.decode(self._encoding))
        self._encoding = "cp1252"
        return str(content.decode(self._encoding))

    def filled(self, rows: list[Row]) -> Any:
        value = self._value
        if self._kind == "frame":
            return _frame(rows, value, self._columns)
        if self._kind in ("rows", "row"):
            return rows[0] if self._kind == "row" else type(value)(rows)
        text = self._text.written(rows)
        if self._kind == "lines":
            return type(value)(text.splitlines(keepends=value[0].endswith("\n")))
        if isinstance(value, str):
            return text
        content = text.encode(self._encoding, "replace")
        return gzip.compress(content) if value.startswith(_GZIP) else content


class _Text:
    """JSONL, a JSON array or CSV, as a test wrote it."""

    def __init__(self, text: str, columns: Sequence[str] | None) -> None:
        self._columns = columns
        self._is_array = text.lstrip().startswith("[")
        self._header: list[str] = []
        self._delimiter, self._title = ",", ""
        if columns:
            self.rows = self._read_csv(text, columns)
        elif self._is_array:
            self.rows = json.loads(text)
            if kind_of(self.rows) != "rows":
                raise ValueError
        else:
            self.rows = [row for line in text.split("\n") if (row := _json_row(line)) is not None]
        if text.strip() and not (self.rows or self._header or self._is_array):
            raise ValueError

    def _read_csv(self, text: str, columns: Sequence[str]) -> list[Row]:
        lines = text.splitlines(keepends=True)
        for number, line in enumerate(lines):
            for delimiter in ",;\t|":
                if {*next(csv.reader([line], delimiter=delimiter), ())} & {*columns}:
                    reader = csv.DictReader(lines[number:], delimiter=delimiter, restval="")
                    self._header = list(reader.fieldnames or ())
                    self._delimiter, self._title = delimiter, "".join(lines[:number])
                    return [{name: row[name] for name in self._header} for row in reader]
        return []

    def written(self, rows: list[Row]) -> str:
        if not self._columns and self._is_array:
            return json.dumps(rows)
        if not self._columns:
            return "".join(f"{json.dumps(row)}\n" for row in rows)
        names = list(dict.fromkeys([*self._header, *self._columns]))
        out = io.StringIO()
        writer = csv.DictWriter(
            out, names, delimiter=self._delimiter, lineterminator="\n", extrasaction="ignore"
        )
        writer.writeheader()
        writer.writerows(rows)
        return self._title + out.getvalue()


def _json_row(line: str) -> Row | None:
    with suppress(ValueError):
        return row if isinstance(row := json.loads(line), dict) else None
    return None


def _unflattened(record: Row, as_text: bool) -> Row:
    """A row of a frame as the ledger would have it."""
    if as_text:
        return {name: "" if cell is None else str(cell) for name, cell in record.items()}
    row: Row = {}
    for name, cell in record.items():
        if cell is not None:
            *outer, last = name.split(".")
            inner = row
            for key in outer:
                inner = inner.setdefault(key, {})
            inner[last] = cell
    return row


def _frame(rows: list[Row], like: Any, columns: Sequence[str] | None) -> Any:
    """A frame with at least the columns of the test's own, and with their types."""
    import pandas as pd

    if columns and not like.isin([""]).any(axis=None):
        rows = [{name: cell for name, cell in row.items() if cell != ""} for row in rows]
    is_flat = any("." in str(name) for name in like.columns) and not columns
    frame = pd.json_normalize(rows) if is_flat else pd.DataFrame(rows)
    for name, kind in like.dtypes.items():
        if name not in frame:
            frame[name] = pd.Series(index=frame.index, dtype=float if kind.kind in "iub" else kind)
        elif kind.kind == "M":
            times = pd.to_datetime(frame[name], format="mixed", utc=True)
            frame[name] = times.dt.tz_convert(getattr(kind, "tz", None))
        elif kind.kind in "iuf" and like[name].notna().any():
            frame[name] = pd.to_numeric(frame[name])
    return frame
