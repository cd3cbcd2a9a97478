"""Masking a shape: its examples, value sets, ranges, paths and invariants."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from fixturesmith._core.rows import Row, Scalar
from fixturesmith._core.times import ISO
from fixturesmith._fields.field import Field
from fixturesmith._invariants.invariant import Condition, Invariant
from fixturesmith._mask.policy.columns import Place
from fixturesmith._mask.rows import RowMasker
from fixturesmith._mask.stand_ins.shift import shifted
from fixturesmith._mask.text.patterns import key_spans
from fixturesmith._mask.text.spans import Kind, replace_spans
from fixturesmith._shape.model import Shape


def mask_shape(masker: RowMasker, examples: Sequence[Row]) -> Shape:
    """The masked shape, given its masked examples."""
    raw = masker.policy.shape
    fields = {path: _field(masker, field) for path, field in raw.fields.items()}
    # Stand-ins are in no order, so an order that held for the real values is no longer a fact.
    unordered = {
        path for path, field in fields.items() if field.masked and not masker.is_shifted(path)
    }
    invariants = [
        _invariant(masker, each)
        for each in raw.invariants
        if each.kind not in ("ascending", "descending") or each.conditions[0].path not in unordered
    ]
    return replace(
        raw,
        fields={field.path: field for field in fields.values()},
        invariants=tuple(invariants),
        examples=tuple(examples),
        clock=raw.clock and masker.path(raw.clock),
        notes=tuple(_note(masker, note) for note in raw.notes),
    )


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
        masked=path in masker.report.masked and not field.map,
    )


def _range(masker: RowMasker, field: Field) -> tuple[Scalar, Scalar]:
    place, ends = Place(field.path), (field.minimum, field.maximum)
    if masker.is_shifted(field.path):
        return masker.mask(field.minimum, place), masker.mask(field.maximum, place)
    is_masked = masker.path(field.path) in masker.report.masked
    has_stand_ins = is_masked and masker.policy.treatment(place).number_kind
    if has_stand_ins or any(masker.policy.is_private(field.path, end) for end in ends):
        return None, None
    return ends


def _day(masker: RowMasker, day: str | None) -> str | None:
    """A day of the ledger's clock, which may be moved, or private as dates of birth are."""
    clock = masker.policy.shape.clock
    kind = masker.policy.treatment(Place(clock)).text_kind if clock else None
    if kind is Kind.TIME:
        moved: str | None = shifted(day, ISO, masker.shift)
        return moved
    return day if kind in (None, Kind.TEXT) else None


def _note(masker: RowMasker, note: str) -> str:
    """Notes name fields, and a field's name may be private."""
    spans = [*key_spans(note), *masker.policy.known.find(note)]
    return replace_spans(note, spans, masker.issuer.stand_in)


def _listed(masker: RowMasker, path: str, value: Any) -> Any:
    return masker.mask(value, masker.policy.place_of(path, value))


def _invariant(masker: RowMasker, invariant: Invariant) -> Invariant:
    def mask(side: Condition) -> Condition:
        masked = tuple(_listed(masker, side.path, value) for value in side.values)
        return replace(side, path=masker.path(side.path), values=masked)

    return replace(
        invariant,
        when=invariant.when and mask(invariant.when),
        then=invariant.then and mask(invariant.then),
        members=tuple(map(mask, invariant.members)),
    )
