"""Tags: fields with few values that decide which other fields a row has.

Their invariants are `brings`, `excludes` and `only-with`.
"""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from math import fsum
from typing import Any, NamedTuple

from fixturesmith._core.rows import Scalar
from fixturesmith._fields.cooccurrence import CooccurrenceCounts
from fixturesmith._fields.field import Field
from fixturesmith._fields.node import Node
from fixturesmith._invariants.chance import (
    chance_apart,
    chance_within,
    is_near,
    is_weak,
    ways_to_choose,
)
from fixturesmith._invariants.groups import Group, Groups
from fixturesmith._invariants.invariant import MAX_CHANCE, Condition, Invariant
from fixturesmith._invariants.presence import Exclusion, Requirement

FEW_VALUES = 12
# A larger number is a size or an id that happens to recur.
_MAX_CODE = 999


class Brings(Requirement):
    """The tag value `when` never comes without `then`."""

    SENTENCE = "{when} brings {then}"


class Excludes(Exclusion):
    """The tag values `when` never come with `then`."""

    SENTENCE = "{when} excludes {then}"


class OnlyWith(Exclusion):
    """`when` comes only with the tag values `then`."""

    SENTENCE = "{when} comes only with {then}"

    def is_broken(self, values: Mapping[str, Any], fields: Mapping[str, Field]) -> bool:
        when, tag = self.conditions
        # A value that the tag never had is a fault of its own.
        is_known = tag.path in values and fields[tag.path].has_value(values[tag.path])
        return is_known and when.holds(values) and not tag.holds(values)


class ValueCount(NamedTuple):
    value: Scalar
    rows: int
    cooccurrence: CooccurrenceCounts


def values_of(node: Node) -> list[ValueCount]:
    """Every value but null, the commonest first; or none, if they were too many or not scalars."""
    found = []
    for of_type in node.values.values():
        for value, rows in of_type.counts.items():
            found.append(ValueCount(value, rows, of_type.cooccurrences[value]))
    if sum(value.rows for value in found) < node.filled_count:
        return []
    return sorted(found, key=lambda value: (-value.rows, repr(value.value)))


class PossibleTag:
    """A field that may be a tag, and how its values divide each group."""

    def __init__(self, node: Node, groups: Groups) -> None:
        self.node = node
        self.groups = groups
        self.values = values_of(node)
        self.rows = node.filled_count
        cooccurrence = node.when_filled
        # The groups that some rows with this field have, and others lack.
        decided = cooccurrence.absent_with.never | cooccurrence.present_with.never
        self._undecided = groups.leaders & ~decided
        # For each of those, the values that it comes with.
        self._values_with: dict[Group, list[ValueCount]] = defaultdict(list)
        for value in self.values:
            for group in groups.among(self._undecided & ~value.cooccurrence.present_with.never):
                self._values_with[group].append(value)
        self._overlaps = {group: self._overlap(group) for group in self._values_with}
        # For each group, the share of its rows that this field accounts for beyond doubt.
        self.explains = {g: share for g in self._values_with if (share := self._explained(g))}

    def _overlap(self, group: Group) -> int:
        """The most rows that can have both this field and the group."""
        bit = group.leader.bit
        most = sum(
            value.rows - value.cooccurrence.absent_with.count(bit)
            for value in self._values_with[group]
        )
        return min(most, group.leader.rows)

    def _chance(self, value: ValueCount, group: Group, exceptions: int = 0) -> float:
        return chance_within(value.rows, self._overlaps[group], self.rows, exceptions)

    def _confinement(self, group: Group) -> float:
        """The chance that the group keeps to as few values as it does; 1 if it may lack the tag."""
        values_with, leader = self._values_with[group], group.leader
        always_has_tag = leader.cooccurrence.absent_with.never & self.node.filled
        if not always_has_tag or len(values_with) == len(self.values):
            return 1
        chance = chance_within(leader.rows, sum(value.rows for value in values_with), self.rows)
        return chance * ways_to_choose(len(values_with), len(self.values))

    def _explained(self, group: Group) -> float:
        """1 if the values decide the group, less if they only bring or confine it; or else 0."""
        # Of so many values and groups, some would fit by luck.
        doubt = MAX_CHANCE / (len(self.values) * len(self.groups.all))
        values_with = self._values_with[group]
        bringing = [
            value
            for value in values_with
            if value.cooccurrence.absent_with.never & group.leader.bit
        ]
        is_confined = self._confinement(group) < doubt
        if is_confined and len(bringing) == len(values_with):
            return 1
        sure = (v for v in bringing if v.rows >= 3 and self._chance(v, group) < doubt)
        share = sum(value.rows for value in sure) / group.leader.rows
        if share >= 0.5:
            return share
        is_narrow = sum(value.rows for value in values_with) <= 0.8 * self.rows
        return 0.2 if is_confined and is_narrow else 0

    def invariants(self) -> Iterator[Invariant]:
        for value in self.values:
            yield from self._brings(value)
        for group in self.groups.all:
            if group in self._values_with and len(self._values_with[group]) < len(self.values):
                yield from self._confines(group)

    def _brings(self, value: ValueCount) -> Iterator[Invariant]:
        when = Condition(self.node.path, values=(value.value,))
        absent_with, present_with = value.cooccurrence.absent_with, value.cooccurrence.present_with
        implied = 0
        seldom_absent = self._undecided & absent_with.counting & ~present_with.never
        for group in self.groups.among(seldom_absent):
            leader = group.leader
            if leader.bit & implied:
                continue
            exceptions = absent_with.count(leader.bit)
            chance = self._chance(value, group, exceptions)
            sides = when, leader.condition
            if not exceptions:
                weak = is_weak(value.rows, chance)
                implied |= group.entails
                yield Brings("brings", value.rows, value.rows, *sides, weak=weak)
            elif is_near(exceptions, value.rows, chance):
                lines = self.groups.lines(value.cooccurrence.positions(leader.bit, having=False))
                yield Brings("brings", value.rows - exceptions, value.rows, *sides, lines=lines)

    def _confines(self, group: Group) -> Iterator[Invariant]:
        leader, values_with, tag = group.leader, self._values_with[group], self.node.path
        if leader.cooccurrence.absent_with.never & self.node.filled:
            values = tuple(value.value for value in values_with)
            weak = is_weak(leader.rows, self._confinement(group))
            wider = self.groups.among(group.entails)
            is_implied = any(each.bound_to.get(tag) == frozenset(values) for each in wider)
            if is_implied or not weak:
                group.bound_to[tag] = frozenset(values)
            if not is_implied:
                sides = leader.condition, Condition(tag, values=values)
                yield OnlyWith("only-with", leader.rows, leader.rows, *sides, weak=weak)
            if is_implied or not weak:
                return
        # A common value can exclude the group even where the rare ones prove nothing.
        fewest = sum(_fewest_with(value, leader.bit) for value in values_with)
        apart = []
        for value in self.values:
            if value.cooccurrence.present_with.never & leader.bit:
                chance = chance_apart(value.rows, fewest, self.rows)
                if not is_weak(min(value.rows, fewest), chance):
                    apart.append(value)
        if apart:
            rows = sum(value.rows for value in apart)
            when = Condition(tag, values=tuple(value.value for value in apart))
            yield Excludes("excludes", rows, rows, when, leader.condition)


