"""Every kind of trait, and finding them in a table. A new kind is one class and one line here."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from fixturesmith._core import paths
from fixturesmith._invariants.invariant import Condition
from fixturesmith._traits.kinds import (
    categories,
    counters,
    days,
    field_counts,
    items,
    joins,
    like_fields,
    missing,
    order,
    references,
    repeats,
    signs,
    spellings,
    twins,
)
from fixturesmith._traits.roles import Roles, find_roles, values_by_count
from fixturesmith._traits.table import Table
from fixturesmith._traits.trait import ALL_KINDS, MAIN_KINDS, NOTABLE, Trait, groups_of

_CLASSES: tuple[type[Trait], ...] = (
    repeats.RepeatWithOtherAmount,
    repeats.RepeatWithEqualAmount,
    repeats.RepeatWithOtherStatus,
    twins.Twins,
    references.Reference,
    joins.TwoChildren,
    joins.Orphan,
    joins.Childless,
    spellings.OtherCase,
    spellings.OuterSpaces,
    spellings.NumberAsText,
    spellings.NumberNotation,
    counters.Cumulative,
    counters.CounterReset,
    order.OutOfOrder,
    order.EqualTimes,
    days.TwoOffsets,
    days.Midnight,
    signs.Zero,
    signs.Negative,
    missing.Null,
    missing.Empty,
    missing.Absent,
    like_fields.Part,
    like_fields.LikeAmounts,
    like_fields.LikeTimes,
    like_fields.LikeKeys,
    items.SeveralItems,
    items.Quantity,
    categories.CategoryValue,
    repeats.Repeat,
    days.SameDay,
    field_counts.RowCounts,
    field_counts.DayCounts,
)
KINDS = {each.kind: each for each in _CLASSES}

# Each trait of a kind weighs less than the one before, so that the first few are varied.
_DISCOUNT = 0.8
# Traits are shown again for the values of this many categories. All but the first must be small.
_MAX_CATEGORIES = 3
_MAX_MINOR_VALUES = 4
_MAX_OPTIONAL_FIELDS = 2
# These bound the work on a ledger that is wide or long.
_MAX_NARROWED = 100
_MAX_NARROWED_ROWS = 2_000

# What its rows have in common, and whether it is among the MAIN_KINDS or only ALL_KINDS.
_KindOfRow = tuple[tuple[Condition, ...], int]


@dataclass(frozen=True)
class FoundTraits:
    """The traits of a table, the likeliest to trip a count first."""

    table: Table
    roles: Roles
    traits: Sequence[Trait]

    def with_narrowed(self) -> dict[Trait, Table]:
        """The traits, and again for each kind of row that has them, each with the rows it is in.

        The notable come first, then those for the main kinds of row, and the doubtful last.
        """
        early = self.table.only(islice(self.table.rows, _MAX_NARROWED_ROWS))
        kinds = list(_kinds_of_row(early, self.roles))
        notable = [trait for trait in self.traits if trait.evidence >= NOTABLE]
        found = dict.fromkeys(notable, self.table)
        found |= islice(_narrowed(early, kinds, notable), _MAX_NARROWED)
        doubtful = [trait for trait in self.traits if trait not in found]
        found |= dict.fromkeys(doubtful, self.table)
        main_kinds = [(when, level) for when, level in kinds if level == MAIN_KINDS]
        found |= islice(_narrowed(early, main_kinds, doubtful), _MAX_NARROWED // 5)
        return found


def _narrowed(
    table: Table, kinds: Sequence[_KindOfRow], traits: Sequence[Trait]
) -> Iterator[tuple[Trait, Table]]:
    for when, level in kinds:
        rows = table.where(when)
        for trait in traits:
            applies = all(trait.can_be_narrowed_by(condition.path) for condition in when)
            if applies and trait.per_kind >= level and groups_of(rows, trait):
                yield replace(trait, when=when), rows


def find_traits(table: Table, first: Collection[str] = ()) -> FoundTraits:
    """Search a table. The fields in `first` are searched even if it is too wide for all."""
    roles = find_roles(table, first)
    weights: dict[Trait, float] = {}
    for kind in _CLASSES:
        proposed = sorted(dict.fromkeys(kind.propose(table, roles)), key=lambda t: -t.evidence)
        if first:
            proposed.sort(key=lambda trait: sum(path not in first for path in trait.paths[:2]))
        shown = (trait for trait in proposed if groups_of(table, trait))
        for place, trait in enumerate(islice(shown, kind.limit)):
            weights[trait] = kind.importance * trait.evidence * _DISCOUNT**place
    return FoundTraits(table, roles, sorted(weights, key=lambda trait: -weights[trait]))


def _kinds_of_row(table: Table, roles: Roles) -> Iterator[_KindOfRow]:
    """The most typical rows, each value of each category, and rows with and without a field."""
    names = [path for path in roles.row_categories if path not in roles.keys]
    values = [values_by_count(table, path) for path in names[:_MAX_CATEGORIES]]
    values = values[:1] + [each for each in values[1:] if len(each) <= _MAX_MINOR_VALUES]
    typical: tuple[Condition, ...] = ()
    for each in filter(None, values):
        typical += tuple(values_by_count(table.where(typical), each[0].path, in_ledger=False)[:1])
    if len(typical) > 1:
        yield typical, MAIN_KINDS
    for place, each in enumerate(values):
        level = MAIN_KINDS if place == 0 else ALL_KINDS
        for condition in each:
            yield (condition,), level
    for path in islice(_optional_fields(table, roles), _MAX_OPTIONAL_FIELDS):
        yield (Condition(path, not_null=True),), ALL_KINDS
        yield (Condition(path, values=(None,)),), ALL_KINDS


def _optional_fields(table: Table, roles: Roles) -> Iterator[str]:
    """Top-level fields that divide the rows otherwise than their kinds, or each other, do."""
    kinds = table.filled(roles.row_categories[0]) if roles.row_categories else {}
    seen = []
    for path, field in table.shape.fields.items():
        if paths.parent(path) or field.present - field.null in (0, table.shape.rows):
            continue
        having = table.where((Condition(path, not_null=True),)).rows.keys()
        kinds_with = {kinds.get(number) for number in having}
        kinds_without = {kinds.get(number) for number in table.rows.keys() - having}
        if having not in seen and kinds_with & kinds_without:
            seen.append(having)
            yield path
