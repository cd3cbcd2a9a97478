"""Finding the relations that hold in some rows, and that chance would not give."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from fixturesmith._core.rows import Row
from fixturesmith._fields.field import Field
from fixturesmith._invariants.checker import Checker
from fixturesmith._invariants.entries import Entry
from fixturesmith._invariants.invariant import MAX_CHANCE, MIN_ROWS, Condition
from fixturesmith._invariants.kinds import RELATIONS
from fixturesmith._invariants.on_values import Memory
from fixturesmith._invariants.relation import Relation
from fixturesmith._invariants.relations.equal import Equal
from fixturesmith._invariants.table import EntryTable, RowSample

# Equal is first, so that copies can be set aside. Formulas come before what they imply.
_KINDS: list[type[Relation]] = [Equal, *(each for each in RELATIONS[::-1] if each is not Equal)]
# A relation is kept as weak if, of all that were tried, this many would hold as well by luck.
_MAX_BY_LUCK = 0.5
_MAX_OF_A_KIND, _MAX_WEAK = 60, 20
# Relations are proposed from this many first rows and the rare ones, and then tested on all.
_PROPOSED_FROM = 1_500
# Fewer entries can't tell any relation from chance.
_MIN_ENTRIES = 4
# For one kind in one table. Only fields that all follow from one counter give so many.
_MAX_CANDIDATES, _MAX_FOUND = 4_000, 100
# What it costs to propose and refute a candidate, in tests of one entry.
_CANDIDATE_COST = 5


@dataclass(frozen=True)
class _Mined:
    """A relation that held, with the chance that it would among unrelated fields."""

    relation: Relation
    chance: float
    # The rows in which it was tested.
    rows: frozenset[int] = frozenset()


def find_relations(
    fields: Mapping[str, Field], rows: Mapping[int, Row], total: int
) -> tuple[list[Relation], list[str]]:
    """The relations in `rows`, and a note on anything that was cut.

    The rows are by number: the first ones of `total`, and then some that are scattered.
    """
    unbroken = sum(number == place for place, number in enumerate(rows))
    scattered = list(rows)[unbroken:][: _PROPOSED_FROM // 3]
    proposing = [*range(min(unbroken, _PROPOSED_FROM)), *scattered]
    miner = _Miner(RowSample(fields, {number: rows[number] for number in proposing}))
    for whole in miner.sample.tables.values():
        miner.mine(whole, tables=1)
    # What holds for all rows matters most, so it has the first call on the budget.
    for whole in miner.sample.tables.values():
        parts = list(whole.by_tag_value())
        for part in parts:
            miner.mine(part, tables=len(parts))
    found = _tested_on_all(_merged(miner.found), fields, rows, total)
    found = _without_implied(found, fields)
    kept = _best(found)
    notes = []
    if miner.sample.is_capped:
        notes.append("With so many fields, not every pair is searched for a relation.")
    if len(kept) < len(found):
        notes.append(f"Only the {len(kept):,} likeliest of {len(found):,} relations are kept.")
    return kept, notes


class _Miner:
    """Tests the candidates of each kind in a sample's tables, and collects those that hold."""

    def __init__(self, sample: RowSample) -> None:
        self.sample = sample
        self.found: list[_Mined] = []
        # The facts that hold whatever the tag.
        self._general: set[Hashable] = set()

    def mine(self, table: EntryTable, tables: int) -> None:
        """Search one table, of `tables` that are searched alike."""
        for kind in _KINDS:
            if len(table.entries) < _MIN_ENTRIES or not self.sample.spend(0):
                return
            candidates = list(islice(kind.candidates(table), _MAX_CANDIDATES))
            self.sample.is_capped |= len(candidates) == _MAX_CANDIDATES
            self._test(candidates, table, tables * max(len(candidates), len(table.columns)))

    def _test(self, candidates: Sequence[Relation], table: EntryTable, tried: int) -> None:
        held: set[Hashable] = set()
        most = len(self.found) + _MAX_FOUND
        for candidate in candidates:
            if candidate.fact in held or candidate.fact in self._general:
                continue
            if len(self.found) == most or not self.sample.spend(_CANDIDATE_COST):
                self.sample.is_capped = True
                break
            if tested := _tested(candidate, candidate.rows_to_test(table)):
                self.sample.spend(len(tested))
                held.add(candidate.fact)
                self._weigh(candidate, tested, table, tried)
        if table.when is None:
            self._general |= held

    def _weigh(
        self, relation: Relation, tested: list[Entry], table: EntryTable, tried: int
    ) -> None:
        chance = relation.chance(tested, table) * tried if len(tested) >= MIN_ROWS else 1
        if chance > _MAX_BY_LUCK:
            return
        weak = chance > MAX_CHANCE or not relation.is_plausible(tested)
        self.found.append(_Mined(replace(relation, weak=weak), chance))
        if isinstance(relation, Equal) and not weak:
            self._set_aside_copy(relation, len(tested), table)

    def _set_aside_copy(self, equal: Equal, support: int, table: EntryTable) -> None:
        """A field that equals another in all its rows has no relations of its own."""
        for path in equal.paths:
            if len(table.by_path[path].entries) == support:
                table.columns = [column for column in table.columns if column.path != path]
                return


