"""`chain`: a field repeats a value of the row before, as a block names the hash of its parent."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Self

from fixturesmith._core import paths
from fixturesmith._fields.field import Field
from fixturesmith._invariants.chance import chance_in_place
from fixturesmith._invariants.entries import Entry
from fixturesmith._invariants.on_values import Memory, Repair, ValueMaker
from fixturesmith._invariants.relation import Relation
from fixturesmith._invariants.table import EntryColumn, EntryTable

_VALUES_PROBED = 6


class Chain(Relation):
    """The members are the link and the field that it repeats, overall or `per` key.

    The first row's link may be anything. No later row's is null.
    """

    KIND = "chain"
    SPANS_ROWS = NEEDS_EVERY_ROW = True
    IS_NUMERIC = False

    @classmethod
    def candidates(cls, table: EntryTable) -> Iterator[Self]:
        if table.scope != paths.ROOT:
            return
        keys = [key.path for key in table.repeating_keys]
        for link in table.columns:
            for source in _sources(table, link):
                for per in (None, *keys):
                    if per not in (link.path, source):
                        yield cls.between(table, link.path, source, per=per)

    def chance(self, tested: Sequence[Entry], table: EntryTable) -> float:
        # Two fields that are equal, and stay so for several rows, look like a chain in those.
        if all(entry.value(self.paths[0]) == entry.value(self.paths[1]) for entry in tested):
            return 1
        return chance_in_place([entry.value(self.paths[0]) for _, entry in self.steps(tested)])

    def follows_from(self, others: Sequence[Relation], fields: Mapping[str, Field]) -> bool:
        """One chain is enough, and the one over the longest stretches was proposed first."""
        return any(each.kind == self.kind and each.paths == self.paths for each in others)

    @cached_property
    def needs(self) -> tuple[str, ...]:
        return (self.paths[1], self.per.path) if self.per else self.paths[1:]

    @property
    def matched_paths(self) -> tuple[str, str] | None:
        return self.paths[1], self.paths[0]

    def sentence(self) -> str:
        return f"{self.paths[0]} is the {self.paths[1]} of the row before"

    def holds(self, entry: Entry, memory: Memory) -> bool:
        link, key = self.paths[0], self.key(entry)
        return link not in entry.values or key not in memory or entry.value(link) == memory[key]

    def remember(self, row: Entry, memory: Memory) -> None:
        if self.applies(row):
            memory.keep(self.key(row), row.value(self.paths[1]))

    def repairs(self, entry: Entry, memory: Memory, make: ValueMaker) -> Iterator[Repair]:
        yield self.paths[0], memory[self.key(entry)]
        if self.per:
            yield self.per.path, make.unused(entry, self.per.path)


class NewSource(Chain):
    """For making rows: a value that was a unique link already would leave the next row no link."""

    def holds(self, entry: Entry, memory: Memory) -> bool:
        link, source = map(entry.value, self.paths)
        return source not in memory and source != link

    def remember(self, row: Entry, memory: Memory) -> None:
        memory.keep(row.value(self.paths[0]), None)

    def repairs(self, entry: Entry, memory: Memory, make: ValueMaker) -> Iterator[Repair]:
        for _ in range(_VALUES_PROBED):
            yield self.paths[1], make.unused(entry, self.paths[1])


def _sources(table: EntryTable, link: EntryColumn) -> list[str]:
    """The other fields that have the link's last values. Its first may start the chain."""
    if link.field.values or 2 * len(link.counts) < len(link.entries):
        return []
    sources: dict[str, EntryColumn] = {}
    hits: Counter[str] = Counter()
    for value in islice(reversed(link.counts), _VALUES_PROBED):
        for column in table.sample.columns_with(value):
            own = table.by_path.get(column.path)
            hits[column.path] += 1
            if own and own is not link and hits[own.path] > 1 and own in table.columns:
                sources[own.path] = own
    shared = {path: len(link.counts.keys() & own.counts.keys()) for path, own in sources.items()}
    return [path for path in sources if 2 * shared[path] >= len(link.counts)]
