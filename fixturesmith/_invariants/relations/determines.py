"""`determines`: rows with one value of a key have one value of another field."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, pairwise
from math import prod
from typing import Any, Self

from fixturesmith._fields.field import Field
from fixturesmith._invariants.entries import Entry
from fixturesmith._invariants.on_values import Memory, Repair, ValueMaker
from fixturesmith._invariants.relation import Relation, is_reachable
from fixturesmith._invariants.table import EntryTable

# An item is compared with this many of the first items of its own row.
_MAX_SIBLINGS = 50
_KEYS_TRIED = 20


class Determines(Relation):
    """The members are the key and the field that follows from it."""

    KIND = "determines"
    SPANS_ROWS = IGNORES_ORDER = True
    IS_NUMERIC = False

    @classmethod
    def candidates(cls, table: EntryTable) -> Iterator[Self]:
        for key in table.repeating_keys:
            repeats = list(_repeats(key.entries, key.path))
            for column in table.columns:
                if column is key or not table.is_own(column) or column.field.format == "json":
                    continue
                if len(column.counts) < 2 or key.rows.isdisjoint(column.rows):
                    continue
                # Go through whichever are fewer: the repeats, or the rows that have the field.
                pairs: Iterable[tuple[Entry, Entry]] = repeats
                if len(repeats) > len(column.entries):
                    pairs = _repeats(table.having(key.path, column.path), key.path)
                if _always_agree(pairs, column.path):
                    yield cls.between(table, key.path, column.path)

    def chance(self, tested: Sequence[Entry], table: EntryTable) -> float:
        key, path = self.paths
        counts = Counter(entry.value(path) for entry in tested)
        # A value that stays for many rows on end suits any key whose repeats are close together.
        changes = [(a, b) for a, b in pairwise(tested) if a.value(key) != b.value(key)]
        stays = sum(a.value(path) == b.value(path) for a, b in changes) / max(1, len(changes))
        repeats = _repeats(tested, key)
        return prod(max(stays, counts[again.value(path)] / len(tested)) for _, again in repeats)

    def follows_from(self, others: Sequence[Relation], fields: Mapping[str, Field]) -> bool:
        return is_reachable(self.paths[0], self.paths[1], dependencies(others))

    def arrows(self) -> list[tuple[str, str]]:
        return [(self.paths[0], self.paths[1])]

    def sentence(self) -> str:
        return f"{self.paths[0]} determines {self.paths[1]}"

    @property
    def memory_key(self) -> str | None:
        return self.paths[0]

    def _expected(self, entry: Entry, memory: Memory) -> Any:
        key, path = self.paths
        own_key = entry.value(key)
        if own_key in memory:
            return memory[own_key]
        for sibling in entry.at(self.scope)[:_MAX_SIBLINGS]:
            if sibling.value(key) == own_key and self.applies(sibling):
                return sibling.value(path)
        return entry.value(path)

    def holds(self, entry: Entry, memory: Memory) -> bool:
        return bool(entry.value(self.paths[1]) == self._expected(entry, memory))

    def remember(self, row: Entry, memory: Memory) -> None:
        for entry in self.entries(row):
            key, value = map(entry.value, self.paths)
            if key not in memory:
                memory.keep(key, value)

    def repairs(self, entry: Entry, memory: Memory, make: ValueMaker) -> Iterator[Repair]:
        key, path = self.paths
        followed = path, self._expected(entry, memory)
        # A new key now and then, or two ids of one thing could never vary.
        yield from make.shuffled([followed, followed, (key, make.unused(entry, key))])
        latest = list(islice(reversed(memory), _KEYS_TRIED))
        fitting = [each for each in latest if memory[each] == entry.value(path)]
        for other in (*fitting[:1], *latest[:1]):
            yield key, other


def dependencies(relations: Sequence[Relation]) -> list[tuple[str, str]]:
    """The pairs of fields of which the first determines the second."""
    pairs = []
    for each in relations:
        if each.kind in ("determines", "equal"):
            pairs.append((each.paths[0], each.paths[1]))
        if each.kind == "equal":
            pairs.append((each.paths[1], each.paths[0]))
    return pairs


def _repeats(entries: Iterable[Entry], key: str) -> Iterator[tuple[Entry, Entry]]:
    """Each entry that repeats a value of the key, after the first that had it."""
    firsts: dict[Any, Entry] = {}
    for entry in entries:
        first = firsts.setdefault(entry.value(key), entry)
        if first is not entry:
            yield first, entry


def _always_agree(pairs: Iterable[tuple[Entry, Entry]], path: str) -> bool:
    """Whether some pairs both have the field, and each of those has one value in it."""
    compared = 0
    for one, other in pairs:
        a, b = one.value(path), other.value(path)
        if a is not None and b is not None:
            if a != b:
                return False
            compared += 1
    return compared > 1
