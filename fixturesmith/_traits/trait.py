"""What every kind of trait can do."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, starmap
from operator import ne
from typing import Any, ClassVar, Self

from fixturesmith._invariants.invariant import Condition
from fixturesmith._traits.reading import Reading, RuleProbe
from fixturesmith._traits.roles import Roles
from fixturesmith._traits.table import Table, per_table

# The numbers of one to four rows, in order.
Group = tuple[int, ...]
# For each thing that can be counted, the result of each way of counting it.
Tallies = Mapping[Any, Sequence[Hashable]]

# With less evidence than this, a trait may be an accident: it gets rows, but is not pointed out.
NOTABLE = 0.5
# The main kinds of row are the most typical, and those of the first category.
NO_KINDS, MAIN_KINDS, ALL_KINDS = range(3)


@dataclass(frozen=True)
class Trait(ABC):
    """Something in a ledger on which two reasonable ways of counting disagree.

    Every method that takes a table works on any rows: the ledger's, a fixture's or a witness's.
    """

    # Its name in the shape file.
    kind: ClassVar[str]
    # How often this kind trips a count, from 0 to 1.
    importance: ClassVar[float] = 1.0
    # How many of this kind one ledger may have. Those with the most evidence are kept.
    limit: ClassVar[int] = 4
    # For which kinds of row a fixture shows it again, since rules filter before they count.
    per_kind: ClassVar[int] = NO_KINDS
    # False for a kind that follows from the fields of a shape.
    is_stored: ClassVar[bool] = True

    # The fields that it is about, some of them with one value.
    sides: tuple[Condition, ...]
    # From 0 to 1, in coarse steps, so that a few more rows seldom change it.
    evidence: float = field(default=1.0, compare=False)
    # A number whose meaning is the kind's own, such as the minutes between two time zones.
    detail: int = 0
    # The kind of row that it is narrowed to. Callers pass `table.where(trait.when)`.
    when: tuple[Condition, ...] = ()

    @classmethod
    def of(cls, *paths: str, evidence: float = 1.0, detail: int = 0) -> Self:
        return cls(tuple(map(Condition, paths)), evidence, detail)

    @cached_property
    def paths(self) -> tuple[str, ...]:
        return tuple(side.path for side in self.sides)

    @property
    def shown_paths(self) -> Sequence[str]:
        """The fields to show of its rows."""
        return list(dict.fromkeys(self.paths))[:4]

    @classmethod
    @abstractmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        """The traits of this kind that a ledger may have. Those without a group are dropped."""

    @abstractmethod
    def groups(self, table: Table) -> Iterable[Group]:
        """The smallest groups of rows that show it, the clearest first."""

    @abstractmethod
    def sentence(self) -> str:
        """What it is, in the ledger's words: "message.id repeats with another output_tokens"."""

    def count(self, table: Table) -> int:
        """How often it occurs."""
        return len(groups_of(table, self))

    def tallies(self, table: Table) -> Tallies:
        """Ways of counting. Those that differ in the ledger have to differ in a fixture."""
        return {"groups": (0, self.count(table))}

    def ledger_tallies(self, table: Table) -> Tallies:
        """The tallies of the whole ledger, of which the table may be a part."""
        return self.tallies(table)

    def additions(self, table: Table, chosen: Collection[int]) -> Iterable[Group]:
        """Rows that may make the tallies differ, if they are added to the chosen ones."""
        return groups_of(table, self)

    def can_be_narrowed_by(self, path: str) -> bool:
        """False for a field that the trait itself compares."""
        return path != self.paths[0]

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        """The other ways of reading the ledger that this trait suggests for a rule."""
        yield from ()

    def most_telling(self, table: Table) -> Self:
        """The part of the trait that some rows fail to show, if it has parts."""
        return self

    @cached_property
    def _hash(self) -> int:
        return hash((self.kind, self.sides, self.detail, self.when))

    def __hash__(self) -> int:
        return self._hash  # traits are looked up many thousand times

    def __str__(self) -> str:
        if self.when:
            return f"{self.sentence()} (in {_describe(self.when)})"
        return self.sentence()


def _describe(conditions: Sequence[Condition]) -> str:
    """A kind of row. Several conditions are the commonest values, of which one says enough."""
    first = conditions[0]
    rows = "typical rows" if conditions[1:] else "rows"
    if first.values == (None,):
        return f"{rows} without {first.path}"
    return f"{rows} with {first if first.values else first.path}"


@per_table
def groups_of(table: Table, trait: Trait) -> list[Group]:
    return list(dict.fromkeys(trait.groups(table)))


def count_ties(here: Tallies, in_ledger: Tallies) -> Counter[Any]:
    """The sets of tallies that are equal here, each with its pairs that differ in the ledger."""
    ties: Counter[Any] = Counter()
    for name, real in in_ledger.items():
        ours = here.get(name) or [0] * len(real)
        if len(set(ours)) == len(ours):
            continue
        places: dict[Hashable, list[int]] = {}
        for place, value in enumerate(ours):
            places.setdefault(value, []).append(place)
        for tied in places.values():
            pairs = combinations([real[place] for place in tied], 2)
            if len(tied) > 1 and (differing := sum(starmap(ne, pairs))):
                ties[name, *tied] = differing
    return ties
