"""Whole rows from a few constraints.

A row starts as the example that fits best. The constraints are applied, and then the other fields
are added or removed until it breaks nothing.
"""

from collections.abc import Iterator
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.errors import Error
from fixturesmith._core.rows import TYPE_NAMES, Row, fresh, same, to_json
from fixturesmith._core.words import type_of
from fixturesmith._edit.constraints import (
    ABSENT,
    PRESENT,
    Presence,
    RowConstraints,
    checked_constraints,
    values_inside,
)
from fixturesmith._edit.in_place import remove_field, set_value
from fixturesmith._judge.rows import Violation, row_violations
from fixturesmith._shape.allow import parse_allow
from fixturesmith._shape.model import Shape, field_path

# A new value is the caller's business; fields that can't go together are ours.
CALLERS_CHOICE = ("field", "type", "values", "range")
_STARTS_TRIED = 20


def build_row(shape: Shape, constraints: RowConstraints) -> Row:
    return next(whole_rows(shape, checked_constraints(shape, constraints)))


def whole_rows(shape: Shape, constraints: RowConstraints) -> Iterator[Row]:
    """Rows that meet checked constraints, from the examples that fit best. At least one."""
    _check_types(constraints)
    faults = []
    is_possible = False
    for example in best_examples(shape, constraints)[:_STARTS_TRIED]:
        row = fresh(example)
        apply_constraints(shape, row, constraints)
        broken_here = _complete(shape, row, constraints)
        if not broken_here:
            is_possible = True
            yield dict(row)
        faults += broken_here
    if not is_possible:
        raise _impossible(shape, faults, constraints)


def _check_types(constraints: RowConstraints) -> None:
    values = list(constraints.items())
    for path, wanted in constraints.items():
        values += values_inside(path, wanted)
    for path, value in values:
        if type(value) not in TYPE_NAMES and not isinstance(value, Presence):
            problem = f"{path} takes a value as the ledger writes it, not {type_of(value)}."
            raise Error("bad-argument", problem)


def _impossible(shape: Shape, faults: list[Violation], constraints: RowConstraints) -> Error:
    def involves_other_fields(fault: Violation) -> bool:
        return any(side.path not in constraints for side in fault.invariant.conditions)

    # Blame what the caller asked for, rather than a field that was added or removed since.
    fault = min(faults, key=involves_other_fields)
    broken = fault.invariant
    return Error(
        "impossible-row",
        f"No real row of {shape.name} is like this: {broken} ({broken.support:,} of {broken.of:,} "
        f"rows). If such a row is legal, add allow = [{to_json(fault.allow)}] under "
        "[tool.fixturesmith].",
    )


def allowed_rows(shape: Shape) -> list[Row]:
    """One whole row for each line of `allow` that describes a row."""
    rows = []
    for allowance in parse_allow(shape):
        constraints: dict[str, Any] = {}
        for side in filter(None, (allowance.when, allowance.subject)):
            constraints[side.path] = side.values[0] if side.values else PRESENT
        if allowance.verb == "without":
            constraints[allowance.subject.path] = ABSENT
        if allowance.verb in ("with", "without", "is"):
            try:
                rows.append(build_row(shape, constraints))
            except Error:
                continue  # the line alone does not make a legal row
    return rows


def best_examples(shape: Shape, constraints: RowConstraints) -> list[Row]:
    """The examples, those that already fit best first; among equals, the commonest variant."""
    ranks = {variant.example: rank for rank, variant in enumerate(shape.variants)}

    def order(index: int) -> tuple[int, int, int, int]:
        row = shape.without_blanks(shape.examples[index])
        fits = [_fit(shape, row, path, wanted) for path, wanted in constraints.items()]
        kind, exact = sum(fit > 0 for fit in fits), sum(fit > 1 for fit in fits)
        return -kind, -exact, ranks.get(index, len(ranks)), index

    return [shape.examples[index] for index in sorted(range(len(shape.examples)), key=order)]


def _fit(shape: Shape, row: Row, path: str, wanted: Any) -> int:
    """0 if the constraint changes what kind of row this is, 2 if it changes nothing; else 1."""
    field = shape.fields.get(field_path(shape, path))
    values = paths.values_at(row, field.path) if field else []
    if wanted is ABSENT:
        return int(not values)
    if wanted is PRESENT:
        return int(any(value is not None for value in values))
    if field and field.values and any(same(value, wanted) for value in values):
        return 1 if field.tag else 2
    if field and field.tag and field.has_value(wanted):
        return 0
    return int(any((value is None) == (wanted is None) for value in values))


