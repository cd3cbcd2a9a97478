"""Invariants that held by luck. Among hundreds of pairs of fields a few do, and later fail."""

from fixturesmith._core import paths
from fixturesmith._drift.stretches import FALSE_ALARMS
from fixturesmith._shape.invariants import Condition, Invariant
from fixturesmith._shape.model import Shape

_NEEDS = ("implies", "brings", "only-with")
_BARS = ("never-together", "excludes")


def may_be_accident(shape: Shape, invariant: Invariant) -> bool:
    """Whether unrelated fields would give such an invariant, given how many pairs there are."""
    then = invariant.then
    if invariant.kind not in _NEEDS + _BARS or then is None or paths.scope(then.path):
        return False
    share = _rows_with(shape, then) / shape.rows
    by_luck = share if invariant.kind in _NEEDS else 1 - share
    return by_luck < 1 and by_luck**invariant.support * _pairs(shape) > FALSE_ALARMS


def _rows_with(shape: Shape, condition: Condition) -> int:
    field = shape.fields[condition.path]
    if condition.values:
        return sum(count for value, count in field.values if value in condition.values)
    return field.present - field.null * condition.not_null


def _pairs(shape: Shape) -> int:
    """Fields that always come together have one count, and are tested as one."""
    optional = {field.present for field in shape.fields.values()} - {0, shape.rows}
    tag_values = sum(len(field.values) for field in shape.fields.values() if field.tag)
    return len(optional) * (len(optional) + tag_values)
