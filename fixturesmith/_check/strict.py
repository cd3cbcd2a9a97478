"""Findings on a whole fixture: what its rows, taken together, can't tell apart."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, combinations
from pathlib import Path
from typing import Any

from fixturesmith._check import findings
from fixturesmith._check.candidates import Candidate
from fixturesmith._check.findings import Weakness
from fixturesmith._check.recognise import FakeRow
from fixturesmith._check.relations import broken_relations
from fixturesmith._check.traits import missing_traits
from fixturesmith._core import paths
from fixturesmith._core.rows import Row, same
from fixturesmith._core.source_text import Location
from fixturesmith._core.words import counted, listed
from fixturesmith._invariants.invariant import MIN_ROWS
from fixturesmith._ledger.positions import is_unknown
from fixturesmith._sample.output import is_as_written
from fixturesmith._shape.file import SUFFIX, read_document
from fixturesmith._shape.model import Shape


def find_weaknesses(
    file: Path, fakes: Sequence[FakeRow]
) -> Iterator[tuple[Shape, Location, Weakness]]:
    """Coverage is judged for the file; the rest for each list or text of two rows or more."""
    by_shape: dict[Shape, list[Candidate]] = defaultdict(list)
    fixtures: dict[tuple[Shape, Hashable], list[Candidate]] = defaultdict(list)
    for fake in fakes:
        by_shape[fake.shape].append(fake.candidate)
        if fake.candidate.fixture:
            fixtures[fake.shape, fake.candidate.group].append(fake.candidate)
    for shape, members in by_shape.items():
        if weakness := _uncovered(shape, members):
            yield shape, min(each.location for each in members), weakness
    if fixtures and _is_as_sampled(file):  # it is not for editing, and `sample` did what it could
        return
    for shape, members in by_shape.items():
        yield from broken_relations(shape, members, is_ledger=False)
    for (shape, _), members in fixtures.items():
        if len(members) > 1 and not any(each.unsure for each in members):
            yield from broken_relations(shape, members, is_ledger=True)
            place = min(each.fixture or each.location for each in members)
            for find in (_tied_counts, _equal_fields, _unrepeated_keys, _missing_traits):
                if weakness := find(shape, [each.row for each in members]):
                    yield shape, place, weakness


def _is_as_sampled(file: Path) -> bool:
    shape_file = file.with_name(file.stem + SUFFIX)
    written = read_document(shape_file).get("fixtures", {}) if shape_file.is_file() else {}
    return file.name in written and is_as_written(file.read_bytes(), [written[file.name]])


def _uncovered(shape: Shape, members: Sequence[Candidate]) -> Weakness | None:
    values: list[tuple[str, Any]] = []
    for each in members:
        values += shape.walk(each.row)
    had = {path for path, _ in values}.union(*(each.unsure for each in members))
    opened = {paths.ROOT, *had} - {path for path, value in values if is_unknown(value)}
    lacking = [
        field
        for path, field in shape.fields.items()
        if path not in had and field.present and paths.parent(path) in opened
    ]
    if not lacking:
        return None
    lacking.sort(key=lambda field: -field.present)
    shown = listed(f"{field.path} ({counted(field.present, 'real row')})" for field in lacking)
    message = f"no row here has {shown}. Add a row that does."
    return Weakness(findings.UNCOVERED_FIELD, message, [field.path for field in lacking])


def _tied_counts(shape: Shape, rows: Sequence[Row]) -> Weakness | None:
    here: Counter[str] = Counter()
    for row in rows:
        here.update({path for path, _ in shape.walk(row)})
    # For each count here and each object, one of its fields for each count in the ledger.
    ties: dict[tuple[int, str], dict[int, str]] = defaultdict(dict)
    for path, field in shape.fields.items():
        if here[path] and field.present >= MIN_ROWS and not paths.scope(path):
            ties[here[path], paths.parent(path)].setdefault(field.present, path)
    pairs: list[tuple[tuple[int, str], tuple[int, str]]] = []
    for _, tied in sorted(ties.items()):
        pairs += combinations(sorted(tied.items()), 2)
    if not pairs:
        return None
    (real_a, a), (real_b, b) = pairs[0]
    more = f", as with {counted(len(pairs) - 1, 'more pair')}" if pairs[1:] else ""
    message = (
        f"{a} and {b} are each in {counted(here[a], 'row')} here, but in {real_a:,} and "
        f"{real_b:,} real rows, so counting the wrong one passes{more}. "
        f"Add a row with {b} and without {a}."
    )
    return Weakness(findings.TIED_COUNTS, message, [path for _, path in chain(*pairs)])


def _equal_fields(shape: Shape, rows: Sequence[Row]) -> Weakness | None:
    fakes = [_scalars(shape, row) for row in rows]
    columns: dict[tuple[Any, ...], list[str]] = defaultdict(list)
    for path in shape.fields:
        column = tuple(row.get(path) for row in fakes)
        if sum(value is not None for value in column) > 1:
            columns[column].append(path)
    twins: list[tuple[str, str]] = []
    for alike in columns.values():
        twins += combinations(alike, 2)
    if not twins:
        return None
    real = [_scalars(shape, example) for example in shape.examples]
    pairs = []
    for a, b in twins:
        if any(a in row and b in row and not same(row[a], row[b]) for row in real):
            pairs.append((a, b))
    if not pairs:
        return None
    equal = listed((f"{a} equals {b}" for a, b in pairs), most=3)
    message = (
        f"{equal} in every row here, but not in real rows, so reading the wrong one passes. "
        "Give them different values."
    )
    return Weakness(findings.EQUAL_FIELDS, message, list(chain(*pairs)))


def _missing_traits(shape: Shape, rows: Sequence[Row]) -> Weakness | None:
    found = missing_traits(shape, rows)
    return Weakness(findings.MISSING_TRAIT, *found) if found else None


def _scalars(shape: Shape, row: Row) -> dict[str, Any]:
    """The values that a row has once. Flags are left out: any two are often equal."""
    return {
        path: value
        for path, value in shape.walk(row)
        if type(value) in (str, int, float) and not is_unknown(value) and not paths.scope(path)
    }


def _unrepeated_keys(shape: Shape, rows: Sequence[Row]) -> Weakness | None:
    keys = {}
    for invariant in shape.invariants:
        is_sure = not invariant.weak and invariant.of >= findings.FEW_ROWS
        if invariant.kind == "repeats" and is_sure and invariant.then:
            path = invariant.then.path
            values = paths.values_in(list(map(shape.without_blanks, rows)), path)
            written = [repr(value) for value in values if value is not None]
            if len(set(written)) == len(written) > 1 and not any(map(is_unknown, values)):
                keys[path] = f"{path} ({invariant.support:,} of {invariant.of:,} real values do)"
    if not keys:
        return None
    message = (
        f"no value repeats in {listed(keys.values(), most=3)}, so counting rows and counting "
        "distinct values agree. Add a row that reuses one."
    )
    return Weakness(findings.UNREPEATED_KEY, message, list(keys))
