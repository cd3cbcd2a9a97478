"""Masking a shape: its examples, value sets, ranges, paths and invariants."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from fixturesmith._core.rows import Row
from fixturesmith._core.times import ISO
from fixturesmith._mask.columns import Place
from fixturesmith._mask.kinds import Kind
from fixturesmith._mask.report import MaskReport
from fixturesmith._mask.shift import shifted
from fixturesmith._mask.values import ValueMasker
from fixturesmith._shape.fields import Field
from fixturesmith._shape.invariants import Condition, Invariant
from fixturesmith._shape.model import Shape


def mask_shape(
    values: ValueMasker, examples: Sequence[Row], report: MaskReport, note: Callable[[str], str]
) -> Shape:
    """The masked shape, given its masked examples."""
    raw = values.policy.shape
    fields = [_field(values, field, report) for field in raw.fields.values()]
    # Stand-ins are in no order, so an order that held for the real values is no longer a fact.
    unordered = {
        path
        for path, field in zip(raw.fields, fields, strict=True)
        if field.masked and not values.is_shifted(path)
    }
    invariants = [
        _invariant(values, each)
        for each in raw.invariants
        if each.kind not in ("ascending", "descending") or each.conditions[0].path not in unordered
    ]
    return replace(
        raw,
        fields={field.path: field for field in fields},
        invariants=tuple(invariants),
        examples=tuple(examples),
        clock=raw.clock and values.path(raw.clock),
        notes=tuple(map(note, raw.notes)),
    )


def _field(values: ValueMasker, field: Field, report: MaskReport) -> Field:
    place, path = Place(field.path), values.path(field.path)
    listed = tuple((_listed(values, field.path, value), count) for value, count in field.values)
    plan = values.policy.plan(place)
    ends = (field.minimum, field.maximum)
    if values.is_shifted(field.path):
        ends = (values.mask(field.minimum, place), values.mask(field.maximum, place))
    elif any(values.policy.is_private(field.path, end) for end in ends) or (
        path in report.masked and plan.numbers
    ):
        ends = (None, None)
    days = (field.first_day, field.last_day)
    clock = values.policy.shape.clock
    if clock and values.is_shifted(clock):
        days = (shifted(days[0], ISO, values.shift), shifted(days[1], ISO, values.shift))
    elif clock and values.policy.plan(Place(clock)).texts not in (None, Kind.TEXT):
        days = (None, None)
    return replace(
        field,
        path=path,
        values=listed,
        minimum=ends[0],
        maximum=ends[1],
        first_day=days[0],
        last_day=days[1],
        masked=path in report.masked and not field.map,
    )


def _listed(values: ValueMasker, path: str, value: Any) -> Any:
    return values.mask(value, values.policy.place_of(path, value))


def _invariant(values: ValueMasker, invariant: Invariant) -> Invariant:
    def mask(side: Condition) -> Condition:
        masked = tuple(_listed(values, side.path, value) for value in side.values)
        return replace(side, path=values.path(side.path), values=masked)

    return replace(
        invariant,
        when=invariant.when and mask(invariant.when),
        then=invariant.then and mask(invariant.then),
        members=tuple(map(mask, invariant.members)),
    )
