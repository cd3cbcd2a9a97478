"""The base of the relations: invariants between values, in one row or across rows."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, takewhile
from typing import TYPE_CHECKING, Any, ClassVar, Self

from fixturesmith._fields.field import Field
from fixturesmith._invariants.entries import Entry
from fixturesmith._invariants.invariant import Condition, side_from_json, side_to_json
from fixturesmith._invariants.on_values import ValueInvariant

if TYPE_CHECKING:
    from fixturesmith._invariants.table import EntryTable

# What an `allow` line for a relation starts with. The rest is the relation's sentence.
BREAKING = "breaking "
_DETAILS = ("factors", "unit", "sign", "places", "rounding", "blank_is_zero", "backward")


@dataclass(frozen=True)
class Relation(ValueInvariant):
    """A relation between `members`. With `when`, it holds only in rows with those tag values.

    A kind of relation is one subclass, with its `candidates`, `chance`, `sentence`, `holds` and
    `repairs`. Each says which of the details below it uses.
    """

    KIND: ClassVar[str]
    # How many `members` it has, at least and at most.
    MEMBERS: ClassVar[tuple[int, int]] = (2, 2)
    # Whether it holds only with no row missing. The others hold on any part of a ledger.
    NEEDS_EVERY_ROW: ClassVar[bool] = False

    # The key within whose values it holds.
    per: Condition | None = None
    factors: tuple[float, ...] = ()
    unit: str | None = None
    sign: str | None = None
    # The decimals that the result is rounded to; None if it is exact.
    places: int | None = None
    rounding: str | None = None
    blank_is_zero: bool = False
    # Whether it runs from the last row to the first, as in a statement with the newest on top.
    backward: bool = False

    @classmethod
    def between(
        cls, table: "EntryTable", *fields: str, per: str | None = None, **details: Any
    ) -> Self:
        """A candidate, which has no support yet."""
        members = tuple(map(Condition, fields))
        key = None if per is None else Condition(per)
        return cls(cls.KIND, 0, 0, table.when, members=members, per=key, **details)

    @classmethod
    def candidates(cls, table: "EntryTable") -> Iterator[Self]:
        """What may hold in the table. Of those that are one `fact`, the strongest comes first."""
        raise NotImplementedError

    def rows_to_test(self, table: "EntryTable") -> Iterator[Entry]:
        rows = (row for row, _ in groupby(entry.root for entry in table.having(*self.needs)))
        if self.NEEDS_EVERY_ROW:
            return takewhile(lambda row: row.row < len(table.sample.unbroken), rows)
        return rows

    def chance(self, tested: Sequence[Entry], table: "EntryTable") -> float:
        """How likely it is to hold in the `tested` entries if the fields are unrelated."""
        raise NotImplementedError

    def refined(self, tested: Sequence[Entry]) -> Self:
        """The relation with any detail that only all the `tested` entries can tell."""
        return self

    def is_plausible(self, tested: Sequence[Entry]) -> bool:
        """Whether it looks like a rule. If not it is weak, however unlikely by chance."""
        return True

    def follows_from(self, others: Sequence["Relation"], fields: Mapping[str, Field]) -> bool:
        """Whether it goes without saying, given others that hold wherever it does."""
        return False

    def bounds(self, fields: Mapping[str, Field]) -> Iterator[tuple[str, str]]:
        """The pairs of fields of which it makes the first at most the second."""
        return iter(())

    def arrows(self) -> list[tuple[str, str]]:
        """For a picture: each field that another is derived from or refers to, with that other."""
        return [(source, self.paths[0]) for source in self.paths[1:]]

    def is_well_formed(self) -> bool:
        """Whether it can be used, which a shape file that was edited may not be."""
        fewest, most = self.MEMBERS
        has_factors = most < 4 or len(self.factors) == len(self.members) - 1
        return fewest <= len(self.members) <= most and has_factors

    def sentence(self) -> str:
        raise NotImplementedError

    @cached_property
    def fact(self) -> Hashable:
        """What it says, apart from where and how strictly it holds."""
        return self.kind, self.paths, self.per, self.factors, self.unit, self.sign, self.backward

    @cached_property
    def needs(self) -> tuple[str, ...]:
        return (*self.paths, self.per.path) if self.per else self.paths

    def key(self, entry: Entry) -> Any:
        """The entry's value of `per`; None if the relation holds over the whole ledger."""
        return entry.value(self.per.path) if self.per else None

    def steps(self, entries: Iterable[Entry]) -> Iterator[tuple[Entry, Entry]]:
        """Each entry after the one before it that has the same key."""
        latest: dict[Any, Entry] = {}
        for entry in entries:
            key = self.key(entry)
            if key in latest:
                yield latest[key], entry
            latest[key] = entry

    @property
    def factor(self) -> float:
        return self.factors[0] if self.factors else 1

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return (*self.members, *filter(None, (self.per, self.when, self.then)))

    @property
    def allow_line(self) -> str:
        return f"{BREAKING}{self}"

    @property
    def memory_key(self) -> str | None:
        return self.per.path if self.per else super().memory_key

    def __str__(self) -> str:
        per = f" within each {self.per}" if self.per else ""
        when = f" when {self.when}" if self.when else ""
        return f"{self.sentence()}{per}{when}"

    def with_conditions(self, change: Callable[[Condition], Condition]) -> Self:
        return replace(super().with_conditions(change), per=self.per and change(self.per))

    def _sides_to_json(self) -> dict[str, Any]:
        document: dict[str, Any] = {"fields": list(self.paths)}
        for key, side in (("per", self.per), ("if", self.when), ("then", self.then)):
            if side:
                document |= side_to_json(key, side)
        for name in _DETAILS:
            value = getattr(self, name)
            if value is not getattr(Relation, name) and value != ():
                document[name] = list(value) if name == "factors" else value
        return document

    @classmethod
    def from_json(cls, document: dict[str, Any]) -> Self:
        details = {name: document[name] for name in _DETAILS if name in document}
        details["factors"] = tuple(details.get("factors", ()))
        return replace(super().from_json(document), per=side_from_json("per", document), **details)


def is_reachable(start: str, goal: str, links: Sequence[tuple[str, str]]) -> bool:
    """Whether a chain of the (from, to) links leads from one field to another."""
    following: dict[str, list[str]] = {}
    for source, target in links:
        following.setdefault(source, []).append(target)
    reached, pending = {start}, [start]
    while pending:
        for target in following.get(pending.pop(), ()):
            if target not in reached:
                reached.add(target)
                pending.append(target)
    return goal in reached
