"""One round of fixes: which text gets the fields that thin rows lack."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from fixturesmith._check.completion import Addition, completion
from fixturesmith._check.faults import Fault
from fixturesmith._check.recognise import FakeRow
from fixturesmith._core import paths
from fixturesmith._core.source_text import Edit, Location
from fixturesmith._edit.keys import fresh_key
from fixturesmith._judge.violations import across_rows
from fixturesmith._ledger.positions import Fields, RowPosition
from fixturesmith._shape.model import Shape


@dataclass
class Patch:
    """The fields to add at one position, by key."""

    # Of the row or helper that is being fixed.
    location: Location
    shape: Shape
    additions: dict[str, Addition] = field(default_factory=dict)


def plan_edits(fakes: Sequence[FakeRow], faults: Sequence[Fault]) -> tuple[list[Edit], list[Patch]]:
    """The edits, and the patches that they carry out."""
    patches = dict(sorted(_patches(fakes, faults).items(), key=lambda pair: pair[1].location))
    taken = _values_in_use(fakes)
    fields = {
        position: {
            key: _distinct(patch.shape, each, taken) for key, each in patch.additions.items()
        }
        for position, patch in patches.items()
    }
    by_unit: dict[Hashable, dict[RowPosition, Fields]] = defaultdict(dict)
    for position, own in fields.items():
        by_unit[position.unit][position] = own
    edits, done = [], []
    for unit in by_unit.values():
        if more := next(iter(unit)).add_to_unit(unit):
            edits += more
            done += [patches[position] for position in unit]
    return edits, done


def _patches(fakes: Sequence[FakeRow], faults: Sequence[Fault]) -> dict[RowPosition, Patch]:
    lacks: dict[FakeRow, list[Fault]] = defaultdict(list)
    for fault in faults:
        if fault.violation.missing:
            lacks[fault.fake].append(fault)
    wanted = {fake: _wanted(fake, own) for fake, own in lacks.items()}
    patches = _agreed(fakes, wanted)
    # A row built on a row that this round changes waits for the next.
    waiting = {
        position
        for fake, own in wanted.items()
        if patches.keys() & (fake.candidate.bases - own.keys())
        for position in own
    }
    return {position: patch for position, patch in patches.items() if position not in waiting}


def _wanted(fake: FakeRow, lacks: Sequence[Fault]) -> dict[RowPosition, Patch]:
    """What one row would add. Its helper goes first; what the call still lacks shows next round."""
    candidate = fake.candidate
    in_helper = {fault.violation.path for fault in lacks if fault.in_helper}
    helper = candidate.helper if in_helper else None
    patches: dict[RowPosition, Patch] = {}
    for addition in completion(fake):
        route, key = addition.route, addition.key
        if helper and addition.violation.path not in in_helper:
            continue
        position = helper.position if helper and not route else candidate.position(route)
        if position and (route or candidate.takes(key)):
            patch = patches.setdefault(position, Patch((helper or candidate).location, fake.shape))
            patch.additions[key] = addition
    return patches


def _agreed(
    fakes: Sequence[FakeRow], wanted: Mapping[FakeRow, dict[RowPosition, Patch]]
) -> dict[RowPosition, Patch]:
    """One piece of code can make several rows. It gets only what all of them lack."""
    patches: dict[RowPosition, Patch] = {}
    for fake in fakes:
        candidate, own = fake.candidate, wanted.get(fake, {})
        positions = [
            *own,
            candidate.position(()),
            candidate.helper.position if candidate.helper else None,
        ]
        for position in filter(None, positions):
            patch = own.get(position) or Patch(candidate.location, fake.shape)
            first = patches.setdefault(position, patch)
            first.additions = {k: v for k, v in first.additions.items() if k in patch.additions}
    return {position: patch for position, patch in patches.items() if patch.additions}


def _values_in_use(fakes: Sequence[FakeRow]) -> dict[str, set[Any]]:
    taken: dict[str, set[Any]] = defaultdict(set)
    for fake in fakes:
        for path in _unique_keys(fake.shape):
            values = paths.values_at(fake.candidate.row, path)
            taken[path].update(each for each in values if isinstance(each, str | int | float))
    return taken


def _unique_keys(shape: Shape) -> list[str]:
    return [each.conditions[0].path for each in across_rows(shape) if each.kind == "unique"]


def _distinct(shape: Shape, addition: Addition, taken: dict[str, set[Any]]) -> Any:
    """Two rows filled from one example must not share a key that is unique in the ledger."""
    path, value = addition.violation.path, addition.value
    if path in _unique_keys(shape) and type(value) in (str, int, float):
        value = fresh_key(shape.fields[path], value, taken[path])
        taken[path].add(value)
    return value
