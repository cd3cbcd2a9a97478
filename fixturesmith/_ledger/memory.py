"""Python objects as JSON rows."""

from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row, to_json
from fixturesmith._core.words import type_of
from fixturesmith._ledger.log import ReadLog
from fixturesmith._ledger.records import Record

_SCALARS = frozenset((str, int, float, bool, type(None)))


class RowsBatch:
    """A `Batch` of rows in memory."""

    def __init__(self, line: int, rows: list[Row]) -> None:
        self.file = 0
        self.lines = range(line, line + len(rows))
        self._rows = rows
        self.size = len(rows)

    def rows(self) -> list[Row]:
        return self._rows

    def grid(self) -> None:
        return None

    def record(self, index: int) -> Record:
        row = self._rows[index]
        return Record(self.file, self.lines[index], row, to_json(row) + "\n")


def as_row(value: Any, line: int, log: ReadLog, max_depth: int) -> Row:
    """A copy made of JSON values. Each kind of conversion is remarked on in the log."""
    if not isinstance(value, Mapping):
        raise Error("bad-row", f"row {line} is {type_of(value)}, not a dict.")
    remarks: set[str] = set()
    try:
        row: Row = _converted(value, max_depth, remarks.add)
    except RecursionError:
        raise Error(
            "too-deep",
            f"row {line} holds itself, or nests more than {max_depth:,} levels deep. "
            "The max-depth setting raises the limit.",
        ) from None
    except _NotJson as error:
        raise Error("bad-row", f"row {line} {error}") from None
    for remark in remarks:
        log.remark(0, "rows", line, remark)
    return row


class _NotJson(Exception):
    """Its message continues a sentence that begins with the row's number."""


def _converted(value: Any, room: int, remark: Callable[[str], None]) -> Any:
    if type(value) in _SCALARS:
        return value
    if not isinstance(value, Mapping | list | tuple):
        plain = _plain(value)
        remark(f"{type(value).__name__} values are read as {type(plain).__name__}.")
        return _converted(plain, room, remark)
    if room <= 0:
        raise RecursionError
    if isinstance(value, Mapping):
        made = {_key(k, remark): _converted(v, room - 1, remark) for k, v in value.items()}
        if len(made) < len(value):
            raise _NotJson("has two keys that are the same once written as JSON.")
        return made
    if isinstance(value, tuple):
        remark("tuple values are read as list.")
    return [_converted(item, room - 1, remark) for item in value]


def _key(key: Any, remark: Callable[[str], None]) -> str:
    if type(key) is str:
        return key
    plain = key if type(key) in _SCALARS else _plain(key)
    remark(f"{type(key).__name__} keys are read as str.")
    return plain if isinstance(plain, str) else to_json(plain)


def _plain(value: Any) -> Any:
    """What a program would most likely write to a ledger for this value."""
    from datetime import date, time
    from decimal import Decimal
    from pathlib import PurePath
    from uuid import UUID

    kind = type(value)
    if isinstance(value, Enum):
        return value.value
    if kind.__name__ in ("NAType", "NaTType"):  # pandas' missing values
        return None
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, str | Decimal | UUID | PurePath):
        return str(value)
    if kind.__module__ == "numpy" and hasattr(value, "dtype"):
        # Times would otherwise come out as counts of nanoseconds.
        plain = (value.astype(str) if value.dtype.kind == "M" else value).tolist()
        return float(plain) if type(plain) is kind and value.dtype.kind == "f" else plain
    if isinstance(value, int | float):
        return int(value) if isinstance(value, int) else float(value)
    raise _NotJson(f"holds {type_of(value)}, which JSON can't. Convert it first.")
