"""Filling in what thin rows lack, from the nearest real example."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from fixturesmith._check import findings
from fixturesmith._check.candidates import Lines, Route, Splice, Spot, is_unknown
from fixturesmith._check.csv_text import CsvSpot, csv_splices
from fixturesmith._check.faults import Fault, faults_of
from fixturesmith._check.findings import Addition
from fixturesmith._check.recognise import FakeRow
from fixturesmith._core import paths
from fixturesmith._core.rows import Row, fresh
from fixturesmith._shape.builder import best_examples
from fixturesmith._shape.keys import fresh_key
from fixturesmith._shape.model import Shape
from fixturesmith._shape.violations import Violation, across_rows
from fixturesmith._shape.wishes import PRESENT

_EXAMPLES_TRIED = 12


@dataclass
class _Patch:
    """The fields to add at one spot."""

    lines: Lines
    shape: Shape
    fields: dict[str, tuple[Any, Violation]] = field(default_factory=dict)


def plan_fixes(
    file: str, fakes: Sequence[FakeRow], faults: Sequence[Fault]
) -> tuple[list[Splice], list[Addition]]:
    """One round of edits. A row built on a row that this round changes waits for the next."""
    patches = _patches(fakes, faults)
    taken = _values_in_use(fakes)
    splices, cells = [], {}
    added: dict[Lines, dict[str, int]] = defaultdict(dict)
    for spot, patch in sorted(patches.items(), key=lambda pair: pair[1].lines):
        values = {key: _distinct(patch.shape, *each, taken) for key, each in patch.fields.items()}
        edits = spot.add(values)
        if isinstance(spot, CsvSpot):  # a new column changes every row, so these go together
            cells[spot] = values
        else:
            splices += edits
        if edits:
            added[patch.lines] |= {v.path: v.invariant.support for _, v in patch.fields.values()}
    additions = [_addition(file, lines.first, supports) for lines, supports in added.items()]
    return splices + csv_splices(cells), additions


def _addition(file: str, line: int, supports: dict[str, int]) -> Addition:
    rare = tuple((path, rows) for path, rows in supports.items() if rows < findings.FEW_ROWS)
    return Addition(file, line, tuple(supports), rare)


def _patches(fakes: Sequence[FakeRow], faults: Sequence[Fault]) -> dict[Spot, _Patch]:
    lacks: dict[FakeRow, list[Fault]] = defaultdict(list)
    for fault in faults:
        if fault.violation.missing:
            lacks[fault.fake].append(fault)
    wanted = {fake: dict(_wanted(fake, own)) for fake, own in lacks.items()}
    patches: dict[Spot, _Patch] = {}
    # One piece of code can make several rows. It gets only what all of them lack.
    for fake in fakes:
        own = wanted.get(fake, {})
        helper = fake.candidate.helper
        for spot in dict.fromkeys([*own, fake.candidate.spot(()), helper.spot if helper else None]):
            if spot is not None:
                patch = own.get(spot) or _Patch(fake.candidate.lines, fake.shape)
                first = patches.setdefault(spot, patch)
                first.fields = {k: v for k, v in first.fields.items() if k in patch.fields}
    changing = {spot for spot, patch in patches.items() if patch.fields}
    waiting = {
        spot
        for fake, own in wanted.items()
        for spot in own
        if changing & (fake.candidate.bases - own.keys())
    }
    return {spot: patch for spot, patch in patches.items() if spot in changing - waiting}


def _wanted(fake: FakeRow, lacks: Sequence[Fault]) -> Iterator[tuple[Spot, _Patch]]:
    candidate, helper = fake.candidate, fake.candidate.helper
    in_helper = {fault.violation.path for fault in lacks if fault.in_helper}
    patches: dict[Spot, _Patch] = {}
    for route, key, value, violation in _completion(fake):
        spot, lines = candidate.spot(route), candidate.lines
        if helper and in_helper:  # the helper first; what its calls still lack shows next round
            if violation.path not in in_helper:
                continue
            spot, lines = spot if route else helper.spot, helper.lines
        is_authors_blank = not route and key in candidate.row and not isinstance(spot, CsvSpot)
        if spot and not is_authors_blank:
            patches.setdefault(spot, _Patch(lines, fake.shape)).fields[key] = (value, violation)
    yield from patches.items()


Step = tuple[Route, str, Any, Violation]


def _completion(fake: FakeRow) -> list[Step]:
    """What to add. The nearest example that leaves the row sound gives the values."""
    shape = fake.shape
    wishes = {
        path: PRESENT if is_unknown(value) or isinstance(value, dict | list) else value
        for path, value in shape.walk(fake.candidate.row)
        if path in shape.fields and not paths.scope(path)
    }
    examples = best_examples(shape, wishes)
    tries = []
    for example in examples[:_EXAMPLES_TRIED]:
        row = fresh(fake.candidate.row)
        steps = list(_complete(fake, row, [example, *examples]))
        order = {path: place for place, (path, _) in enumerate(shape.walk(example))}
        steps.sort(key=lambda step: order.get(step[3].path, len(order)))
        tries.append((sum(1 for _ in faults_of(fake, row)), steps))
        if not tries[-1][0]:
            break
    return min(tries, key=lambda each: each[0], default=(0, []))[1]


def _complete(fake: FakeRow, row: Row, donors: Sequence[Row]) -> Iterator[Step]:
    """Add to `row` until it lacks nothing, since an added field can bring others."""
    shape, tried = fake.shape, set()
    added: set[Route] = set()
    while lacking := [
        fault.violation
        for fault in faults_of(fake, row)
        if fault.violation.missing and fault.violation.path not in tried
    ]:
        for violation in lacking:
            tried.add(violation.path)
            *above, key = paths.split(violation.path)
            value = _donated(shape, violation.path, donors)
            for route, holder in _holders(shape.without_blanks(row), above):
                if isinstance(key, str) and key not in holder:
                    (holder if route else row)[key] = own = fresh(value)
                    if not any(route[:depth] in added for depth in range(len(route) + 1)):
                        added.add((*route, key))
                        yield route, key, own, violation


def _donated(shape: Shape, path: str, donors: Sequence[Row]) -> Any:
    """The first donor's value; or, if it has none, the next value that is not null."""
    found = (paths.values_at(shape.without_blanks(donor), path) for donor in donors)
    own = next(found)
    return own[0] if own else next((v for each in found for v in each if v is not None), None)


