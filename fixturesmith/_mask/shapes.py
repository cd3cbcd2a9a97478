"""Masking a shape: its examples, value sets, ranges, paths and invariants."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.rows import Row, Scalar
from fixturesmith._core.times import ISO
from fixturesmith._fields.field import Field
from fixturesmith._invariants.invariant import Condition, Invariant
from fixturesmith._invariants.on_values import ValueInvariant
from fixturesmith._mask.policy.columns import Place
from fixturesmith._mask.rows import RowMasker
from fixturesmith._mask.stand_ins.shift import shifted
from fixturesmith._mask.text.spans import Kind
from fixturesmith._shape.model import Shape


def mask_shape(masker: RowMasker, examples: Sequence[Row]) -> Shape:
    """The masked shape, given its masked examples."""
    raw = masker.policy.shape
    fields = {path: _field(masker, field) for path, field in raw.fields.items()}
    invariants = [
        _invariant(masker, each) for each in raw.invariants if _survives(masker, each, fields)
    ]
    return replace(
        raw,
        fields={field.path: field for field in fields.values()},
        invariants=tuple(invariants),
        examples=tuple(examples),
        clock=raw.clock and masker.path(raw.clock),
        notes=tuple(_note(masker, note) for note in raw.notes),
    )


def _survives(masker: RowMasker, invariant: Invariant, fields: Mapping[str, Field]) -> bool:
    """Whether an invariant is true both of the masked rows and of the real ones."""
    about = [fields[condition.path] for condition in invariant.conditions]
    if any(field.renamed for field in about):
        return False
    if not isinstance(invariant, ValueInvariant):
        return True
    # Stand-ins have no order and no size. Times keep theirs if all of them move alike.
    numbers = [fields[path] for path in invariant.numeric_paths]
    moved = {masker.is_shifted(field.path) for field in numbers if field.is_time}
    if len(moved) > 1 or any(field.masked and field.minimum is None for field in numbers):
        return False
    matched = invariant.matched_paths
    return matched is None or _masks_alike(masker, *matched)


def _masks_alike(masker: RowMasker, path: str, other: str) -> bool:
    """Whether a value of one field gets the same stand-in in another."""
    for row in masker.policy.shape.examples:
        for value in paths.values_at(row, path):
            # What is inside an array or an object is masked by its own path.
            if isinstance(value, list | dict):
                return False
            if _listed(masker, path, value) != _listed(masker, other, value):
                return False
    return True


def _field(masker: RowMasker, field: Field) -> Field:
    path = masker.path(field.path)
    values = tuple((_listed(masker, field.path, value), count) for value, count in field.values)
    minimum, maximum = _range(masker, field)
    return replace(
        field,
        path=path,
        values=values,
        minimum=minimum,
        maximum=maximum,
        first_day=_day(masker, field.first_day),
        last_day=_day(masker, field.last_day),
        renamed=path != field.path,
        masked=(path in masker.report.masked or values != field.values) and not field.map,
    )


def _range(masker: RowMasker, field: Field) -> tuple[Scalar, Scalar]:
    place, ends = Place(field.path), (field.minimum, field.maximum)
    if masker.is_shifted(field.path):
        return masker.mask(field.minimum, place), masker.mask(field.maximum, place)
    is_masked = masker.path(field.path) in masker.report.masked
    if is_masked or any(masker.policy.is_private(field.path, end) for end in ends):
        return None, None
    return ends


def _day(masker: RowMasker, day: str | None) -> str | None:
    """A day of the ledger's clock, which may be moved, or private as dates of birth are."""
    clock = masker.policy.shape.clock
    kind = masker.policy.treatment(Place(clock)).number_kind if clock else None
    if kind is Kind.TIME:
        moved: str | None = shifted(day, ISO, masker.shift)
        return moved
    return None if kind else day


def _note(masker: RowMasker, note: str) -> str:
    """Notes name fields, and a field's name may be private."""
    for path in sorted(masker.policy.shape.fields, key=len, reverse=True):
        if masker.path(path) != path:
            note = note.replace(path, masker.path(path))
    return note


def _listed(masker: RowMasker, path: str, value: Any) -> Any:
    return masker.mask(value, masker.policy.place_of(path, value))


def _invariant(masker: RowMasker, invariant: Invariant) -> Invariant:
    def mask(side: Condition) -> Condition:
        masked = tuple(_listed(masker, side.path, value) for value in side.values)
        return replace(side, path=masker.path(side.path), values=masked)

    return invariant.with_conditions(mask)