def _merged(found: Sequence[_Mined]) -> list[_Mined]:
    """One relation for all the values of a tag for which the same holds within a row."""
    merged: dict[Hashable, _Mined] = {}
    for each in found:
        relation, when = each.relation, each.relation.when
        if when is None or relation.SPANS_ROWS:
            merged[relation] = each
            continue
        alike = replace(relation, when=Condition(when.path))
        if (earlier := merged.get(alike)) and earlier.relation.when:
            values = earlier.relation.when.values + when.values
            both = replace(relation, when=replace(when, values=values))
            each = _Mined(both, min(earlier.chance, each.chance))
        merged[alike] = each
    return list(merged.values())


def _tested_on_all(
    found: Sequence[_Mined], fields: Mapping[str, Field], rows: Mapping[int, Row], total: int
) -> list[_Mined]:
    """Those that hold in all the rows, with their support."""
    if not found:
        return []
    read = Checker(fields, [each.relation for each in found]).read
    entries = [read(row, number) for number, row in rows.items()]
    unbroken = [entry for place, entry in enumerate(entries) if entry.row == place]
    having: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        for path in (*entry.values, *entry.items):
            having[path].append(entry)
    held = []
    for each in found:
        relation = each.relation
        if relation.NEEDS_EVERY_ROW:
            usable = to_test = unbroken
        else:
            # Most rows of a mixed ledger lack its fields.
            usable, to_test = entries, having[relation.scope or relation.needs[0]]
        if tested := _tested(relation, to_test):
            size = len(tested)
            relation = replace(
                relation.refined(tested), support=size, of=size, estimated=len(usable) < total
            )
            held.append(_Mined(relation, each.chance, frozenset(entry.row for entry in tested)))
    return held


def _tested(relation: Relation, rows: Iterable[Entry]) -> list[Entry]:
    """The entries that a relation was tested in; none if it failed in one."""
    memory = Memory()
    tested: list[Entry] = []
    for row in rows:
        for entry in relation.entries(row):
            if not relation.holds(entry, memory):
                return []
            tested.append(entry)
        relation.remember(row, memory)
    return tested


def _without_implied(found: Sequence[_Mined], fields: Mapping[str, Field]) -> list[_Mined]:
    """Leave out, the last first, each relation that follows from those that are left."""
    left = list(found)
    for each in reversed(found):
        relation = each.relation
        others = list(_covering(each, left))
        is_repeated = any(other.fact == relation.fact for other in others)
        if is_repeated or relation.follows_from(others, fields):
            left.remove(each)
    return left


def _covering(one: _Mined, found: Sequence[_Mined]) -> Iterator[Relation]:
    """The other relations that were tested in all the rows of this one, and are as sure."""
    for other in found:
        is_as_sure = one.relation.weak or not other.relation.weak
        if other is not one and is_as_sure and other.rows >= one.rows:
            yield other.relation


def _best(found: Sequence[_Mined]) -> list[Relation]:
    by_kind: dict[str, list[Relation]] = {}
    for each in sorted(found, key=lambda each: (each.relation.when is not None, each.chance)):
        relation = each.relation
        by_kind.setdefault("weak" if relation.weak else relation.kind, []).append(relation)
    kept = []
    for name, relations in by_kind.items():
        kept += relations[: _MAX_WEAK if name == "weak" else _MAX_OF_A_KIND]
    return kept
