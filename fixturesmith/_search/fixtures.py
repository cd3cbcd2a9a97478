"""A fixture as a caller gives it: rows, a DataFrame or a path."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._core.settings import Settings
from fixturesmith._ledger.ledger import open_ledger
from fixturesmith._search.values import NAN, plain


def is_frame(fixture: object) -> bool:
    return any(kind.__name__ == "DataFrame" for kind in type(fixture).__mro__)


def fixture_rows(fixture: Any, settings: Settings) -> list[Row]:
    if isinstance(fixture, str | PathLike):
        ledger = open_ledger([fixture], settings)
        if read := list(ledger):
            return read
        raise ledger.no_rows()
    if is_frame(fixture):
        records = fixture.to_dict("records")
        return [{k: cell for k, cell in row.items() if plain(cell) is not NAN} for row in records]
    is_collection = isinstance(fixture, Iterable) and not isinstance(fixture, Mapping)
    rows: list[Any] = list(fixture) if is_collection else [None]
    if not all(isinstance(row, Mapping) for row in rows):
        raise Error("bad-argument", "A fixture is a list of dicts, a DataFrame or a file's path.")
    return [dict(row) for row in rows]
