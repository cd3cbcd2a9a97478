"""What looks like a change in a scan, and is none."""

from collections.abc import Sequence

from fixturesmith._core import paths
from fixturesmith._drift.scan import Breach
from fixturesmith._drift.stretches import FALSE_ALARMS, Stretch
from fixturesmith._invariants.invariant import Condition, Invariant
from fixturesmith._invariants.presence import Exclusion, Requirement
from fixturesmith._invariants.tags import OnlyWith
from fixturesmith._sample.learn import Learned
from fixturesmith._shape.model import Shape


def masked_keys(shape: Shape, learned: Learned) -> set[str]:
    """A key that is itself private has a stand-in in the committed shape; the two never match."""
    found = set()
    for path in learned.raw.fields:
        stand_in = learned.masker.path(path)
        if stand_in != path and stand_in in shape.fields:
            found |= {path, stand_in}
    return found


def has_gone_with_its_field(stretch: Stretch, breaches: Sequence[Breach]) -> bool:
    """A field that has gone takes its values with it, and is reported itself."""
    lacking = (b for b in breaches if b.violation.missing and b.violation.path == stretch.sign.path)
    return bool(stretch.sign.values) and any(2 * each.rows > stretch.length for each in lacking)


def may_have_held_by_luck(shape: Shape, invariant: Invariant) -> bool:
    """Among hundreds of pairs of unrelated fields a few meet an invariant, and later break it."""
    then = invariant.then
    if not isinstance(invariant, Requirement | Exclusion) or then is None or paths.scope(then.path):
        return False
    share = _rows_with(shape, then) / shape.rows
    by_luck = share if isinstance(invariant, Requirement | OnlyWith) else 1 - share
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
