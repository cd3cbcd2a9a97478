"""`sign`: for some kinds of row a quantity keeps one sign, as a refund is negative."""

from collections.abc import Iterator, Sequence
from typing import Self

from fixturesmith._invariants.chance import chance_within
from fixturesmith._invariants.entries import Entry, Number
from fixturesmith._invariants.on_values import Memory, Repair, ValueMaker
from fixturesmith._invariants.relation import Relation
from fixturesmith._invariants.table import EntryTable

SIGNS = {
    "positive": {1},
    "negative": {-1},
    "zero": {0},
    "never negative": {0, 1},
    "never positive": {-1, 0},
}


class KeepsSign(Relation):
    """The one member has `sign` in the rows of `when`. Over all rows, its range says as much."""

    KIND = "sign"
    MEMBERS = (1, 1)

    @classmethod
    def candidates(cls, table: EntryTable) -> Iterator[Self]:
        for column in table.columns if table.when else ():
            if not column.is_quantity or not table.is_own(column):
                continue
            low, high = table.whole.by_path[column.path].ends
            if low <= 0 <= high:
                seen = set(map(_sign, column.numbers))
                for name, signs in SIGNS.items():
                    if seen == signs:
                        yield cls.between(table, column.path, sign=name)

    @property
    def _signs(self) -> set[int]:
        return SIGNS[self.sign or "zero"]

    def chance(self, tested: Sequence[Entry], table: EntryTable) -> float:
        everywhere = table.whole.by_path[self.paths[0]].numbers
        alike = sum(_sign(number) in self._signs for number in everywhere)
        return chance_within(len(tested), alike, len(everywhere))

    def sentence(self) -> str:
        return f"{self.paths[0]} is {self.sign}"

    def holds(self, entry: Entry, memory: Memory) -> bool:
        number = entry.number(self.paths[0])
        return number is None or _sign(number) in self._signs

    def repairs(self, entry: Entry, memory: Memory, make: ValueMaker) -> Iterator[Repair]:
        path = self.paths[0]
        if self.sign != "zero":
            yield path, make.written(entry, path, -(entry.number(path) or 0))
        low = None if -1 in self._signs else 0
        high = None if 1 in self._signs else 0
        yield from make.between(entry, path, low, high)


def _sign(number: Number) -> int:
    return (number > 0) - (number < 0)