def apply_constraints(shape: Shape, row: Row, constraints: RowConstraints) -> None:
    """Change a row to meet checked constraints, whatever that breaks."""
    for path, wanted in constraints.items():
        if wanted is ABSENT:
            _take_out(shape, row, path)
        elif wanted is PRESENT:
            _fill_in(shape, row, path)
        else:
            if (holder := paths.parent(path)) and holder in shape.fields:
                _fill_holder(shape, row, holder, path)
            set_value(row, path, wanted)


def _fill_holder(shape: Shape, row: Row, holder: str, path: str) -> None:
    if not any(isinstance(v, dict | list) and v for v in paths.values_at(row, holder)):
        _fill_in(shape, row, path)


def _take_out(shape: Shape, row: Row, path: str) -> None:
    if shape.is_cell(path):
        set_value(row, path, "")
    else:
        remove_field(row, path)


def _fill_in(shape: Shape, row: Row, path: str) -> None:
    """Make a field there and not null, with what it needs around it, from the nearest example."""
    if _is_filled(shape, row, path):
        return
    field = field_path(shape, path)
    donors = [example for example in shape.examples if _is_filled(shape, example, field)]
    if not donors:
        raise Error("impossible-row", f"No real row of {shape.name} has a value in {path}.")
    own = shape.variant_of(row)
    donor = min(donors, key=lambda example: len(own ^ shape.variant_of(example)))
    for step_path in (*reversed(list(paths.ancestors(path))), path):
        if not _is_filled(shape, row, step_path):
            source = field_path(shape, step_path)
            set_value(row, step_path, next(_values_around(donor, source, field)))


def _is_filled(shape: Shape, row: Row, path: str) -> bool:
    return any(value is not None for value in paths.values_at(shape.without_blanks(row), path))


def _values_around(donor: Row, path: str, field: str) -> Iterator[Any]:
    """The donor's values at `path` in which `field` is filled."""
    # Paths begin at an object, so each value is put in one.
    inner = paths.join(("value", *paths.split(field)[len(paths.split(path)) :]))
    for value in paths.values_at(donor, path):
        if any(each is not None for each in paths.values_at({"value": value}, inner)):
            yield value


def _complete(shape: Shape, row: Row, constraints: RowConstraints) -> list[Violation]:
    """Add and remove unconstrained fields until the row is whole. Return what stays broken."""
    decided = set(constraints)
    while True:
        faults = []
        for fault in row_violations(shape, row):
            is_ours = fault.invariant.kind not in CALLERS_CHOICE
            if is_ours and not _is_given(fault.path, constraints):
                faults.append(fault)
        # One repair at a time, since it may settle other faults or cause new ones.
        if not any(_repair(shape, row, fault, decided) for fault in faults):
            return faults


def _is_given(path: str, constraints: RowConstraints) -> bool:
    """Whether the field is inside a value that the caller wrote out."""
    return any(
        isinstance(constraints.get(above), dict | list | str) for above in paths.ancestors(path)
    )


def _repair(shape: Shape, row: Row, fault: Violation, decided: set[str]) -> bool:
    """Add what the row lacks, or else remove what asks for it. Each field changes only once."""

    def is_free(path: str) -> bool:
        return not any(paths.is_under(each, path) for each in decided)

    is_missing = fault.invariant.kind in ("always", "implies", "brings")
    has_holder = _is_filled(shape, row, paths.parent(fault.path))
    may_add = has_holder or decided.isdisjoint(paths.ancestors(fault.path))
    if is_missing and may_add and fault.path not in decided:
        decided.add(fault.path)
        if shape.fields[fault.path].types.keys() == {"null"}:
            set_value(row, fault.path, None)
        else:
            _fill_in(shape, row, fault.path)
        return True
    sides = fault.invariant.conditions
    if is_missing:
        sides = sides[:-1]  # the last is the missing field itself
    for side in sides:
        if not side.values and is_free(side.path):
            decided.add(side.path)
            if side.not_null:
                set_value(row, side.path, None)
            else:
                _take_out(shape, row, side.path)
            return True
    return False
