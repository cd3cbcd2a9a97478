"""`equal`: two fields have the same value, or the same with the other sign."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Self

from fixturesmith._core import paths
from fixturesmith._core.rows import same
from fixturesmith._fields.field import Field
from fixturesmith._invariants.chance import chance_in_place
from fixturesmith._invariants.entries import Entry
from fixturesmith._invariants.on_values import Memory, Repair, ValueMaker
from fixturesmith._invariants.relation import Relation, is_reachable
from fixturesmith._invariants.table import EntryTable


class Equal(Relation):
    """The members are the copy and the original. `factors` is (-1,) for a mirrored number."""

    KIND = "equal"

    @classmethod
    def candidates(cls, table: EntryTable) -> Iterator[Self]:
        varied = [column for column in table.columns if len(column.counts) > 1]
        numeric = [column for column in varied if column.is_numeric]
        others = [column for column in varied if not column.is_numeric]
        for original, copy in (*table.pairs(numeric), *table.pairs(others)):
            if len(paths.scope(original.path)) > len(paths.scope(copy.path)):
                original, copy = copy, original
            if original.field.is_time == copy.field.is_time:
                yield cls.between(table, copy.path, original.path)
            if original.is_quantity and copy.is_quantity and min(original.ends + copy.ends) < 0:
                yield cls.between(table, copy.path, original.path, factors=(-1,))

    def chance(self, tested: Sequence[Entry], table: EntryTable) -> float:
        return chance_in_place([entry.value(self.paths[0]) for entry in tested])

    def follows_from(self, others: Sequence[Relation], fields: Mapping[str, Field]) -> bool:
        links: list[tuple[str, str]] = []
        for other in others:
            if isinstance(other, Equal):
                links += other.bounds(fields)
        return self.factor == 1 and is_reachable(self.paths[0], self.paths[1], links)

    def bounds(self, fields: Mapping[str, Field]) -> Iterator[tuple[str, str]]:
        copy, original = self.paths
        if self.factor == 1:
            yield from ((copy, original), (original, copy))

    @property
    def numeric_paths(self) -> tuple[str, ...]:
        return self.paths if self.factors else ()

    @property
    def matched_paths(self) -> tuple[str, str] | None:
        return None if self.factors else (self.paths[0], self.paths[1])

    def sentence(self) -> str:
        copy, original = self.paths
        return f"{copy} equals {original}" if self.factor == 1 else f"{copy} is minus {original}"

    def holds(self, entry: Entry, memory: Memory) -> bool:
        copy, original = map(entry.number, self.paths)
        if copy is None or original is None:
            return same(*map(entry.value, self.paths))
        return copy == int(self.factor) * original

    def repairs(self, entry: Entry, memory: Memory, make: ValueMaker) -> Iterator[Repair]:
        for target, source in (self.paths, self.paths[::-1]):
            if self.factor == 1:
                yield target, entry.value(source)
            if (number := entry.number(source)) is not None:
                yield target, make.written(entry, target, int(self.factor) * number)
