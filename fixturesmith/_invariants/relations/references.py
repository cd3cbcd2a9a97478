"""`refers-to`: a field names an earlier row by its key, and may share or mirror its values."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from math import prod
from typing import Any, Self

from fixturesmith._core import paths
from fixturesmith._fields.field import Field
from fixturesmith._fields.meaning import words_of
from fixturesmith._invariants.chance import chance_within
from fixturesmith._invariants.entries import Entry
from fixturesmith._invariants.invariant import MAX_CHANCE, Condition
from fixturesmith._invariants.on_values import Memory, Repair, ValueMaker
from fixturesmith._invariants.relation import Relation, is_reachable
from fixturesmith._invariants.relations.determines import dependencies
from fixturesmith._invariants.table import Column, Table

_POINTING_WORDS = {"parent", "of", "to", "prev", "previous", "original", "reply"}
_TARGETS_TRIED = 8


class RefersTo(Relation):
    """The members are the reference and the key. `then` is the kind of row that it names.

    A third member is a field that the two rows share or, with `factors` of (-1,), mirror.
    """

    KIND = "refers-to"
    MEMBERS = (2, 3)
    SPANS_ROWS = NEEDS_EVERY_ROW = True
    IS_NUMERIC = False

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        for reference in table.columns:
            if not table.is_own(reference) or reference.field.is_time:
                continue
            for key in table.sample.columns_with(next(iter(reference.counts))):
                if key.path == reference.path:
                    yield from cls._of_another_kind(table, reference, key)
                elif reference.counts.keys() <= key.counts.keys() and _can_be_named(key):
                    yield from cls._of_another_field(table, reference, key)

    @classmethod
    def _of_another_kind(cls, table: Table, reference: Column, key: Column) -> Iterator[Self]:
        """One field holds both, as an item and its order each have `order_id`."""
        if table.when is None or not key.is_key:
            return
        tag = table.when.path
        keys_by_kind: dict[Any, list[Any]] = {}
        for entry in key.entries:
            keys_by_kind.setdefault(entry.value(tag), []).append(entry.value(key.path))
        for kind, keys in keys_by_kind.items():
            is_other = kind is not None and not table.when.has_value(kind)
            if is_other and len(set(keys)) == len(keys) and reference.counts.keys() <= set(keys):
                yield cls.between(table, key.path, key.path, then=Condition(tag, values=(kind,)))

    @classmethod
    def _of_another_field(cls, table: Table, reference: Column, key: Column) -> Iterator[Self]:
        targets = {entry.value(key.path): entry for entry in key.entries}
        named = [targets[value] for value in reference.counts]
        plain = cls.between(table, reference.path, key.path)
        if kind := _kind_of(named, key, table.sample.tables[paths.scope(key.path)]):
            yield replace(plain, then=kind)
        yield plain
        pairs = [(entry, targets[entry.value(reference.path)]) for entry in reference.entries]
        if any(entry is target for entry, target in pairs):
            return  # the two fields are equal, which is no reference
        for column in table.columns:
            if column.path in plain.paths or len(table.whole.by_path[column.path].counts) < 2:
                continue
            for factors in ((), (-1,)) if column.is_quantity else ((),):
                shared = cls.between(table, *plain.paths, column.path, factors=factors)
                if shared._is_shared_by(pairs):
                    yield shared

    def _is_shared_by(self, pairs: Sequence[tuple[Entry, Entry]]) -> bool:
        compared = False
        for entry, target in pairs:
            own, expected = self._own(entry), self._passed_on(target)
            if own is not None and expected is not None:
                if own != expected:
                    return False
                compared = True
        return compared

    def chance(self, tested: Sequence[Entry], table: Table) -> float:
        reference, key = self.paths[:2]
        keys = table.sample.tables[paths.scope(key)].by_path[key]
        if self.shared:
            counts = Counter(map(self._passed_on, keys.entries))
            del counts[None]
            return prod(counts[self._own(each)] / counts.total() or 1 for each in tested)
        first_rows = {entry.value(key): entry.row for entry in reversed(keys.entries)}
        rows = len(table.sample.unbroken)
        # That each reference would stand after its target, and that it would be a key at all.
        in_order = prod(1 - first_rows[entry.value(reference)] / rows for entry in tested)
        named = len({entry.value(reference) for entry in tested})
        if reference == key:
            return in_order
        if not keys.is_numeric:
            return in_order * 0.1**named
        is_pointing = table.by_path[reference].is_id or _POINTING_WORDS & {*words_of(reference)}
        return in_order * 0.5**named if is_pointing else 1

    def follows_from(self, others: Sequence[Relation], fields: Mapping[str, Field]) -> bool:
        if self.shared is None:
            return False
        alike = [each for each in others if each.kind == self.kind]
        alike = [each for each in alike if each.paths[:2] == self.paths[:2]]
        if not any(len(each.paths) == 2 for each in alike):
            return True  # without the reference itself it says nothing
        links = dependencies(others)
        also_shared = [each.paths[2] for each in alike if each.paths[2:] and each.factor == 1]
        return any(is_reachable(path, self.shared, links) for path in also_shared)

    @property
    def shared(self) -> str | None:
        return self.paths[2] if len(self.paths) > 2 else None

    @cached_property
    def fact(self) -> Hashable:
        kind = self.then if self.paths[0] == self.paths[1] else None
        return self.kind, self.paths, self.factors, kind

    @cached_property
    def needs(self) -> tuple[str, ...]:
        return (self.paths[0], *self.paths[2:])

    def sentence(self) -> str:
        reference, key = self.paths[:2]
        if self.shared:
            verb = "is that" if self.factor == 1 else "is minus that"
            return f"{self.shared} {verb} of the row that {reference} names"
        kind = f" with {self.then}" if self.then else ""
        if reference == key:
            return f"{key} is that of an earlier row{kind}"
        return f"{reference} is the {key} of an earlier row{kind}"

    def _own(self, entry: Entry) -> Any:
        return entry.number(self.paths[2]) if self.factors else entry.value(self.paths[2])

    def _passed_on(self, target: Entry) -> Any:
        """What a row that names this one has in the shared field."""
        value = self._own(target)
        return -value if self.factors and value is not None else value

    def holds(self, entry: Entry, memory: Memory) -> bool:
        name = entry.value(self.paths[0])
        if self.shared:
            return memory.get(name) in (None, self._own(entry))
        return name in memory or not memory.tracks(name)

    def targets(self, row: Entry) -> Iterator[Entry]:
        """The entries of a row that later rows can name."""
        key, kind = self.paths[1], self.then
        for entry in row.at(paths.scope(key)):
            is_of_kind = kind is None or kind.has_value(entry.value(kind.path))
            if is_of_kind and entry.value(key) is not None:
                yield entry

    def remember(self, row: Entry, memory: Memory) -> None:
        for entry in self.targets(row):
            memory.keep(entry.value(self.paths[1]), self._passed_on(entry) if self.shared else None)

    def repairs(self, entry: Entry, memory: Memory, make: ValueMaker) -> Iterator[Repair]:
        reference = self.paths[0]
        if self.shared:
            value = memory[entry.value(reference)]
            yield self.shared, make.written(entry, self.shared, value) if self.factors else value
        latest = list(islice(reversed(memory), _TARGETS_TRIED))
        # Often only the latest will do, since the two rows must also share their time.
        for name in dict.fromkeys([*make.shuffled(latest)[:1], *latest]):
            yield reference, name


def _can_be_named(key: Column) -> bool:
    is_unique = len(key.counts) == len(key.entries)
    return key.is_id or (is_unique and not key.is_numeric)


def _kind_of(named: Sequence[Entry], key: Column, table: Table) -> Condition | None:
    """The tag values of the rows that are named, if those are too few to be chance."""
    for tag in table.tags:
        kinds = {entry.value(tag.path) for entry in named}
        alike = sum(entry.value(tag.path) in kinds for entry in key.entries)
        if None not in kinds and chance_within(len(named), alike, len(key.entries)) <= MAX_CHANCE:
            values = tuple(value for value, _ in tag.field.values if value in kinds)
            return Condition(tag.path, values=values)
    return None
