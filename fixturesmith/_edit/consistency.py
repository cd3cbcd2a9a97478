"""Making drafts into one ledger: unique keys distinct, and ordered fields in order."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from random import Random
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.rows import Row
from fixturesmith._edit.edited_row import Address, Change, EditedRow
from fixturesmith._edit.keys import fresh_key
from fixturesmith._edit.templates import TemplateIndex
from fixturesmith._edit.values import vary
from fixturesmith._fields.field import Field

# A row's index, and the address and value of one occurrence of a field in it.
Cell = tuple[int, Address, Any]

_DRAWS_IN_RANGE = 20


def settle(
    template_index: TemplateIndex,
    edited_rows: Sequence[EditedRow],
    fields: Collection[str],
    beside: Sequence[Row] = (),
) -> list[EditedRow]:
    """Meet the invariants across rows of these fields. Keys also avoid those of `beside`."""
    edited_rows = list(edited_rows)
    if len(edited_rows) + len(beside) < 2:
        return edited_rows
    # Text that holds JSON comes last, since a change inside it changes the text too.
    for is_inside in (True, False):
        rows = [edited_row.row for edited_row in edited_rows]
        cells: list[Cell] = []
        values: list[Any] = []
        for path in (path for path in fields if ("()" in path) == is_inside):
            own = column(template_index, rows, path)
            cells += own
            values += _settled_values(template_index, path, [value for _, _, value in own], beside)
        edited_rows = with_column(edited_rows, cells, values)
    return edited_rows


def _settled_values(
    template_index: TemplateIndex, path: str, values: list[Any], beside: Sequence[Row]
) -> list[Any]:
    kinds, field = template_index.across[path], template_index.shape.fields[path]
    if "unique" in kinds:
        taken = {value for _, _, value in column(template_index, beside, path)}
        values = distinct(template_index, field, values, taken)
    if kinds != {"unique"} and not template_index.is_fixed(path):
        values = _in_order(field, values, descending="descending" in kinds)
    return values


def column(template_index: TemplateIndex, rows: Sequence[Row], path: str) -> list[Cell]:
    return [
        (index, address, value)
        for index, row in enumerate(rows)
        for address, value in template_index.find(row, path)
        if isinstance(value, str | int | float) and value != ""
    ]


def with_column(
    edited_rows: Sequence[EditedRow], cells: list[Cell], values: list[Any]
) -> list[EditedRow]:
    changes: dict[int, list[Change]] = defaultdict(list)
    for (index, address, old), new in zip(cells, values, strict=True):
        if new is not old and new != old:
            changes[index].append((address, new))
    return [d.changed(changes[n]) if n in changes else d for n, d in enumerate(edited_rows)]


def distinct(
    template_index: TemplateIndex, field: Field, values: list[Any], taken: set[Any]
) -> list[Any]:
    """`values`, with a new one in place of each that is taken or repeats."""
    used = taken | set(values)
    kept = set(taken)
    latest: dict[Any, Any] = {}
    result = []
    for value in values:
        new = value
        if value in kept:
            new = latest[value] = _unused(template_index, field, latest.get(value, value), used)
        used.add(new)
        kept.add(new)
        result.append(new)
    return result


def _unused(template_index: TemplateIndex, field: Field, like: Any, used: set[Any]) -> Any:
    if isinstance(like, bool) or (isinstance(like, float) and like + 1 == like):
        return like
    if (
        isinstance(like, str)
        and paths.child(field.path, paths.Marker.INSIDE) in template_index.shape.fields
    ):
        return _respaced(like, used)
    following = fresh_key(field, like, used)
    if field.values or (not field.is_time and field.is_outside_range(following)):
        random = Random(len(used))
        others = (vary(template_index, field, like, random) for _ in range(_DRAWS_IN_RANGE))
        return next((other for other in others if other not in used), following)
    return following


def _respaced(text: str, used: set[Any]) -> str:
    """Other text for the same JSON value, so that no field inside it changes."""
    while text in used:
        text = f"{text[:1]} {text[1:]}"
    return text


def _in_order(field: Field, values: list[Any], *, descending: bool) -> list[Any]:
    """The same values dealt out again in order, which keeps them in range and distinct."""
    sizes = [field.magnitude(value) for value in values]
    placed = [(size, index) for index, size in enumerate(sizes) if size is not None]
    ranked = sorted(placed, key=lambda pair: pair[0], reverse=descending)
    result = list(values)
    for (_, target), (_, source) in zip(placed, ranked, strict=True):
        result[target] = values[source]
    return result
