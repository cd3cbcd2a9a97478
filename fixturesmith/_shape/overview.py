"""A shape for people: fields in groups, and invariants in order of interest."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from fixturesmith._core import paths
from fixturesmith._shape.invariants import Condition, Invariant
from fixturesmith._shape.model import Shape


class FieldGroup(NamedTuple):
    """Fields that the same rows have."""

    rows: int
    # The outermost fields, and all that are always inside those.
    heads: list[str]
    inside: list[str]
    # The tag values that the group comes with, and never without.
    when: Condition | None


def field_groups(shape: Shape, invariants: Sequence[Invariant]) -> list[FieldGroup]:
    """Top-level groups first, and the commonest first among those of a depth."""
    leaders = {}
    for invariant in invariants:
        if invariant.kind == "together":
            there = [member.path for member in invariant.members if not member.not_null]
            leaders |= dict.fromkeys(there, there[0]) if there else {}
    group_of: dict[str, str] = {paths.ROOT: paths.ROOT}
    members = defaultdict(list)
    for path, field in shape.fields.items():
        holder = paths.parent(path)
        if field.present == (shape.fields[holder].present if holder else shape.rows):
            group_of[path] = group_of[holder]
        else:
            group_of[path] = leaders.get(path, path) if field.present else "(never filled)"
        members[group_of[path]].append(path)
    deciders = _deciders(invariants)
    groups = []
    for key, own in members.items():
        heads = [p for p in own if not paths.parent(p) or group_of[paths.parent(p)] != key]
        inside = [path for path in own if path not in set(heads)]
        when = next((deciders[path] for path in own if path in deciders), None)
        groups.append(FieldGroup(shape.fields[own[0]].present, heads, inside, when))
    return sorted(groups, key=lambda g: (min(map(_depth, g.heads)) > 1, -g.rows))


def _deciders(invariants: Sequence[Invariant]) -> dict[str, Condition]:
    brought = defaultdict(set)
    for each in invariants:
        if each.kind == "brings" and not each.near and each.when:
            brought[each.when.path, each.then].update(each.when.values)
    return {
        each.when.path: each.then
        for each in reversed(invariants)
        if each.kind == "only-with" and each.binding and each.when and each.then
        if not each.when.not_null and brought[each.then.path, each.when] == set(each.then.values)
    }


def _depth(path: str) -> int:
    return len(paths.split(path))


def ranked(invariants: Sequence[Invariant]) -> list[Invariant]:
    """First what a person would not guess from the groups, then the rest, then the weak."""
    deciders = _deciders(invariants)

    def order(invariant: Invariant) -> tuple[bool, bool, int, int, int]:
        depth = min(max(_depth(side.path) for side in invariant.conditions), 3)
        interest = _INTEREST.get(invariant.kind, len(_INTEREST))
        return invariant.weak, is_plain(invariant, deciders), depth, interest, -invariant.support

    return sorted(invariants, key=order)


def telling(invariants: Sequence[Invariant]) -> list[Invariant]:
    """The strong, exact invariants that the groups don't show, ranked."""
    deciders = _deciders(invariants)
    return [i for i in ranked(invariants) if not (i.weak or i.near or is_plain(i, deciders))]


def is_plain(invariant: Invariant, deciders: dict[str, Condition]) -> bool:
    """Whether the groups and their tag values say it already."""
    sides = invariant.conditions
    if invariant.near:
        return False
    if invariant.kind in ("always", "together"):
        return not any(side.not_null for side in sides)
    if invariant.kind == "never-together":
        one, other = (deciders.get(side.path) for side in sides)
        is_by_tag = one and other and one.path == other.path
        return bool(is_by_tag) and not any(side.not_null for side in sides)
    if invariant.kind in ("brings", "only-with"):
        field, tag = sides if invariant.kind == "only-with" else sides[::-1]
        return (
            not field.not_null and field.path in deciders and deciders[field.path].path == tag.path
        )
    return False


_INTEREST = {
    kind: place
    for place, kind in enumerate(
        [
            "implies",
            "together",
            "unique",
            "ascending",
            "descending",
            "brings",
            "only-with",
            "never-together",
            "repeats",
        ]
    )
}
