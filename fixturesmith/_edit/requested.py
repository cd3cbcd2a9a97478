"""Rows and ledgers with the values that a caller asks for: `Shape.row` and `Shape.ledger`."""

from collections.abc import Collection, Sequence
from operator import itemgetter

from fixturesmith._core import paths
from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row, fresh, to_json
from fixturesmith._edit.builder import whole_rows
from fixturesmith._edit.consistency import with_keys_in_order, with_relations
from fixturesmith._edit.constraints import PRESENT, RowConstraints, checked_constraints
from fixturesmith._edit.edited_row import EditedRow
from fixturesmith._edit.templates import TemplateIndex
from fixturesmith._judge.ledgers import value_violations
from fixturesmith._shape.model import Shape, field_path


def given_fields(shape: Shape, constraints: RowConstraints) -> Collection[str]:
    """The fields whose values the caller chose, in the shape's order."""
    named = [field_path(shape, path) for path, each in constraints.items() if each is not PRESENT]
    if not named:
        return ()
    given: dict[str, None] = {}
    for path in shape.fields:
        if any(paths.is_under(path, above) for above in named):
            given[path] = None
    return given


def requested_row(shape: Shape, constraints: RowConstraints) -> Row:
    row, _ = _best_start(TemplateIndex(shape), constraints)
    return dict(fresh(row.row))


def requested_ledger(shape: Shape, constraints: Sequence[RowConstraints]) -> list[Row]:
    index = TemplateIndex(shape)
    starts = [_best_start(index, each) for each in constraints]
    rows, given = [row for row, _ in starts], [fields for _, fields in starts]
    rows = with_keys_in_order(index, rows, index.across, given=given)
    ledger = [fresh(each.row) for each in with_relations(index, rows, given)]
    # A test may set odd values on purpose, so a relation is never a reason to refuse.
    binding = [each for each in index.keys_and_orders if each.binding]
    for fault in value_violations(shape, ledger, binding):
        raise Error(
            "impossible-ledger",
            f"Row {fault.row + 1} breaks an invariant of {shape.name}: {fault.invariant} "
            f"({fault.invariant.support:,} rows). If that is legal, add allow = "
            f"[{to_json(fault.allow)}] under [tool.fixturesmith].",
        )
    return ledger


def _best_start(
    index: TemplateIndex, constraints: RowConstraints
) -> tuple[EditedRow, Collection[str]]:
    """A row that meets the constraints, with the fields that they fix.

    It starts from an example that the values suit, if one does: a negative amount is no salary.
    """
    shape, within = index.shape, index.within_rows
    constraints = checked_constraints(shape, constraints)
    given = given_fields(shape, constraints)
    tried = []
    for whole in whole_rows(shape, constraints):
        (row,) = with_relations(index, [EditedRow.of(whole)], [given], invariants=within)
        is_broken = any(value_violations(shape, [row.row], within))
        faults = is_broken, _has_new_sign(shape, row)
        if not any(faults):
            return row, given
        tried.append((faults, row))
    return min(tried, key=itemgetter(0))[1], given


def _has_new_sign(shape: Shape, row: EditedRow) -> bool:
    """Whether a derived value is negative in a field that never was."""
    for address, value in row.changes.items():
        steps = (paths.Marker.ITEM if isinstance(step, int) else step for step in address)
        if shape.fields[field_path(shape, paths.join(steps))].has_new_sign(value):
            return True
    return False
