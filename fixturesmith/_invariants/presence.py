"""Which fields are there together: `always`, `together`, `implies` and `never-together`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from fixturesmith._core import paths
from fixturesmith._fields.cooccurrence import MAX_EXCEPTIONS
from fixturesmith._fields.field import Field
from fixturesmith._fields.node import Node
from fixturesmith._invariants.chance import chance_apart, chance_within, is_near, is_weak
from fixturesmith._invariants.groups import Feature, Group, Groups
from fixturesmith._invariants.invariant import MIN_ROWS, Condition, Invariant

# With more groups than this, most pairs never meet, and saying so tells nothing.
_FEW_GROUPS = 40


class Always(Invariant):
    """`then` is in every row, or in every object that could hold it."""

    @property
    def holder(self) -> str:
        return paths.parent(self.conditions[0].path)

    def __str__(self) -> str:
        return f"every {self.holder or 'row'} has {self.then}"


class Requirement(Invariant):
    """A row that meets one of `triggers` must meet all of `wants`. The judge chains these."""

    @property
    def triggers(self) -> Sequence[Condition]:
        return self.conditions[:1]

    @property
    def wants(self) -> Sequence[Condition]:
        return self.conditions[1:]


class Implies(Requirement):
    """`when` never comes without `then`."""

    SENTENCE = "{when} implies {then}"


class Together(Requirement):
    """A row has all of `members` or none."""

    @property
    def triggers(self) -> Sequence[Condition]:
        return self.members

    wants = triggers

    def __str__(self) -> str:
        return f"{', '.join(map(str, self.members))} come together"


class Exclusion(Invariant):
    """`when` rules something out."""

    def is_broken(self, values: Mapping[str, Any], fields: Mapping[str, Field]) -> bool:
        """`values` are those of one row or item, by path."""
        return all(side.holds(values) for side in self.conditions)


class NeverTogether(Exclusion):
    """`when` and `then` never share a row."""

    SENTENCE = "{when} never comes with {then}"


def always(groups: Groups) -> Iterator[Invariant]:
    for node in groups.members:
        if isinstance(paths.split(node.path)[-1], str):
            yield from _always(groups, node)


def _always(groups: Groups, node: Node) -> Iterator[Invariant]:
    holder = groups.nodes[paths.parent(node.path)]
    could = holder.types["object"]
    if node.count == could:
        yield Always("always", could, could, then=Condition(node.path), weak=could < MIN_ROWS)
    if could < holder.filled_count:
        return  # the holder's counts can't tell its objects from its other values
    not_null = node.count == could
    count, bit = (node.filled_count, node.filled) if not_null else (node.count, node.there)
    if is_near(could - count, could):
        lines = groups.lines(holder.when_filled.positions(bit, having=False))
        yield Always("always", count, could, then=Condition(node.path, not_null), lines=lines)


def together(groups: Groups) -> Iterator[Invariant]:
    for group in groups.all:
        if len(group.members) > 1:
            members, rows = tuple(each.condition for each in group.members), group.leader.rows
            population = groups.population(*(member.path for member in members))
            weak = is_weak(rows, chance_within(rows, rows, population))
            yield Together("together", rows, rows, members=members, weak=weak)


def implies(groups: Groups) -> Iterator[Invariant]:
    """The `implies` that follow from no chain of others. This also fills in `Group.entails`."""
    for group in groups.all:
        leader, weakly_entails = group.leader, 0
        for target in groups.among(leader.cooccurrence.absent_with.never & ~leader.bit):
            if target.leader.bit & group.entails:
                continue
            is_trivial = target.bits & group.holders  # a field implies the objects around it
            weak = is_weak(leader.rows, _chance(groups, leader, target.leader))
            if is_trivial or not weak:
                group.entails |= target.leader.bit | target.entails
            if not is_trivial and not (weak and target.leader.bit & weakly_entails):
                sides = leader.condition, target.leader.condition
                yield Implies("implies", leader.rows, leader.rows, *sides, weak=weak)
            weakly_entails |= target.leader.cooccurrence.absent_with.never


def _chance(groups: Groups, when: Feature, then: Feature, exceptions: int = 0) -> float:
    population = groups.population(when.condition.path, then.condition.path)
    return chance_within(when.rows, then.rows, population, exceptions)


def nearly_implies(groups: Groups) -> Iterator[Invariant]:
    for group in groups.all:
        leader, absent_with = group.leader, group.leader.cooccurrence.absent_with
        if not is_near(1, leader.rows):
            continue
        implied = 0
        for wider in groups.among(group.entails):
            if is_near(MAX_EXCEPTIONS, wider.leader.rows):
                implied |= wider.leader.cooccurrence.absent_with.seldom
        for target in groups.among(absent_with.seldom):
            then, exceptions = target.leader, absent_with.count(target.leader.bit)
            chance = _chance(groups, leader, then, exceptions)
            if not then.bit & implied and is_near(exceptions, leader.rows, chance):
                implied |= target.entails
                lines = groups.lines(leader.cooccurrence.positions(then.bit, having=False))
                sides = leader.condition, then.condition
                yield Implies("implies", leader.rows - exceptions, leader.rows, *sides, lines=lines)


def never_together(groups: Groups) -> Iterator[Invariant]:
    """Each pair once, the rarer side first, leaving out pairs that follow from wider ones."""
    are_few = len(groups.all) <= _FEW_GROUPS
    commoner = 0
    for group in groups.all:
        leader, present_with = group.leader, group.leader.cooccurrence.present_with
        implied = 0
        for wider in groups.among(group.entails):
            implied |= wider.leader.cooccurrence.present_with.never
        for other in reversed(groups.among(present_with.counting & commoner & ~implied)):
            if other.entails & present_with.never or (
                not are_few and _are_split_by_a_tag(group, other)
            ):
                continue
            invariant = _apart(groups, leader, other.leader)
            if invariant and (are_few or not invariant.weak):
                yield invariant
            elif invariant:
                break  # the others are rarer still
        commoner |= leader.bit


def _apart(groups: Groups, rarer: Feature, other: Feature) -> Invariant | None:
    rows, exceptions = rarer.rows, rarer.cooccurrence.present_with.count(other.bit)
    sides = rarer.condition, other.condition
    population = groups.population(*(side.path for side in sides))
    chance = chance_apart(rows, other.rows, population, exceptions)
    if not exceptions:
        return NeverTogether("never-together", rows, rows, *sides, weak=is_weak(rows, chance))
    if not is_near(exceptions, rows, chance):
        return None
    lines = groups.lines(rarer.cooccurrence.positions(other.bit, having=True))
    return NeverTogether("never-together", rows - exceptions, rows, *sides, lines=lines)


def _are_split_by_a_tag(one: Group, other: Group) -> bool:
    shared = one.bound_to.keys() & other.bound_to.keys()
    return any(one.bound_to[tag].isdisjoint(other.bound_to[tag]) for tag in shared)
