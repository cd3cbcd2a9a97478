"""Changing one field down all the rows: keys made distinct, and ordered fields put in order."""

from collections import defaultdict
from collections.abc import Container, Sequence
from itertools import pairwise
from typing import Any

from fixturesmith._core.paths import Address
from fixturesmith._core.rows import Row
from fixturesmith._edit.edited_row import Change, EditedRow
from fixturesmith._edit.keys import stepped, unused_key
from fixturesmith._edit.templates import TemplateIndex
from fixturesmith._fields.field import Field

# A row's index, and the address and value of one occurrence of a field in it.
Cell = tuple[int, Address, Any]


def column(index: TemplateIndex, rows: Sequence[Row], path: str) -> list[Cell]:
    cells = []
    for number, row in enumerate(rows):
        for address, value in index.find(row, path):
            if isinstance(value, str | int | float) and value != "":
                cells.append((number, address, value))
    return cells


def with_column(rows: Sequence[EditedRow], cells: list[Cell], values: list[Any]) -> list[EditedRow]:
    changes: dict[int, list[Change]] = defaultdict(list)
    for (number, address, old), new in zip(cells, values, strict=True):
        if new is not old and new != old:
            changes[number].append((address, new))
    return [row.changed(changes.get(number, ())) for number, row in enumerate(rows)]


def distinct(
    index: TemplateIndex,
    field: Field,
    values: list[Any],
    taken: set[Any],
    fixed: Container[int] = (),
) -> list[Any]:
    """`values`, with a new one for each that is taken or repeats, but for the `fixed` places."""
    used = taken | set(values)
    kept = taken | {value for place, value in enumerate(values) if place in fixed}
    latest: dict[Any, Any] = {}
    result = []
    for place, value in enumerate(values):
        new = value
        if value in kept and place not in fixed:
            new = latest[value] = unused_key(index, field, latest.get(value, value), used)
        used.add(new)
        kept.add(new)
        result.append(new)
    return result


def sorted_values(field: Field, values: list[Any], *, descending: bool) -> list[Any]:
    """The same values in order, which keeps them in range and distinct."""
    sizes = [field.magnitude(value) for value in values]
    placed = [(size, index) for index, size in enumerate(sizes) if size is not None]
    ranked = sorted(placed, key=lambda pair: pair[0], reverse=descending)
    result = list(values)
    for (_, target), (_, source) in zip(placed, ranked, strict=True):
        result[target] = values[source]
    return result


def stepped_into_order(
    field: Field, values: list[Any], fixed: Container[int], *, descending: bool, strictly: bool
) -> list[Any]:
    """The values with each free one moved up past the one before, then down below the next."""
    result = list(values)
    upward = range(len(values))
    if descending:
        upward = upward[::-1]
    for direction, places in ((1, upward), (-1, upward[::-1])):
        for neighbour, place in pairwise(places):
            own, other = field.magnitude(result[place]), field.magnitude(result[neighbour])
            if place in fixed or own is None or other is None:
                continue
            is_behind = own < other if direction > 0 else own > other
            # Going back, a step is taken only if it must be, so that tight bounds are met.
            takes_step = strictly or (direction > 0 and field.format != "date")
            if takes_step and (is_behind or own == other):
                result[place] = stepped(field, result[neighbour], direction)
            elif is_behind:
                result[place] = result[neighbour]
    return result
