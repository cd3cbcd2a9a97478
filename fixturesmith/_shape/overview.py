"""A shape for people: fields in groups, and invariants in order of interest."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fixturesmith._core import paths
from fixturesmith._core.rows import Scalar
from fixturesmith._invariants.invariant import Condition, Invariant
from fixturesmith._invariants.kinds import RELATIONS
from fixturesmith._invariants.on_values import ValueInvariant
from fixturesmith._shape.model import Shape

_INTEREST = (
    *(relation.KIND for relation in reversed(RELATIONS)),
    *("implies", "together", "brings", "only-with", "never-together", "excludes"),
    *("unique", "ascending", "descending", "repeats", "always"),
)
# How many invariants of a kind are shown before the next kind has its turn.
_TURN = {"implies": 3, "brings": 2}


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
    leaders: dict[str, str] = {}
    for invariant in invariants:
        if invariant.kind == "together":
            there = [member.path for member in invariant.members if not member.not_null]
            for path in there:
                leaders[path] = there[0]
    group_of: dict[str, str] = {paths.ROOT: paths.ROOT}
    members = defaultdict(list)
    for path, field in shape.fields.items():
        holder = paths.parent(path)
        if field.present == (shape.fields[holder].present if holder else shape.rows):
            group_of[path] = group_of[holder]
        elif field.present:
            group_of[path] = leaders.get(path, path)
        else:
            group_of[path] = "(never filled)"
        members[group_of[path]].append(path)
    deciders = _deciders(invariants)
    groups = []
    for key, own in members.items():
        heads = [p for p in own if not paths.parent(p) or group_of[paths.parent(p)] != key]
        inside = sorted(set(own) - set(heads))
        when = next((deciders[path] for path in own if path in deciders), None)
        groups.append(FieldGroup(shape.fields[own[0]].present, heads, inside, when))
    return sorted(groups, key=lambda g: (min(map(_depth, g.heads)) > 1, -g.rows))


def _deciders(invariants: Sequence[Invariant]) -> dict[str, Condition]:
    """For each field that is there exactly when a tag has certain values, those values."""
    brought: dict[tuple[str, Condition | None], set[Scalar]] = defaultdict(set)
    for each in invariants:
        if each.kind == "brings" and not each.near and each.when:
            brought[each.when.path, each.then].update(each.when.values)
    deciders: dict[str, Condition] = {}
    for field, tag in _only_with(invariants):
        if not field.not_null and brought[tag.path, field] == set(tag.values):
            deciders.setdefault(field.path, tag)
    return deciders


def _only_with(invariants: Sequence[Invariant]) -> Iterator[tuple[Condition, Condition]]:
    """Each field that is bound to some values of a tag, with those values."""
    for each in invariants:
        if each.kind == "only-with" and each.binding and each.when and each.then:
            yield each.when, each.then


def _depth(path: str) -> int:
    return len(paths.split(path))


def ranked(invariants: Sequence[Invariant]) -> list[Invariant]:
    """First what the groups don't show, then the rest, then the weak.

    Within each of those, kinds take turns, and an invariant waits a turn for each level of nesting.
    """
    evident = _evident(invariants)
    earlier: Counter[object] = Counter()
    places = {}
    by_support = sorted(invariants, key=lambda each: (_nesting(each), -each.support))
    for place, invariant in enumerate(by_support):
        tier, kind = (invariant.weak, invariant in evident), invariant.kind
        nesting = _nesting(invariant)
        turn = earlier[tier, kind, nesting] // _TURN.get(kind, 1)
        earlier[tier, kind, nesting] += 1
        places[invariant] = tier, turn + nesting, _INTEREST.index(kind), place
    return sorted(invariants, key=places.__getitem__)


def telling(invariants: Sequence[Invariant]) -> list[Invariant]:
    """The strong, exact invariants that the groups don't show, ranked."""
    evident = _evident(invariants)
    return [i for i in ranked(invariants) if not (i.weak or i.near or i in evident)]


def _nesting(invariant: Invariant) -> int:
    return min(max(_depth(side.path) for side in invariant.conditions), 3)


def _evident(invariants: Sequence[Invariant]) -> set[Invariant]:
    """Those that the groups, or the tag values that go with them, say already."""
    deciders = _deciders(invariants)
    bound: dict[Condition, dict[str, set[Scalar]]] = defaultdict(dict)
    for field, tag in _only_with(invariants):
        bound[field][tag.path] = set(tag.values)

    def is_evident(invariant: Invariant) -> bool:
        one, other = invariant.conditions[0], invariant.conditions[-1]
        if isinstance(invariant, ValueInvariant):
            return False
        if invariant.kind in ("always", "together"):
            return not any(side.not_null for side in invariant.conditions)
        if invariant.kind == "implies":
            return other.path in bound[one]
        if invariant.kind == "never-together":
            tags = bound[one].keys() & bound[other].keys()
            return any(bound[one][tag].isdisjoint(bound[other][tag]) for tag in tags)
        field, tag = (one, other) if invariant.kind == "only-with" else (other, one)
        decider = None if field.not_null else deciders.get(field.path)
        return decider is not None and decider.path == tag.path

    return {each for each in invariants if not each.near and is_evident(each)}
