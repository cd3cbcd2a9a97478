"""Steps outside what a ledger has seen: a field gone or added, a new value, a repeated row."""

from collections.abc import Collection, Iterator
from decimal import Decimal
from random import Random
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.rows import Row
from fixturesmith._edit.constraints import ABSENT
from fixturesmith._edit.edited_row import Change, EditedRow
from fixturesmith._edit.templates import TemplateIndex
from fixturesmith._edit.values import number_like, range_of, step_of
from fixturesmith._fields.field import Field
from fixturesmith._generate.realism import Labeller


def presence_changes(template_index: TemplateIndex, row: Row, path: str) -> Iterator[Change]:
    """Take a field out or make it null; or, where a row lacks it, fill it in."""
    found = template_index.find(row, path)
    if all(value is None for _, value in found):
        yield from _fillings(template_index, row, path)
    for address, value in found[:1]:
        if template_index.shape.is_cell(path):
            yield address, ""
        elif address[-1] is not paths.Marker.INSIDE:
            yield address, ABSENT
            if value is not None:
                yield address, None


def _fillings(template_index: TemplateIndex, row: Row, path: str) -> Iterator[Change]:
    key, holder = paths.split(path)[-1], paths.parent(path)
    holders = [
        (at, value) for at, value in template_index.find(row, holder) if isinstance(value, dict)
    ]
    if not holders or not isinstance(key, str):
        return
    address = (*holders[0][0], key)
    # A field that was always null gives no clue to its type.
    for value in template_index.seen(path)[:1] or ["1", 1]:
        if isinstance(value, str) or not template_index.shape.is_cell(path):
            yield address, value
    if not template_index.shape.is_tabular and key not in holders[0][1]:
        yield address, None


def unseen_values(field: Field, like: Any) -> Iterator[Any]:
    """Values of the field's own type that it is unlikely to have had."""
    if isinstance(like, bool):
        yield not like
    elif isinstance(like, list | dict):
        yield type(like)()
    elif field.is_time or like is None:
        return
    elif field.magnitude(like) is not None:
        step = step_of(field, like)
        low, high = range_of(field) or (Decimal(0), Decimal(0))
        yield from (number_like(field, each, like) for each in (high + step, low - step, 0, -1))
    elif isinstance(like, str):
        yield from ("other", "", like.swapcase(), f"{like} ")


_ACROSS_ROWS_CHANCE = 0.25
_MAX_FIELDS_TRIED = 200


def step_outside(
    labeller: Labeller, edited_rows: list[EditedRow], seed: int, constrained: Collection[str]
) -> list[EditedRow]:
    """The ledger with one invariant broken, and with the `constrained` fields as they are."""
    if not edited_rows:
        return edited_rows
    random = Random(seed)
    at = random.randrange(len(edited_rows))
    if len(edited_rows) > 1 and random.random() < _ACROSS_ROWS_CHANCE:
        # One row in place of another repeats its keys, and may be out of order.
        repeated = [*edited_rows[:at], edited_rows[at - 1], *edited_rows[at + 1 :]]
        for ledger in random.sample([repeated, [*edited_rows[1:], edited_rows[0]]], 2):
            if labeller.key_and_order_breaks([edited_row.row for edited_row in ledger]):
                return ledger
    edited_row = edited_rows[at]
    if labeller.breaks_of(edited_row.row, edited_row.base):
        return edited_rows
    stepped = (
        edited_row.changed([change]) for change in _steps(labeller, edited_row, random, constrained)
    )
    unseen = next((each for each in stepped if labeller.row_breaks(each)), edited_row)
    return [*edited_rows[:at], unseen, *edited_rows[at + 1 :]]


def _steps(
    labeller: Labeller, edited_row: EditedRow, random: Random, constrained: Collection[str]
) -> Iterator[Change]:
    template_index = labeller.template_index
    fields = list(template_index.shape.fields.values())
    for field in random.sample(fields, min(len(fields), _MAX_FIELDS_TRIED)):
        if any(paths.is_under(field.path, p) or paths.is_under(p, field.path) for p in constrained):
            continue
        changes = list(presence_changes(template_index, edited_row.row, field.path))
        for address, like in template_index.find(edited_row.row, field.path)[:1]:
            changes += [(address, value) for value in unseen_values(field, like)]
        yield from random.sample(changes, len(changes))
