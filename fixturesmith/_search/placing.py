"""Where added rows go in a fixture."""

from collections.abc import Sequence

from fixturesmith._core import paths
from fixturesmith._core.rows import Row
from fixturesmith._generate.stock import Stock


class Fixture:
    def __init__(self, stock: Stock, rows: Sequence[Row]) -> None:
        self.rows = rows
        clock = stock.shape.clock or ""
        orders = stock.across.get(clock, set()) - {"unique"}
        self._clock = stock.shape.fields[clock] if orders and rows else None
        self._direction = 1 if "ascending" in orders else -1
        self._times = [self._time(row) for row in rows]

    def _time(self, row: Row) -> float | None:
        if self._clock is None:
            return None
        sizes = map(self._clock.magnitude, paths.values_at(row, self._clock.path))
        return next((self._direction * float(size) for size in sizes if size is not None), None)

    def holding(self, added: Sequence[Row], *, at_end: bool = False) -> list[Row]:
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
