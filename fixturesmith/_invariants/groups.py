"""Groups: the optional fields of one scope that always come together.

Invariants are mined between groups, which are few, and never between all pairs of fields.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

from fixturesmith._core import paths
from fixturesmith._fields.cooccurrence import CooccurrenceCounts, places_of
from fixturesmith._fields.node import Node
from fixturesmith._fields.positions import RowPlace
from fixturesmith._invariants.invariant import Condition


class Feature(NamedTuple):
    """That a field is there, or that it is not null. Each has one bit in a row's signature."""

    condition: Condition
    bit: int
    rows: int
    cooccurrence: CooccurrenceCounts


@dataclass(eq=False)
class Group:
    """Features that a row has all of, or none."""

    # The first member, the shallowest, stands for the group.
    members: list[Feature]
    # The bits of the features that a row must have to hold the members at all.
    holders: int
    # The bits of the groups that follow from this one through binding invariants.
    entails: int = 0
    # For each tag, the values that this group is bound to.
    bound_to: dict[str, frozenset[object]] = field(default_factory=dict)

    @property
    def leader(self) -> Feature:
        return self.members[0]

    @property
    def bits(self) -> int:
        return sum(member.bit for member in self.members)


class Groups:
    """The groups of one scope: the row itself, or the items of one array or map."""

    def __init__(
        self, scope: Node, members: Sequence[Node], nodes: Mapping[str, Node], files: Sequence[str]
    ) -> None:
        self.scope = scope
        self.members = members
        self.nodes = nodes
        self.files = files
        features: list[Feature] = []
        for node in members:
            features += self._features(node)
        every_bit = sum(feature.bit for feature in features)
        alike = defaultdict(list)
        for feature in features:
            alike[feature.cooccurrence.absent_with.never & every_bit].append(feature)
        groups = (Group(each, reduce(or_, map(self._holders, each))) for each in alike.values())
        # Commonest first, so that a group comes after all that it implies.
        self.all = sorted(groups, key=lambda group: -group.leader.rows)
        self.leaders = sum(group.leader.bit for group in self.all)
        # By the place of its leader's bit, the index of each group.
        self._indexes = {each.leader.bit.bit_length() - 1: n for n, each in enumerate(self.all)}

    def _features(self, node: Node) -> Iterator[Feature]:
        holder = self.nodes[paths.parent(node.path)]
        if node.count < holder.filled_count:
            yield Feature(Condition(node.path), node.there, node.count, node.when_there)
        if 0 < node.filled_count < node.count:
            condition = Condition(node.path, not_null=True)
            yield Feature(condition, node.filled, node.filled_count, node.when_filled)

    def _holders(self, feature: Feature) -> int:
        path = feature.condition.path
        above = (self.nodes[each] for each in paths.ancestors(path))
        return self.nodes[path].there | sum(node.there | node.filled for node in above)

    def among(self, bits: int) -> list[Group]:
        """The groups whose leaders are in `bits`, the rarest first."""
        indexes = [self._indexes[place] for place in places_of(bits & self.leaders)]
        return [self.all[index] for index in sorted(indexes, reverse=True)]

    def may_depend_on(self, node: Node) -> bool:
        """Whether a value of the field brings some group, or some group needs the field.

        A tag does one or the other, and among thousands of fields this is far quicker to tell.
        """
        cooccurrence = node.when_filled
        linked = self._needing.get(node.filled.bit_length() - 1, 0)
        for values in node.values.values():
            for value, rows in values.counts.items():
                if rows > 2:
                    linked |= values.cooccurrences[value].absent_with.never
        return bool(linked & self.leaders & ~cooccurrence.absent_with.never)

    @cached_property
    def _needing(self) -> Mapping[int, int]:
        """By the place of a feature's bit, the leaders that are never without it."""
        leaders: dict[int, int] = defaultdict(int)
        for group in self.all:
            for place in places_of(group.leader.cooccurrence.absent_with.never):
                leaders[place] |= group.leader.bit
        return leaders

    def population(self, *fields: str) -> int:
        """How many rows could have had these fields: those with the object that holds them all."""
        holders = [[*paths.ancestors(path), paths.ROOT] for path in fields]
        shared = set(holders[0]).intersection(*holders)
        return self.nodes[max(shared, key=len)].filled_count

    def lines(self, positions: Sequence[RowPlace]) -> tuple[tuple[str, int], ...]:
        return tuple((self.files[position.file], position.line) for position in positions)
