"""What the shapes say could be written by mistake for a field or a value."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache

from fixturesmith._core import paths
from fixturesmith._fields.field import Field
from fixturesmith._shape.model import Shape

_MAX_PARTNERS = 2


def fields_named(shape: Shape, key: str) -> list[Field]:
    return [field for path, field in shape.fields.items() if paths.split(path)[-1] == key]


def fields_read(shape: Shape, words: set[str]) -> int:
    """How many of a shape's keys are among these words."""
    return len(words & {paths.name(path) for path in shape.fields})


def partners(shapes: Sequence[Shape], key: str, *, alike_only: bool = False) -> list[str]:
    """The keys most easily confused with `key`, likeliest first."""
    ranked = sorted(
        (each for shape in shapes for f in fields_named(shape, key) for each in _rank(shape, f)),
        key=lambda each: each[0],
    )
    if alike_only:
        kinds = [_kind(field) for shape in shapes for field in fields_named(shape, key)]
        fields = (field for shape in shapes for field in shape.fields.values())
        alike = {paths.name(field.path) for field in fields if _kind(field) in kinds}
        ranked = [each for each in ranked if each[1] in alike]
    if not ranked:
        return []
    # Fields that come together are the dangerous ones. Of the others, one is enough.
    close = [name for (distance, *_), name in ranked if distance == 0]
    return list(dict.fromkeys(close))[:_MAX_PARTNERS] or [ranked[0][1]]


def _rank(shape: Shape, field: Field) -> Iterator[tuple[tuple[int, bool, float], str]]:
    holder = paths.parent(field.path)
    everywhere = _holders(shape).get(holder, frozenset(range(len(shape.examples))))
    mine = _holders(shape).get(field.path, frozenset())
    for other in shape.fields.values():
        key = paths.split(other.path)[-1]
        if other is field or paths.parent(other.path) != holder or not isinstance(key, str):
            continue
        theirs = _holders(shape).get(other.path, frozenset())
        alike = _kind(field) == _kind(other)
        gap = abs(field.present - other.present)
        optional = everywhere not in (mine, theirs) and mine and theirs
        if optional and (mine <= theirs or theirs <= mine) and gap < _rarer(field, other) * 4:
            yield (0, False, gap), key
        elif alike and (field.format or "string" not in field.types):
            yield (1, not optional, -SequenceMatcher(None, field.path, other.path).ratio()), key
        elif optional and mine <= theirs:
            yield (2, False, gap), key


def _rarer(field: Field, other: Field) -> int:
    return min(field.present, other.present)


def _kind(field: Field) -> tuple[str | None, set[str]]:
    return field.format, {name.replace("integer", "number") for name in field.types} - {"null"}


@cache
def _holders(shape: Shape) -> dict[str, frozenset[int]]:
    """For each field, the examples in which it has a value."""
    found: dict[str, set[int]] = {}
    for number, row in enumerate(shape.examples):
        for path, value in shape.walk(row):
            if value is not None:
                found.setdefault(path, set()).add(number)
    return {path: frozenset(numbers) for path, numbers in found.items()}


def other_value(shapes: Sequence[Shape], value: str, words: set[str]) -> str | None:
    """The most common other value of the field that has `value`, if the code reads that field."""
    for shape in shapes:
        for field in shape.fields.values():
            if paths.name(field.path) in words and field.has_value(value):
                others = (v for v, _ in field.values if isinstance(v, str) and v and v != value)
                if other := next(others, None):
                    return other
    return None


def has_nulls(shapes: Sequence[Shape], key: str) -> bool:
    return any(field.null for shape in shapes for field in fields_named(shape, key))
