"""The catalogue of counting mistakes. Each is a function that yields its edits at one node."""

import ast
from collections.abc import Callable

from fixturesmith._mutants.mistakes import conditions, fields, order, sql, totals
from fixturesmith._mutants.mistakes.code import Code, Edits

# Those that people report most often, and that tests notice least, come first.
MISTAKES: dict[str, Callable[[ast.AST, Code], Edits]] = {
    "field-swapped": fields.field_swapped,
    "first-wins": order.first_wins,
    "distinct-dropped": totals.distinct_dropped,
    "sql-changed": sql.sql_changed,
    "term-dropped": totals.term_dropped,
    "folding-dropped": fields.folding_dropped,
    "nulls-confused": totals.nulls_confused,
    "sort-dropped": order.sort_dropped,
    "presence-confused": fields.presence_confused,
    "day-cut": order.day_cut,
    "distinct-added": totals.distinct_added,
    "boundary-moved": conditions.boundary_moved,
    "first-for-last": order.first_for_last,
    "condition-deleted": conditions.condition_deleted,
    "tag-value-swapped": conditions.tag_value_swapped,
}
