"""Where a row stands in a ledger."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class RowPlace(NamedTuple):
    """A row's number among the rows summarised, from 0, and where it stands in the ledger."""

    row: int
    file: int
    line: int

    def shifted(self, rows: int) -> "RowPlace":
        return RowPlace(self.row + rows, self.file, self.line)


# From an index into a column to the position of the row that holds the value.
Locate = Callable[[int], RowPlace]


def gather(values: Sequence[T], indexes: Iterable[int]) -> list[T]:
    return [values[index] for index in indexes]
