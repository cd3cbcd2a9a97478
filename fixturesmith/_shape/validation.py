"""Checks on a shape file that someone has edited."""

import json
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from fixturesmith._core import paths
from fixturesmith._core.errors import Error
from fixturesmith._core.numbers import NUMBER_LAYOUTS
from fixturesmith._core.times import EPOCH_UNITS, TEXT_LAYOUTS
from fixturesmith._invariants.relation import Relation
from fixturesmith._shape.model import Shape


def first_fault(document: dict[str, Any]) -> str | None:
    """Where the document departs from the schema that the package ships."""
    schema = json.loads(files("fixturesmith").joinpath("shape.schema.json").read_text("utf-8"))
    error = best_match(Draft202012Validator(schema).iter_errors(document))
    return None if error is None else f"at {error.json_path}, {error.message[-120:]}"


def check_references(shape: Shape) -> None:
    """What a schema can't say: that the parts of the file refer to each other."""
    for path in _named_paths(shape):
        if path not in shape.fields:
            raise Error("damaged-shape", f"{path} is named, but is not among its fields")
    for relation in shape.invariants:
        if isinstance(relation, Relation) and not relation.is_well_formed():
            raise Error(
                "damaged-shape", f"a {relation.kind} relation has the wrong number of fields"
            )
    if any(variant.example >= len(shape.examples) for variant in shape.variants):
        raise Error("damaged-shape", "a variant's example is missing")
    for trait in shape.traits:
        if any(place >= len(shape.examples) for place in trait.examples):
            raise Error("damaged-shape", "a trait's example is missing")
    for field in shape.fields.values():
        layouts = (*TEXT_LAYOUTS, *EPOCH_UNITS) if field.is_time else NUMBER_LAYOUTS
        if (field.is_time or field.format == "number") and field.layout not in layouts:
            raise Error("damaged-shape", f"{field.path} has an unknown layout")
    clock = shape.fields.get(shape.clock or "")
    if shape.clock is not None and not (clock and clock.is_time):
        raise Error("damaged-shape", "its clock is not a time field")


def _named_paths(shape: Shape) -> Iterator[str]:
    for invariant in shape.invariants:
        for condition in invariant.conditions:
            yield condition.path
    for trait in shape.traits:
        for side in trait.sides:
            yield side.path
    for path in shape.fields:
        yield from paths.ancestors(path)