def _fewest_with(value: ValueCount, bit: int) -> int:
    cooccurrence = value.cooccurrence
    if cooccurrence.absent_with.counting & bit:
        return value.rows - cooccurrence.absent_with.count(bit)
    return cooccurrence.present_with.count(bit)


def find_tags(groups: Groups, never_tags: Container[str]) -> list[PossibleTag]:
    """The tags of a scope. Of fields that decide the same groups, only the plainest is one."""
    if not groups.all:
        return []
    candidates = []
    for node in groups.members:
        if node.path not in never_tags and _may_be_a_tag(node) and groups.may_depend_on(node):
            candidates.append(PossibleTag(node, groups))
    best: dict[Group, float] = defaultdict(float)

    def gain(each: PossibleTag) -> float:
        return fsum(g.leader.rows * max(0, share - best[g]) for g, share in each.explains.items())

    tags: list[PossibleTag] = []
    for candidate in sorted(candidates, key=lambda each: (-gain(each), len(each.values))):
        if len(candidate.values) <= FEW_VALUES:
            is_tag = gain(candidate) > 0 or any(_is_alias(candidate, tag) for tag in tags)
        else:
            is_tag = gain(candidate) >= candidate.rows / 4 and not _follows_a_tag(candidate, best)
        if is_tag:
            tags.append(candidate)
            for group, share in candidate.explains.items():
                best[group] = max(best[group], share)
    return tags


def _may_be_a_tag(node: Node) -> bool:
    values = values_of(node)
    if any(type(each.value) is int and abs(each.value) > _MAX_CODE for each in values):
        return False
    most_new = 0.25 if len(values) <= FEW_VALUES else 0.05
    return 2 <= len(values) <= node.filled_count / 2 and share_new(values) <= most_new


def _is_alias(one: PossibleTag, other: PossibleTag) -> bool:
    """Whether two fields divide the rows alike, as a name and its code do."""
    sizes = [value.rows for value in one.values]
    other_sizes = [value.rows for value in other.values]
    return sizes == other_sizes and one.explains == other.explains


def _follows_a_tag(candidate: PossibleTag, best: Mapping[Group, float]) -> bool:
    """Whether other tags already decide most of what this field would."""
    decided = sum(best[group] == 1 for group in candidate.explains)
    return decided > len(candidate.explains) / 2


def share_new(values: Sequence[ValueCount]) -> float:
    """The share of values seen once, which estimates the chance that the next one is new."""
    return sum(value.rows == 1 for value in values) / sum(value.rows for value in values)
