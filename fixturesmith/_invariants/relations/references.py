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
from fixturesmith._fields.meaning import words_in_name
from fixturesmith._invariants.chance import chance_within
from fixturesmith._invariants.entries import Entry
from fixturesmith._invariants.invariant import MAX_CHANCE, MIN_ROWS, Condition
from fixturesmith._invariants.on_values import Memory, Repair, ValueMaker
from fixturesmith._invariants.relation import Relation, is_reachable
from fixturesmith._invariants.relations.determines import dependencies
from fixturesmith._invariants.table import EntryColumn, EntryTable

_POINTING_WORDS = {"parent", "of", "to", "prev", "previous", "original", "reply"}
_TARGETS_TRIED = 8


class RefersTo(Relation):
    """The members are the reference and the key. `then` is the kind of row that it names.

    A third member is a field that the two rows share or, with `factors` of (-1,), mirror.
    """

    KIND = "refers-to"
    MEMBERS = (2, 3)
    SPANS_ROWS = NEEDS_EVERY_ROW = True

    @classmethod
    def candidates(cls, table: EntryTable) -> Iterator[Self]:
        for reference in table.columns:
            if not table.is_own(reference) or reference.field.is_time:
                continue
            for key in table.sample.columns_with(reference.values[0]):
                if key.path == reference.path:
                    yield from cls._of_another_kind(table, reference, key)
                elif _may_name(reference, key) and not _is_nearly_general(table, reference, key):
                    yield from cls._of_another_field(table, reference, key)

    @classmethod
    def _of_another_kind(
        cls, table: EntryTable, reference: EntryColumn, key: EntryColumn
    ) -> Iterator[Self]:
        """One field holds both, as an item and its order each have `order_id`."""
        if table.when is None or not key.can_group_rows:
            return
        tag = table.when.path
        kind = key.firsts[reference.values[0]].value(tag)
        if kind is None or table.when.has_value(kind):
            return
        if all(key.firsts[value].value(tag) == kind for value in reference.counts):
            keys = [entry.value(key.path) for entry in key.entries if entry.value(tag) == kind]
            if len(set(keys)) == len(keys):
                yield cls.between(table, key.path, key.path, then=Condition(tag, values=(kind,)))

    @classmethod
    def _of_another_field(
        cls, table: EntryTable, reference: EntryColumn, key: EntryColumn
    ) -> Iterator[Self]:
        named = [key.firsts[value] for value in reference.counts]
        plain = cls.between(table, reference.path, key.path)
        if kind := _kind_of(named, key, table.sample.tables[paths.scope(key.path)]):
            yield replace(plain, then=kind)
        yield plain
        for column in table.columns:
            if column.path in plain.paths or len(table.whole.by_path[column.path].counts) < 2:
                continue
            if column.rows.isdisjoint(reference.rows):
                continue
            # An amount may also be mirrored, as that of a refund is.
            options = [(), (-1,)] if column.is_quantity else [()]
            for factors in options:
                shared = cls.between(table, *plain.paths, column.path, factors=factors)
                alike = (own == other for own, other in shared._compared(reference.entries, key))
                if next(alike, False) and all(alike):
                    yield shared

    def _compared(self, entries: Sequence[Entry], key: EntryColumn) -> Iterator[tuple[Any, Any]]:
        """The shared field's value in each entry, and what its target says that it should be."""
        for entry in entries:
            target = key.firsts[entry.value(self.paths[0])]
            own, expected = self._own(entry), self._passed_on(target)
            if own is not None and expected is not None:
                yield own, expected

    def rows_to_test(self, table: EntryTable) -> Iterator[Entry]:
        reference, key = self.paths[:2]
        keys = table.sample.tables[paths.scope(key)].by_path[key]
        numbers = table.by_path[reference].rows | keys.rows
        return (row for row in table.sample.unbroken if row.row in numbers)

    def chance(self, tested: Sequence[Entry], table: EntryTable) -> float:
        reference, key = self.paths[:2]
        keys = table.sample.tables[paths.scope(key)].by_path[key]
        if self.shared:
            counts = Counter(map(self._passed_on, keys.entries))
            del counts[None]
            total = counts.total()
            return prod(counts[own] / total for own, _ in self._compared(tested, keys))
        rows = len(table.sample.unbroken)
        # That each reference would stand after its target, and that it would be a key at all.
        in_order = prod(1 - keys.firsts[entry.value(reference)].row / rows for entry in tested)
        named = len({entry.value(reference) for entry in tested})
        if reference == key or (keys.is_numeric and not _points_to(reference, key)):
            return in_order
        return in_order * (0.5 if keys.is_numeric else 0.1) ** named

    def follows_from(self, others: Sequence[Relation], fields: Mapping[str, Field]) -> bool:
        alike = [each for each in others if each.kind == self.kind]
        if self.shared is None:
            # A value that several fields had names the first of them.
            return any(each.paths[0] == self.paths[0] and not each.paths[2:] for each in alike)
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

    @property
    def memory_key(self) -> str | None:
        return self.paths[1]

    @property
    def numeric_paths(self) -> tuple[str, ...]:
        return self.paths[2:] if self.factors else ()

    def arrows(self) -> list[tuple[str, str]]:
        return [(self.paths[0], self.shared)] if self.shared else super().arrows()

    @property
    def matched_paths(self) -> tuple[str, str] | None:
        return self.paths[0], self.paths[1]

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


def _may_name(reference: EntryColumn, key: EntryColumn) -> bool:
    """Whether each value of the reference is one that an earlier row had as its key."""
    if key.is_numeric:
        # Any small number is some row's id, so it takes a telling name or many different values.
        is_varied = 2 * len(reference.counts) > len(reference.entries)
        is_likely = is_varied or _points_to(reference.path, key.path)
        if not (key.is_id and is_likely and len(reference.counts) >= MIN_ROWS):
            return False
    elif not key.is_id and len(key.counts) < len(key.entries):
        return False
    for entry, value in zip(reference.entries, reference.values, strict=True):
        if value not in key.firsts or key.firsts[value].row >= entry.row:
            return False
    return True


def _points_to(reference: str, key: str) -> bool:
    """Whether the names say so, as those of `stage_id` and `stage.id`, or `reply_to`, do."""
    own, named = words_in_name(reference), words_in_name(key)
    return own[-len(named) :] == named or not _POINTING_WORDS.isdisjoint(own)


def _is_nearly_general(table: EntryTable, reference: EntryColumn, key: EntryColumn) -> bool:
    """Whether other kinds of row name a key too, but for a stray. Then the kind is no matter."""
    everywhere = table.whole.by_path[reference.path].values
    strays = sum(value not in key.firsts for value in everywhere)
    return table.when is not None and 2 * strays < len(everywhere) - len(reference.values)


def _kind_of(named: Sequence[Entry], key: EntryColumn, table: EntryTable) -> Condition | None:
    """The tag values of the rows that are named, if those are too few to be chance."""
    for tag in table.tags:
        kinds = {entry.value(tag.path) for entry in named}
        alike = sum(entry.value(tag.path) in kinds for entry in key.entries)
        if None not in kinds and chance_within(len(named), alike, len(key.entries)) <= MAX_CHANCE:
            values = tuple(value for value, _ in tag.field.values if value in kinds)
            return Condition(tag.path, values=values)
    return None
