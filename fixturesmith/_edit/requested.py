"""Rows and ledgers with the values that a caller asks for: `Shape.row` and `Shape.ledger`."""

from collections.abc import Collection, Sequence

from fixturesmith._core import paths
from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row, fresh, to_json
from fixturesmith._edit.builder import build_row
from fixturesmith._edit.consistency import with_keys_in_order, with_relations
from fixturesmith._edit.constraints import PRESENT, RowConstraints, checked_constraints
from fixturesmith._edit.edited_row import EditedRow
from fixturesmith._edit.templates import TemplateIndex
from fixturesmith._judge.ledgers import value_violations
from fixturesmith._shape.model import Shape, field_path


def given_fields(shape: Shape, constraints: RowConstraints) -> Collection[str]:
    """The fields whose values the caller chose, in the shape's order."""
    named = [field_path(shape, path) for path, each in constraints.items() if each is not PRESENT]
    given: dict[str, None] = {}
    for path in shape.fields if named else ():
        if any(paths.is_under(path, above) for above in named):
            given[path] = None
    return given


def requested_row(shape: Shape, constraints: RowConstraints) -> Row:
    index = TemplateIndex(shape)
    rows, given = _whole_rows(shape, [constraints])
    (row,) = with_relations(index, rows, given, invariants=index.within_rows, in_range=False)
    return dict(fresh(row.row))


def requested_ledger(shape: Shape, constraints: Sequence[RowConstraints]) -> list[Row]:
    index = TemplateIndex(shape)
    rows, given = _whole_rows(shape, constraints)
    rows = with_keys_in_order(index, rows, index.across, given=given)
    ledger = [fresh(each.row) for each in with_relations(index, rows, given, in_range=False)]
    # A test may set odd values on purpose, so a relation is never a reason to refuse.
    for fault in value_violations(shape, ledger, index.keys_and_orders):
        raise Error(
            "impossible-ledger",
            f"Row {fault.row + 1} breaks an invariant of {shape.name}: {fault.invariant} "
            f"({fault.invariant.support:,} rows). If that is legal, add allow = "
            f"[{to_json(fault.allow)}] under [tool.fixturesmith].",
        )
    return ledger


def _whole_rows(
    shape: Shape, constraints: Sequence[RowConstraints]
) -> tuple[list[EditedRow], list[Collection[str]]]:
    checked = [checked_constraints(shape, each) for each in constraints]
    rows = [EditedRow.of(build_row(shape, each)) for each in checked]
    return rows, [given_fields(shape, each) for each in checked]
