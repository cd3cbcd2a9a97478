"""What a caller asks of a row: for each path a value, PRESENT or ABSENT."""

from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.errors import Error, did_you_mean
from fixturesmith._core.rows import to_json
from fixturesmith._core.words import type_of
from fixturesmith._shape.model import Shape, field_path

RowConstraints = Mapping[str, Any]


class Presence(Enum):
    PRESENT = "there and not null"
    ABSENT = "not there; in a CSV ledger, the empty cell"

    def __repr__(self) -> str:
        return self.name

    __str__ = __repr__


PRESENT = Presence.PRESENT
ABSENT = Presence.ABSENT


def as_mapping(constraints: object) -> RowConstraints:
    if not isinstance(constraints, Mapping):
        problem = f"A row is described by a mapping of fields, not by {type_of(constraints)}."
        raise Error("bad-argument", problem)
    return constraints


def checked_constraints(shape: Shape, constraints: RowConstraints) -> dict[str, Any]:
    """The constraints by path, outer fields first."""
    checked = {}
    for name, wanted in as_mapping(constraints).items():
        path = _known_path(shape, name, wanted)
        is_cell = shape.is_cell(path)
        if is_cell and not isinstance(wanted, str | Presence):
            raise Error(
                "bad-argument",
                f"{path} is a CSV cell, so it takes a string, PRESENT or ABSENT, not {wanted!r}.",
            )
        for inner, value in values_inside(path, wanted):
            if isinstance(value, Presence):
                raise Error(
                    "bad-argument",
                    f"{value} can't stand inside a value that is written out. "
                    f"Name the field by its path: {{{to_json(inner)}: {value}}}.",
                )
        checked[path] = ABSENT if is_cell and wanted == "" else wanted
    for path, wanted in checked.items():
        for above in paths.ancestors(path):
            if wanted is not ABSENT and above in checked and checked[above] in (ABSENT, None):
                raise Error("impossible-row", f"{path} can't be there without {above}.")
    return dict(sorted(checked.items(), key=lambda pair: len(paths.split(pair[0]))))


def values_inside(path: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Everything in an object or array that the caller wrote out, by path."""
    inside: list[tuple[str, Any]] = []
    if isinstance(value, dict):
        inside = [(paths.child(path, str(key)), each) for key, each in value.items()]
    elif isinstance(value, list):
        inside = [(f"{path}[]", each) for each in value]
    for inner, each in inside:
        yield inner, each
        yield from values_inside(inner, each)


def _known_path(shape: Shape, name: str, wanted: Any) -> str:
    if not isinstance(name, str):
        raise Error("bad-argument", f"A field is named by a string, not by {name!r}.")
    # A top-level key needs no quotes unless it could also be read as a path.
    for path in (name, paths.child(paths.ROOT, name)):
        if path in shape.fields:
            return path
    if name in shape.allow and wanted is not PRESENT:
        return name
    try:
        if field_path(shape, name) in shape.fields:
            return name
    except Error:
        pass  # not a path at all, so it is unknown too
    message = f"{shape.name} has no field {name}.{did_you_mean(name, shape.fields)}"
    raise Error("unknown-field", message)
