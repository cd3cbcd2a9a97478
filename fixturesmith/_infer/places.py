"""Where the values of a column sit in a batch.

The walk works a column at a time, so that its loops run in C. Each field has three feature bits:
there, not null and null. The bits that one row (or array item, or map entry) has are its signature.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, reduce
from itertools import chain, compress, repeat
from operator import and_, or_
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Spot(NamedTuple):
    """A row's number among the rows summarised, from 0, and where it stands in the ledger."""

    row: int
    file: int
    line: int

    def shifted(self, rows: int) -> "Spot":
        return Spot(self.row + rows, self.file, self.line)


# From an index into a column to the spot of the row that holds the value.
Locate = Callable[[int], Spot]


class Scope:
    """The rows of a batch, or all the items that one array or map field has in it."""

    def __init__(self, rows: Sequence[int], *, is_root: bool = False) -> None:
        self.rows = rows
        self.is_root = is_root
        self.signatures: list[int] = []
        self.everywhere = Places(self, range(len(rows)))
        self.subsets: list[Places] = []

    def sign(self) -> None:
        """Work out the signatures, once the walk has marked every column."""
        signatures = self.signatures = [self.everywhere.bits] * len(self.rows)
        for places in self.subsets:
            if bits := places.bits:
                for member in places.members:
                    signatures[member] |= bits

    def release(self) -> None:
        """Break the cycle with its places, since the garbage collector is off during a pass."""
        del self.everywhere, self.subsets


class Places:
    """Some members of a scope. Columns that fill the same places share one of these."""

    def __init__(self, scope: Scope, members: Sequence[int]) -> None:
        self.scope = scope
        self.members = members
        self.bits = 0

    def pick(self, indexes: Sequence[int]) -> "Places":
        is_whole = self is self.scope.everywhere
        return self._subset(indexes if is_whole else gather(self.members, indexes))

    def where(self, selectors: Iterable[object]) -> "Places":
        return self._subset(list(compress(self.members, selectors)))

    def _subset(self, members: Sequence[int]) -> "Places":
        places = Places(self.scope, members)
        self.scope.subsets.append(places)
        return places

    def items(self, sizes: Iterable[int]) -> Scope:
        """The scope of what the arrays or maps in these places hold."""
        return Scope(list(chain.from_iterable(map(repeat, self.rows, sizes))))

    @cached_property
    def rows(self) -> Sequence[int]:
        return self.members if self.scope.is_root else gather(self.scope.rows, self.members)

    @cached_property
    def row_count(self) -> int:
        return len(self.members if self.scope.is_root else set(self.rows))

    @cached_property
    def signatures(self) -> list[int]:
        everywhere = self is self.scope.everywhere
        return self.scope.signatures if everywhere else gather(self.scope.signatures, self.members)

    @cached_property
    def distinct_signatures(self) -> set[int]:
        return set(self.signatures)

    @cached_property
    def shared_and_seen(self) -> tuple[int, int]:
        """The features that all of these places have, and those that any has."""
        return reduce(and_, self.distinct_signatures), reduce(or_, self.distinct_signatures)


def gather(values: Sequence[T], indexes: Iterable[int]) -> list[T]:
    return [values[index] for index in indexes]
