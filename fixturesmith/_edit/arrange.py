"""Making separate rows into one ledger: unique keys distinct, and times in order."""

from collections.abc import Collection, Sequence
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row, to_json
from fixturesmith._edit.keys import fresh_key, stepped
from fixturesmith._edit.values_at import set_value
from fixturesmith._fields.field import Field
from fixturesmith._judge.violations import across_rows, cross_row_violations
from fixturesmith._shape.model import Shape


def arrange(shape: Shape, rows: Sequence[Row], given: Sequence[Collection[str]]) -> None:
    """Change `rows` in place, but not the fields that `given` lists for each."""
    kinds: dict[str, set[str]] = {}
    for invariant in across_rows(shape):
        kinds.setdefault(invariant.conditions[0].path, set()).add(invariant.kind)
    for path, its_kinds in kinds.items():
        field = shape.fields[path]
        found = [paths.values_at(shape.without_blanks(row), path) for row in rows]
        places = [n for n, values in enumerate(found) if values and values[0] not in (None, "")]
        places = [n for n in places if isinstance(found[n][0], str | int | float)]
        if "descending" in its_kinds:
            places.reverse()
        values = [found[n][0] for n in places]
        fixed = [any(paths.is_under(path, each) for each in given[n]) for n in places]
        if its_kinds != {"unique"}:
            _put_in_order(field, values, fixed, strictly="unique" in its_kinds)
        if "unique" in its_kinds:
            _make_distinct(field, values, fixed)
        for place, value in zip(places, values, strict=True):
            set_value(rows[place], path, value)
    for fault in cross_row_violations(shape, rows):
        raise Error(
            "impossible-ledger",
            f"Row {fault.row + 1} breaks an invariant of {shape.name}: {fault.invariant} "
            f"({fault.invariant.support:,} rows). If that is legal, add allow = "
            f"[{to_json(fault.allow)}] under [tool.fixturesmith].",
        )


def _make_distinct(field: Field, values: list[Any], fixed: list[bool]) -> None:
    taken = {value for value, is_fixed in zip(values, fixed, strict=True) if is_fixed}
    for place, value in enumerate(values):
        if not fixed[place]:
            values[place] = fresh_key(field, value, taken)
            taken.add(values[place])


def _put_in_order(field: Field, values: list[Any], fixed: list[bool], *, strictly: bool) -> None:
    """Move free values up past the one before, then down below the one after."""
    forward = range(len(values))
    for direction, places in ((1, forward), (-1, forward[::-1])):
        for place in places[1:]:
            neighbour = values[place - direction]
            own, other = field.magnitude(values[place]), field.magnitude(neighbour)
            if fixed[place] or own is None or other is None:
                continue
            is_behind = own < other if direction > 0 else own > other
            # Going back, a step is taken only if it must be, so that tight bounds are met.
            takes_step = strictly or (direction > 0 and field.format != "date")
            if is_behind or (own == other and takes_step):
                values[place] = stepped(field, neighbour, direction) if takes_step else neighbour
