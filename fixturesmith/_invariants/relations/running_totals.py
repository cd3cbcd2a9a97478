"""`running-total`: a balance is the one before plus the row's amounts."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, Self

from fixturesmith._core import paths
from fixturesmith._fields.field import Field
from fixturesmith._invariants.entries import Entry, Number, size_of
from fixturesmith._invariants.on_values import Memory, Repair, ValueMaker
from fixturesmith._invariants.relation import Relation
from fixturesmith._invariants.relations.formula import FLOAT_ERROR, Formula, signed_terms
from fixturesmith._invariants.table import EntryTable

# Amounts by path, each with its sign.
_Terms = dict[str, int]
# The entry whose amounts moved the balance, by how much, and how far off that may be.
_Move = tuple[Entry, Number, Number]

_MAX_TERMS = 3
_MOVES_PROBED = 300


class RunningTotal(Formula):
    """The members are the balance and its amounts, and `factors` has the sign of each amount.

    It holds overall or `per` key, and may run `backward`. An amount that is not there is zero.
    """

    KIND = "running-total"
    MEMBERS = (2, 1 + _MAX_TERMS)
    SPANS_ROWS = NEEDS_EVERY_ROW = True

    @classmethod
    def candidates(cls, table: EntryTable) -> Iterator[Self]:
        if table.scope != paths.ROOT:
            return
        quantities = [column for column in table.columns if column.is_quantity]
        amounts: dict[str, list[str]] = {column.path: [] for column in quantities}
        for first, second in table.pairs(quantities):
            amounts[first.path].append(second.path)
            amounts[second.path].append(first.path)
        keys = [key.path for key in table.repeating_keys]
        for balance in quantities:
            if not amounts[balance.path]:
                continue
            for per in (None, *keys):
                for backward in (False, True):
                    moves = _moves(table, balance.path, per, backward)
                    if terms := _explaining(islice(moves, _MOVES_PROBED), amounts[balance.path]):
                        details: dict[str, Any] = {"backward": backward, "per": per}
                        details["factors"] = tuple(terms.values())
                        for places in (None, balance.places):
                            yield cls.between(table, balance.path, *terms, places=places, **details)

    def chance(self, tested: Sequence[Entry], table: EntryTable) -> float:
        return super().chance([entry for _, entry in self.steps(tested)], table)

    def follows_from(self, others: Sequence[Relation], fields: Mapping[str, Field]) -> bool:
        """One is enough, and the one over the longest stretches was proposed first."""
        return any(each.kind == self.kind and each.paths[0] == self.paths[0] for each in others)

    def never_falls(self, fields: Mapping[str, Field]) -> bool:
        is_added = min(self.factors) > 0
        return is_added and all(fields[path].is_at_least(0) for path in self.paths[1:])

    @cached_property
    def needs(self) -> tuple[str, ...]:
        return (self.paths[0], self.per.path) if self.per else self.paths[:1]

    @property
    def unbounded(self) -> tuple[str, ...]:
        return self.paths[:1]

    def sentence(self) -> str:
        neighbour = "the next one" if self.backward else "the one before"
        return f"{self.paths[0]} is {neighbour} {signed_terms(self.paths[1:], self.factors)}"

    def _change(self, entry: Entry) -> Number:
        terms = zip(self.paths[1:], self.factors, strict=True)
        return sum(int(factor) * (entry.number(path) or 0) for path, factor in terms)

    def result(self, entry: Entry, memory: Memory) -> Number | None:
        carried: Number | None = memory.get(self.key(entry))
        return carried if carried is None or self.backward else carried + self._change(entry)

    def result_in_floats(self, entry: Entry, memory: Memory) -> float:
        carried = float(memory.get(self.key(entry), 0))
        return carried if self.backward else carried + float(self._change(entry))

    def remember(self, row: Entry, memory: Memory) -> None:
        if self.applies(row) and (balance := row.number(self.paths[0])) is not None:
            memory.keep(self.key(row), balance - self._change(row) if self.backward else balance)

    def repairs(self, entry: Entry, memory: Memory, make: ValueMaker) -> Iterator[Repair]:
        balance, expected = self.paths[0], self.result(entry, memory) or 0
        rounded = self.rounded_result(entry, memory)
        yield balance, make.written(entry, balance, rounded, in_full=True)
        shortfall = (entry.number(balance) or 0) - expected
        for path, factor in zip(self.paths[1:], self.factors, strict=True):
            if not self.backward and (amount := entry.number(path)) is not None:
                yield path, make.written(entry, path, amount + int(factor) * shortfall)


def _moves(table: EntryTable, balance: str, per: str | None, backward: bool) -> Iterator[_Move]:
    latest: dict[Any, Entry] = {}
    for entry in table.having(balance, per or balance):
        key = entry.value(per) if per else None
        if before := latest.get(key):
            newer, older = (before, entry) if backward else (entry, before)
            after = newer.number(balance) or 0
            yield newer, after - (older.number(balance) or 0), size_of(after) * FLOAT_ERROR
        latest[key] = entry


def _explaining(moves: Iterator[_Move], amounts: Sequence[str]) -> _Terms:
    """The amounts that account for every move. Each is taken up at the first move that needs it."""
    terms: _Terms = {}
    for entry, change, slack in moves:
        rest = change - sum(sign * (entry.number(path) or 0) for path, sign in terms.items())
        if size_of(rest) <= slack:
            continue
        for path in amounts:
            amount = entry.number(path) or 0
            if path not in terms and size_of(size_of(amount) - size_of(rest)) <= slack:
                terms[path] = 1 if amount * rest > 0 else -1
                break
        else:
            return {}
    return terms if len(terms) <= _MAX_TERMS else {}