def _holders(
    value: Any, steps: Sequence[paths.Step], route: Route = ()
) -> Iterator[tuple[Route, Row]]:
    """The objects at a path. JSON inside a string is the author's value, so it is left out."""
    if not steps:
        if isinstance(value, dict):
            yield route, value
    elif isinstance(value, list) and steps[0] is paths.Marker.ITEM:
        for index, item in enumerate(value):
            yield from _holders(item, steps[1:], (*route, index))
    elif isinstance(value, dict):
        for key, item in value.items():
            if steps[0] in (key, paths.Marker.ANY_KEY):
                yield from _holders(item, steps[1:], (*route, key))


def _values_in_use(fakes: Sequence[FakeRow]) -> dict[str, set[Any]]:
    taken: dict[str, set[Any]] = defaultdict(set)
    for fake in fakes:
        for path in _unique_keys(fake.shape):
            values = paths.values_at(fake.candidate.row, path)
            taken[path].update(each for each in values if isinstance(each, str | int | float))
    return taken


def _unique_keys(shape: Shape) -> list[str]:
    return [each.conditions[0].path for each in across_rows(shape) if each.kind == "unique"]


def _distinct(shape: Shape, value: Any, violation: Violation, taken: dict[str, set[Any]]) -> Any:
    """Two rows filled from one example must not share a key that is unique in the ledger."""
    path = violation.path
    if path in _unique_keys(shape) and type(value) in (str, int, float):
        value = fresh_key(shape.fields[path], value, taken[path])
        taken[path].add(value)
    return value
