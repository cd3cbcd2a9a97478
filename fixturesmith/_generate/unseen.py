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

_ACROSS_ROWS_CHANCE = 0.25
_MAX_FIELDS_TRIED = 200


def presence_changes(index: TemplateIndex, row: Row, path: str) -> Iterator[Change]:
    """Take a field out or make it null; or, where a row lacks it, fill it in."""
    found = index.find(row, path)
    if all(value is None for _, value in found):
        yield from _fillings(index, row, path)
    for address, value in found[:1]:
        if index.shape.is_cell(path):
            yield address, ""
        elif address[-1] is not paths.Marker.INSIDE:
            yield address, ABSENT
            if value is not None:
                yield address, None


def _fillings(index: TemplateIndex, row: Row, path: str) -> Iterator[Change]:
    key, holder = paths.split(path)[-1], paths.parent(path)
    holders = [(at, value) for at, value in index.find(row, holder) if isinstance(value, dict)]
    if not holders or not isinstance(key, str):
        return
    address = (*holders[0][0], key)
    # A field that was always null gives no clue to its type.
    for value in index.seen(path)[:1] or ["1", 1]:
        if isinstance(value, str) or not index.shape.is_cell(path):
            yield address, value
    if not index.shape.is_tabular and key not in holders[0][1]:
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


def step_outside(
    labeller: Labeller, rows: list[EditedRow], seed: int, constrained: Collection[str]
) -> list[EditedRow]:
    """The ledger with one invariant broken, and with the `constrained` fields as they are."""
    if not rows:
        return rows
    random = Random(seed)
    at = random.randrange(len(rows))
    if len(rows) > 1 and random.random() < _ACROSS_ROWS_CHANCE:
        # One row in place of another repeats its keys, and may be out of order.
        repeated = [*rows[:at], rows[at - 1], *rows[at + 1 :]]
        for ledger in random.sample([repeated, [*rows[1:], rows[0]]], 2):
            if labeller.key_and_order_breaks([edited.row for edited in ledger]):
                return ledger
    edited = rows[at]
    if labeller.breaks_of(edited.row, edited.base):
        return rows
    for change in _steps(labeller, edited, random, constrained):
        unseen = edited.changed([change])
        if labeller.row_breaks(unseen):
            return [*rows[:at], unseen, *rows[at + 1 :]]
    return rows


def _steps(
    labeller: Labeller, edited: EditedRow, random: Random, constrained: Collection[str]
) -> Iterator[Change]:
    index = labeller.template_index
    fields = list(index.shape.fields.values())
    for field in random.sample(fields, min(len(fields), _MAX_FIELDS_TRIED)):
        if any(paths.is_under(field.path, p) or paths.is_under(p, field.path) for p in constrained):
            continue
        changes = list(presence_changes(index, edited.row, field.path))
        for address, like in index.find(edited.row, field.path)[:1]:
            changes += [(address, value) for value in unseen_values(field, like)]
        yield from random.sample(changes, len(changes))
