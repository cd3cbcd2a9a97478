"""One round of fixes: which text gets the fields that thin rows lack."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from fixturesmith._check.candidates import Spot
from fixturesmith._check.completion import Addition, completion
from fixturesmith._check.csv_text import CsvSpot, Table
from fixturesmith._check.faults import Fault
from fixturesmith._check.recognise import FakeRow
from fixturesmith._check.source import Edit, Place
from fixturesmith._core import paths
from fixturesmith._edit.keys import fresh_key
from fixturesmith._judge.violations import across_rows
from fixturesmith._shape.model import Shape


@dataclass
class Patch:
    """The fields to add at one spot, by key."""

    # Of the row or helper that is being fixed.
    place: Place
    shape: Shape
    additions: dict[str, Addition] = field(default_factory=dict)


def plan_edits(fakes: Sequence[FakeRow], faults: Sequence[Fault]) -> tuple[list[Edit], list[Patch]]:
    """The edits, and the patches that they carry out."""
    patches = dict(sorted(_patches(fakes, faults).items(), key=lambda pair: pair[1].place))
    taken = _values_in_use(fakes)
    fields = {
        spot: {key: _distinct(patch.shape, each, taken) for key, each in patch.additions.items()}
        for spot, patch in patches.items()
    }
    edits, done = [], []
    for spots, more in _edits(fields):
        edits += more
        done += [patches[spot] for spot in spots if more]
    return edits, done


def _edits(fields: Mapping[Spot, dict[str, Any]]) -> Iterator[tuple[Sequence[Spot], list[Edit]]]:
    """A new column changes every record of a table, so its spots are edited together."""
    tables: dict[Table, list[CsvSpot]] = defaultdict(list)
    for spot in fields:
        if isinstance(spot, CsvSpot):
            tables[spot.table].append(spot)
        else:
            yield [spot], spot.add(fields[spot])
    for table, spots in tables.items():
        yield spots, table.add({spot.start: fields[spot] for spot in spots})


def _patches(fakes: Sequence[FakeRow], faults: Sequence[Fault]) -> dict[Spot, Patch]:
    lacks: dict[FakeRow, list[Fault]] = defaultdict(list)
    for fault in faults:
        if fault.violation.missing:
            lacks[fault.fake].append(fault)
    wanted = {fake: _wanted(fake, own) for fake, own in lacks.items()}
    patches = _agreed(fakes, wanted)
    # A row built on a row that this round changes waits for the next.
    waiting = {
        spot
        for fake, own in wanted.items()
        if patches.keys() & (fake.candidate.bases - own.keys())
        for spot in own
    }
    return {spot: patch for spot, patch in patches.items() if spot not in waiting}


def _wanted(fake: FakeRow, lacks: Sequence[Fault]) -> dict[Spot, Patch]:
    """What one row would add. Its helper goes first; what the call still lacks shows next round."""
    candidate = fake.candidate
    in_helper = {fault.violation.path for fault in lacks if fault.in_helper}
    helper = candidate.helper if in_helper else None
    patches: dict[Spot, Patch] = {}
    for addition in completion(fake):
        route, key = addition.route, addition.key
        if helper and addition.violation.path not in in_helper:
            continue
        spot = helper.spot if helper and not route else candidate.spot(route)
        if spot and (route or candidate.takes(key)):
            patch = patches.setdefault(spot, Patch((helper or candidate).place, fake.shape))
            patch.additions[key] = addition
    return patches


def _agreed(
    fakes: Sequence[FakeRow], wanted: Mapping[FakeRow, dict[Spot, Patch]]
) -> dict[Spot, Patch]:
    """One piece of code can make several rows. It gets only what all of them lack."""
    patches: dict[Spot, Patch] = {}
    for fake in fakes:
        candidate, own = fake.candidate, wanted.get(fake, {})
        spots = [*own, candidate.spot(()), candidate.helper.spot if candidate.helper else None]
        for spot in filter(None, spots):
            patch = own.get(spot) or Patch(candidate.place, fake.shape)
            first = patches.setdefault(spot, patch)
            first.additions = {k: v for k, v in first.additions.items() if k in patch.additions}
    return {spot: patch for spot, patch in patches.items() if patch.additions}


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
