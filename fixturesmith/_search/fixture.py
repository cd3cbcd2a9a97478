"""A caller's fixture: reading its rows, and placing more among them."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._core.settings import Settings
from fixturesmith._edit.edited_row import EditedRow
from fixturesmith._edit.templates import TemplateIndex
from fixturesmith._ledger.ledger import open_ledger
from fixturesmith._rules.frames import is_frame, rows_of_frame


def fixture_rows(fixture: Any, settings: Settings) -> list[Row]:
    if isinstance(fixture, str | PathLike):
        ledger = open_ledger([fixture], settings)
        if read := list(ledger):
            return read
        raise ledger.no_rows()
    if is_frame(fixture):
        return list(rows_of_frame(fixture))
    if isinstance(fixture, Iterable) and not isinstance(fixture, Mapping):
        rows = list(fixture)
        if all(isinstance(row, Mapping) for row in rows):
            return [dict(row) for row in rows]
    raise Error("bad-argument", "A fixture is a list of dicts, a DataFrame or a file's path.")


class GivenFixture:
    """The rows that a witness is added to. Without a fixture there are none."""

    def __init__(self, template_index: TemplateIndex, rows: Sequence[Row]) -> None:
        self.rows = rows
        clock = template_index.shape.clock or ""
        orders = template_index.across.get(clock, set()) - {"unique"}
        self._clock = template_index.shape.fields[clock] if orders and rows else None
        self._direction = 1 if "ascending" in orders else -1
        self._times = [self._time(row) for row in rows]
        self._held = set(map(repr, rows))

    def lacking(self, real: Sequence[EditedRow]) -> Sequence[EditedRow]:
        """Those of the rows that it does not hold, since a row is not real a second time."""
        if not self.rows:
            return real
        return [edited for edited in real if repr(edited.row) not in self._held]

    def _time(self, row: Row) -> float | None:
        if self._clock is None:
            return None
        for value in paths.values_at(row, self._clock.path):
            if (size := self._clock.magnitude(value)) is not None:
                return self._direction * float(size)
        return None

    def with_rows(self, added: Sequence[Row], *, at_end: bool = False) -> list[Row]:
        """The fixture with more rows, each placed by time if the ledger is in time order."""
        if at_end or self._clock is None:
            return [*self.rows, *added]
        ledger: list[Row] = []
        taken = 0
        for row in added:
            time = self._time(row)
            while taken < len(self.rows) and not _is_later(self._times[taken], time):
                ledger.append(self.rows[taken])
                taken += 1
            ledger.append(row)
        return [*ledger, *self.rows[taken:]]


def _is_later(time: float | None, other: float | None) -> bool:
    return time is not None and other is not None and time > other
