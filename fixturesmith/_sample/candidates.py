"""The rows that a fixture is chosen from, and what each of them shows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain, starmap
from math import isfinite
from types import NoneType
from typing import Any, NamedTuple

from fixturesmith._core import paths
from fixturesmith._core.rows import TYPE_NAMES, Row, same, to_json
from fixturesmith._shape.model import Shape

# When a fixture is too small for everything, the lowest rank is served first.
FIELD, TAG_VALUE, TYPE, VALUE = RANKS = range(4)

# A path, a type and, where it matters, the value or a word for it.
Mark = tuple[str, type, Any]
# The value in the mark of an empty CSV cell.
_BLANK = object()


class _KindName:
    """The type in the mark of a text that says what kind of row this is."""


class Need(NamedTuple):
    """Something that the ledger has, and so some row of the fixture has to show."""

    rank: int
    path: str
    # As it is shown after the path: " null", " empty", " as string".
    detail: str = ""
    # A value of a closed set, as JSON. It may be private.
    value: str = ""


@dataclass(frozen=True, eq=False)
class Outline:
    """What matters in choosing a row. Most rows share theirs with many others."""

    shows: frozenset[Need]
    variant: frozenset[tuple[str, bool]]


@dataclass(frozen=True, eq=False, slots=True)
class CandidateRow:
    # In the ledger, from 0.
    number: int
    outline: Outline


def candidates(shape: Shape, rows: Mapping[int, Row], kind: str | None) -> list[CandidateRow]:
    """`kind` names a field whose values must all be shown, though they are no closed set."""
    outlines: dict[frozenset[Mark], Outline] = {}
    needs_of = cache(lambda *mark: tuple(_needs(shape, *mark)))
    closed = {path for path, field in shape.fields.items() if field.values}
    found = []
    for number, row in rows.items():
        marks = _marks(shape, row, closed, kind)
        if marks not in outlines:
            shows = frozenset(chain.from_iterable(starmap(needs_of, marks)))
            variant = frozenset([(p, kind is NoneType) for p, kind, v in marks if v is not _BLANK])
            outlines[marks] = Outline(shows, variant)
        found.append(CandidateRow(number, outlines[marks]))
    return found


def _marks(shape: Shape, row: Row, closed: set[str], kind_field: str | None) -> frozenset[Mark]:
    """`closed` are the fields with a closed set of values."""
    marks: list[Mark] = []
    for path, value in shape.walk(row):
        kind = type(value)
        if path in closed:
            marks.append((path, kind, value))
        elif not value:
            marks.append((path, kind, "empty" if kind in (str, list, dict) else None))
        elif path == kind_field:
            marks.append((path, _KindName, value))
        elif kind is float and not isfinite(value):
            marks.append((path, kind, "not finite"))
        else:
            marks.append((path, kind, None))
    if shape.is_tabular:
        for key, cell in row.items():
            if not cell.strip():
                marks.append((paths.child(paths.ROOT, key), NoneType, _BLANK))
    return frozenset(marks)


def _needs(shape: Shape, path: str, kind: type, value: Any) -> Iterator[Need]:
    field = shape.fields[path]
    if value is _BLANK:
        if field.present:
            yield Need(TYPE, path, " empty")
        return
    yield Need(FIELD, path)
    if kind is _KindName:
        yield Need(TAG_VALUE, path, value=to_json(value))
    elif field.values and kind is not NoneType:
        if kind in (int, float):
            # 1 and 1.0 are one value, of two types.
            value = next((each for each, _ in field.values if same(each, value)), value)
            if field.types.keys() >= {"integer", "number"}:
                yield Need(TYPE, path, f" as {TYPE_NAMES[kind]}")
        yield Need(TAG_VALUE if field.tag else VALUE, path, value=to_json(value))
    elif value:
        is_mixed = value == "empty" and len(field.types.keys() - {"null"}) > 1
        yield Need(TYPE, path, f" {value} {TYPE_NAMES[kind]}" if is_mixed else f" {value}")
    elif len(field.types) > 1 or field.empty:
        yield Need(TYPE, path, " null" if kind is NoneType else f" as {TYPE_NAMES[kind]}")
