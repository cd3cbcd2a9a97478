"""Order: `ascending` and `descending` over the whole ledger, and `ascending-per-key`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise
from math import perm
from typing import Any, Self

from fixturesmith._core import paths
from fixturesmith._fields.field import Field
from fixturesmith._fields.meaning import is_named_like_a_key
from fixturesmith._fields.span import ValueRange
from fixturesmith._invariants.chance import is_near, is_weak
from fixturesmith._invariants.entries import Entry
from fixturesmith._invariants.invariant import Condition, Invariant
from fixturesmith._invariants.on_values import Memory, Repair, ValueInvariant, ValueMaker
from fixturesmith._invariants.relation import Relation, is_reachable
from fixturesmith._invariants.relations.determines import dependencies
from fixturesmith._invariants.relations.running_totals import RunningTotal
from fixturesmith._invariants.table import EntryTable

_ENTRIES_PROBED = 200


class Ordered(ValueInvariant):
    """`then` never goes down from one row to the next; or, if descending, never up."""

    SPANS_ROWS = True

    def __str__(self) -> str:
        return f"{self.then} is in {self.kind} order"

    @property
    def direction(self) -> int:
        return -1 if self.kind == "descending" else 1

    @property
    def allow_line(self) -> str:
        return f"{self.paths[0]} out of order"

    @property
    def unbounded(self) -> tuple[str, ...]:
        return self.paths

    def key(self, entry: Entry) -> Any:
        return None

    def holds(self, entry: Entry, memory: Memory) -> bool:
        number, before = entry.number(self.paths[0]), memory.get(self.key(entry))
        return number is None or before is None or self.direction * (number - before) >= 0

    def remember(self, row: Entry, memory: Memory) -> None:
        if self.applies(row) and (number := row.number(self.paths[0])) is not None:
            memory.keep(self.key(row), number)

    def repairs(self, entry: Entry, memory: Memory, make: ValueMaker) -> Iterator[Repair]:
        path, before = self.paths[0], memory[self.key(entry)]
        for step in (0, 1):  # the step is for a field that is also unique
            yield path, make.written(entry, path, before + self.direction * step)


class AscendingPerKey(Relation, Ordered):
    """The one member never falls within a value of `per`; if `backward`, it never rises."""

    KIND = "ascending-per-key"
    MEMBERS = (1, 1)

    @classmethod
    def candidates(cls, table: EntryTable) -> Iterator[Self]:
        if table.scope != paths.ROOT:
            return
        keys = table.repeating_keys
        for column in table.columns:
            if not column.is_numeric or table.whole.by_path[column.path].is_sorted:
                continue
            for key in keys:
                if key is column or key.rows.isdisjoint(column.rows):
                    continue
                rising = cls.between(table, column.path, per=key.path)
                entries = islice(table.having(column.path, key.path), _ENTRIES_PROBED)
                # Its first step says which way it could run.
                step = next(filter(None, map(rising._step, rising.steps(entries))), 0)
                if step > 0:
                    yield rising
                elif step < 0:
                    yield cls.between(table, column.path, per=key.path, backward=True)

    def _step(self, pair: tuple[Entry, Entry]) -> int:
        """1 if the second entry goes on from the first, -1 if it goes back, and else 0."""
        before, after = (entry.number(self.paths[0]) for entry in pair)
        if before is None or after is None:
            return 0
        return self.direction * ((after > before) - (after < before))

    def chance(self, tested: Sequence[Entry], table: EntryTable) -> float:
        # How often it goes back between rows of different keys tells how often it would within one.
        changes = [pair for pair in pairwise(tested) if self.key(pair[0]) != self.key(pair[1])]
        falls = sum(self._step(pair) < 0 for pair in changes) / max(1, len(changes))
        rises = sum(self._step(pair) > 0 for pair in self.steps(tested))
        return (1 - min(falls, 0.5)) ** rises

    def follows_from(self, others: Sequence[Relation], fields: Mapping[str, Field]) -> bool:
        """What never falls within a session never falls within one of its messages."""
        links = dependencies(others)
        for other in others:
            is_total = isinstance(other, RunningTotal) and other.never_falls(fields)
            is_ordered = is_total or other.kind == self.kind
            if not is_ordered or (other.paths[0], other.backward) != (self.paths[0], self.backward):
                continue
            if other.per is None or is_reachable(self.needs[-1], other.per.path, links):
                return True
        return False

    @property
    def direction(self) -> int:
        return -1 if self.backward else 1

    @property
    def unbounded(self) -> tuple[str, ...]:
        return ()

    def sentence(self) -> str:
        return f"{self.paths[0]} never {'rises' if self.backward else 'falls'}"

    def repairs(self, entry: Entry, memory: Memory, make: ValueMaker) -> Iterator[Repair]:
        path, before = self.paths[0], memory[self.key(entry)]
        low, high = (None, before) if self.backward else (before, None)
        yield from make.between(entry, path, low, high)
        yield self.needs[-1], make.unused(entry, self.needs[-1])


def order_invariant(field: Field, span: ValueRange, files: Sequence[str]) -> Invariant | None:
    if not (field.is_time or is_named_like_a_key(field.path)) or field.values:
        return None
    is_ascending = len(span.rises) >= len(span.falls)
    steps, slips = (span.rises, span.falls) if is_ascending else (span.falls, span.rises)
    kind, rows = "ascending" if is_ascending else "descending", span.count
    then = Condition(field.path)
    if steps and not slips:
        # Of all orders of the rows, few are sorted, unless nearly all the values are equal.
        chance = 2 / perm(rows, len(steps))
        return Ordered(kind, rows, rows, then=then, weak=is_weak(rows, chance))
    if len(steps) > len(slips) and is_near(len(slips), rows):
        lines = tuple((files[position.file], position.line) for position in slips)
        return Ordered(kind, rows - len(slips), rows, then=then, lines=lines)
    return None
