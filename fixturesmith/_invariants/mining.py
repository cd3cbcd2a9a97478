"""Finding the relations that hold in some rows, and that chance would not give."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

from fixturesmith._core.rows import Row
from fixturesmith._fields.field import Field
from fixturesmith._invariants.entries import Entry
from fixturesmith._invariants.invariant import MAX_CHANCE, MIN_ROWS, Condition
from fixturesmith._invariants.kinds import RELATIONS
from fixturesmith._invariants.on_values import Memory
from fixturesmith._invariants.relation import Relation
from fixturesmith._invariants.relations.equal import Equal
from fixturesmith._invariants.relations.references import RefersTo
from fixturesmith._invariants.table import RowSample, Table

# A relation is kept as weak if, of all that were tried, this many would hold as well by luck.
_MAX_BY_LUCK = 0.5
_MAX_OF_A_KIND, _MAX_WEAK = 60, 20
# In tests of one entry. Only a ledger with hundreds of relations spends it.
_BUDGET = 1_000_000


@dataclass(frozen=True)
class _Found:
    relation: Relation
    chance: float
    # The rows in which it was tested.
    rows: frozenset[int]


def find_relations(
    fields: Mapping[str, Field], rows: Mapping[int, Row], total: int
) -> tuple[list[Relation], list[str]]:
    """The relations in `rows`, which are by number and some of `total`; and notes on any cut."""
    miner = _Miner(RowSample(fields, rows), total)
    for whole in miner.sample.tables.values():
        miner.mine(whole, tables=1)
        parts = list(whole.by_tag_value())
        for part in parts:
            miner.mine(part, tables=len(parts))
    found = _without_implied(_merged(miner.found), fields)
    kept = _best(found)
    notes = []
    if miner.sample.is_capped or miner.budget < 0:
        notes.append("With so many fields, not every pair is searched for a relation.")
    if len(kept) < len(found):
        notes.append(f"Only the {len(kept):,} likeliest of {len(found):,} relations are kept.")
    return kept, notes


class _Miner:
    def __init__(self, sample: RowSample, total: int) -> None:
        self.sample = sample
        self.found: list[_Found] = []
        self.budget = _BUDGET
        self._total = total
        # The facts that hold whatever the tag.
        self._general: set[Hashable] = set()

    def mine(self, table: Table, tables: int) -> None:
        """Search one table, of `tables` that are searched alike."""
        for kind in RELATIONS:
            if self.budget < 0:
                return
            candidates = list(kind.candidates(table))
            tried = tables * max(len(candidates), len(table.columns))
            held = self._general if table.when is None else set(self._general)
            for candidate in candidates:
                if candidate.fact not in held and (tested := self._test(candidate, table)):
                    held.add(candidate.fact)
                    self._weigh(candidate, tested, table, tried)

    def _test(self, relation: Relation, table: Table) -> list[Entry]:
        """The entries that it was tested in; none if it failed in one."""
        memory = Memory()
        tested: list[Entry] = []
        for row in self._rows_for(relation, table) if self.budget >= 0 else ():
            entries = relation.entries(row)
            self.budget -= len(entries)
            for entry in entries:
                if not relation.holds(entry, memory):
                    return []
            tested += entries
            relation.remember(row, memory)
        return tested

    def _rows_for(self, relation: Relation, table: Table) -> Iterable[Entry]:
        if isinstance(relation, RefersTo):
            return self.sample.unbroken  # the rows that it names are others
        rows = (row for row, _ in groupby(entry.root for entry in table.having(*relation.needs)))
        if relation.NEEDS_EVERY_ROW:
            return takewhile(lambda row: row.row < len(self.sample.unbroken), rows)
        return rows

    def _weigh(self, relation: Relation, tested: list[Entry], table: Table, tried: int) -> None:
        chance = relation.chance(tested, table) * tried if len(tested) >= MIN_ROWS else 1
        if chance > _MAX_BY_LUCK:
            return
        rows = self.sample.unbroken if relation.NEEDS_EVERY_ROW else self.sample.rows
        relation = replace(
            relation,
            support=len(tested),
            of=len(tested),
            weak=chance > MAX_CHANCE or not relation.is_plausible(tested),
            estimated=len(rows) < self._total,
        )
        self.found.append(_Found(relation, chance, frozenset(entry.row for entry in tested)))
        if isinstance(relation, Equal) and not relation.weak:
            self._set_aside_copy(relation, table)

    def _set_aside_copy(self, equal: Equal, table: Table) -> None:
        """A field that equals another in all its rows has no relations of its own."""
        for path in equal.paths:
            if len(table.by_path[path].entries) == equal.support:
                table.columns = [column for column in table.columns if column.path != path]
                return


def _merged(found: Sequence[_Found]) -> list[_Found]:
    """One relation for all the values of a tag for which the same holds within a row."""
    merged: dict[Hashable, _Found] = {}
    for each in found:
        relation, when = each.relation, each.relation.when
        if when is None or relation.SPANS_ROWS:
            merged[relation] = each
            continue
        alike = replace(relation, when=Condition(when.path), support=0, of=0)
        if (earlier := merged.get(alike)) and earlier.relation.when:
            values = earlier.relation.when.values + when.values
            support = earlier.relation.support + relation.support
            both = replace(relation, when=replace(when, values=values), support=support, of=support)
            each = _Found(both, min(earlier.chance, each.chance), earlier.rows | each.rows)
        merged[alike] = each
    return list(merged.values())


def _without_implied(found: Sequence[_Found], fields: Mapping[str, Field]) -> list[_Found]:
    """Leave out, the last first, each relation that follows from those that are left."""
    left = list(found)
    for each in reversed(found):
        relation = each.relation
        others = list(_covering(each, left))
        is_said = any(other.fact == relation.fact for other in others)
        if is_said or relation.follows_from(others, fields):
            left.remove(each)
    return left


def _covering(one: _Found, found: Sequence[_Found]) -> Iterator[Relation]:
    """The other relations that were tested in all the rows of this one, and are as sure."""
    for other in found:
        is_as_sure = one.relation.weak or not other.relation.weak
        if other is not one and is_as_sure and other.rows >= one.rows:
            yield other.relation


def _best(found: Sequence[_Found]) -> list[Relation]:
    piles: dict[str, list[Relation]] = {}
    for each in sorted(found, key=lambda each: (each.relation.when is not None, each.chance)):
        relation = each.relation
        piles.setdefault("weak" if relation.weak else relation.kind, []).append(relation)
    kept = []
    for name, pile in piles.items():
        kept += pile[: _MAX_WEAK if name == "weak" else _MAX_OF_A_KIND]
    return kept
