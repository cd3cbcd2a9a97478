"""One round of fixes: which text gets the fields that thin rows lack."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from fixturesmith._check.completion import Addition, completion
from fixturesmith._check.false_alarms import kinds_at
from fixturesmith._check.faults import Fault
from fixturesmith._check.identifiers import is_id_value
from fixturesmith._check.recognise import FakeRow
from fixturesmith._core import paths
from fixturesmith._core.source_text import Edit, Location
from fixturesmith._edit.keys import fresh_key
from fixturesmith._ledger.positions import Fields, RowPosition, is_unknown
from fixturesmith._shape.model import Shape

# Given a row and the fields that it would get, why it should be left as it is; or None.
Objection = Callable[[FakeRow, Sequence[Addition]], str | None]


@dataclass
class Patch:
    """The fields to add at one position, by key."""

    # Of the row or helper that is being fixed.
    location: Location
    shape: Shape
    additions: dict[str, Addition] = field(default_factory=dict)


@dataclass
class Round:
    """The edits of one round, and the patches that they carry out."""

    edits: list[Edit] = field(default_factory=list)
    patches: list[Patch] = field(default_factory=list)
    # Why a thin row is left as it is.
    reasons: dict[Location, str] = field(default_factory=dict)


def plan_round(
    fakes: Sequence[FakeRow],
    faults: Sequence[Fault],
    objection: Objection,
    is_wanted: Callable[[Location], bool],
) -> Round:
    plan = Round()
    faults_by_row: dict[FakeRow, list[Fault]] = defaultdict(list)
    for fault in faults:
        if fault.violation.missing:
            faults_by_row[fault.fake].append(fault)
    shared = _shared_positions(fakes)
    wanted = {}
    for fake, own in faults_by_row.items():
        additions = completion(fake)
        patches = _patches_for(fake, additions, own, shared)
        if reason := _doubt(fake, patches, shared) or (patches and objection(fake, additions)):
            plan.reasons |= {fault.location: reason for fault in own}
        else:
            wanted[fake] = {at: patch for at, patch in patches.items() if is_wanted(patch.location)}
    patches = _ready(_agreed(fakes, wanted), wanted)
    taken: dict[str, set[Any]] = {}
    by_unit: dict[Hashable, dict[RowPosition, Fields]] = defaultdict(dict)
    for position, patch in sorted(patches.items(), key=lambda pair: pair[1].location):
        by_unit[position.unit][position] = {
            key: _distinct(patch.shape, each, fakes, taken) for key, each in patch.additions.items()
        }
    for unit in by_unit.values():
        if edits := next(iter(unit)).add_to_unit(unit):
            plan.edits += edits
            plan.patches += [patches[position] for position in unit]
    return plan


def _patches_for(
    fake: FakeRow, additions: Sequence[Addition], faults: Sequence[Fault], shared: set[RowPosition]
) -> dict[RowPosition, Patch]:
    """What one row would add. Its helper goes first; what the call still lacks shows next round."""
    candidate = fake.candidate
    in_helper = {fault.violation.path for fault in faults if fault.in_helper}
    # Each call gets an id of its own.
    if candidate.position(()) not in shared:
        in_helper -= {each.violation.path for each in additions if _has_id(fake.shape, each)}
    helper = candidate.helper if in_helper else None
    patches: dict[RowPosition, Patch] = {}
    for addition in additions:
        route, key = addition.route, addition.key
        if helper and addition.violation.path not in in_helper:
            continue
        position = helper.position if helper and not route else candidate.position(route)
        if position and (route or candidate.takes(key)):
            patch = patches.setdefault(position, Patch((helper or candidate).location, fake.shape))
            patch.additions[key] = addition
    return patches


def _shared_positions(fakes: Sequence[FakeRow]) -> set[RowPosition]:
    """Those that other rows are built on, or that make several."""
    makers = {(fake.candidate.position(()), id(fake.candidate.row)) for fake in fakes}
    counts = Counter(position for position, _ in makers)
    shared = {position for position, count in counts.items() if position and count > 1}
    for fake in fakes:
        shared |= fake.candidate.bases - {fake.candidate.position(())}
    return shared


def _doubt(
    fake: FakeRow, patches: Mapping[RowPosition, Patch], shared: set[RowPosition]
) -> str | None:
    """Why these patches would be wrong, whatever the tests say."""
    candidate, shape = fake.candidate, fake.shape
    computed = [path for path, value in shape.walk(candidate.row) if is_unknown(value)]
    is_kind_unknown = any(kinds_at(shape, path) for path in computed)
    for position, patch in patches.items():
        for key, addition in patch.additions.items():
            path = addition.violation.path
            if (position in shared or position.is_repeated) and _has_id(shape, addition):
                return f"every row that this code makes would get the same {path}"
            if position.would_override(key):
                return f"{path} would override what it is merged into"
            if is_kind_unknown and shape.fields[path].minimum is not None:
                return f"its kind is computed, so it may rightly have no {path}"
    return None


def _has_id(shape: Shape, addition: Addition) -> bool:
    path = addition.violation.path
    values = [(path, addition.value), *paths.walk(addition.value, shape.maps, path)]
    return any(is_id_value(shape, at, value) for at, value in values)


def _agreed(
    fakes: Sequence[FakeRow], wanted: Mapping[FakeRow, dict[RowPosition, Patch]]
) -> dict[RowPosition, Patch]:
    """One piece of code can make several rows. It gets only what all of them lack."""
    patches: dict[RowPosition, Patch] = {}
    for fake in fakes:
        candidate, own = fake.candidate, wanted.get(fake, {})
        in_helper = candidate.helper.position if candidate.helper else None
        for position in filter(None, [*own, candidate.position(()), in_helper]):
            patch = own.get(position) or Patch(candidate.location, fake.shape)
            first = patches.setdefault(position, patch)
            first.additions = {k: v for k, v in first.additions.items() if k in patch.additions}
    return {position: patch for position, patch in patches.items() if patch.additions}


def _ready(
    patches: dict[RowPosition, Patch], wanted: Mapping[FakeRow, dict[RowPosition, Patch]]
) -> dict[RowPosition, Patch]:
    """A row built on a row that this round changes waits for the next."""
    waiting: set[RowPosition] = set()
    for fake, own in wanted.items():
        if patches.keys() & (fake.candidate.bases - own.keys()):
            waiting.update(own)
    return {position: patch for position, patch in patches.items() if position not in waiting}


def _distinct(
    shape: Shape, addition: Addition, fakes: Sequence[FakeRow], taken: dict[str, set[Any]]
) -> Any:
    """The value to add. Two rows filled from one example must not share an id."""

    def distinct(path: str, value: Any) -> Any:
        if isinstance(value, dict) and path not in shape.maps:
            return {key: distinct(paths.child(path, key), inner) for key, inner in value.items()}
        if type(value) not in (str, int, float) or not is_id_value(shape, path, value):
            return value
        if path not in taken:
            used = paths.values_in([fake.candidate.row for fake in fakes], path)
            taken[path] = {each for each in used if isinstance(each, str | int | float)}
        value = fresh_key(shape.fields[path], value, taken[path])
        taken[path].add(value)
        return value

    return distinct(addition.violation.path, addition.value)
