"""From a few small numbers to a ledger. Zero is the plainest choice, so plans shrink well."""

import math
from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from random import Random
from typing import NamedTuple, TypeVar

from fixturesmith._edit.columns import column
from fixturesmith._edit.consistency import with_keys_in_order, with_relations
from fixturesmith._edit.edited_row import Change, EditedRow, find, in_order
from fixturesmith._edit.templates import FreeValue, TemplateIndex
from fixturesmith._edit.times import (
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    day_edges,
    shifted,
    span_of,
)
from fixturesmith._edit.values import vary

T = TypeVar("T")

MASK_BITS = 12
# Hypothesis fails a test whose examples are slow to draw, so long or wide ledgers vary in part.
_MAX_VARIED = 600
_MAX_SHARED = 12
_DAY_EDGE_CHANCE = 0.3

# When a row happens, given when the one before it did.
GAPS: tuple[Callable[[datetime], datetime], ...] = (
    lambda before: before + MINUTE,
    lambda before: before,
    lambda before: before + SECOND,
    lambda before: before + HOUR,
    lambda before: before + DAY,
    lambda before: day_edges(before)[0],
    lambda before: day_edges(before)[1],
    lambda before: day_edges(before)[-2],
    lambda before: day_edges(before)[-1],
    lambda before: before + 7 * DAY,
)


class RowPlan(NamedTuple):
    """One row, or a run of rows of one kind."""

    template: EditedRow
    # Bit n says whether the free values n, n + MASK_BITS and so on vary; `seed` says to what.
    mask: int = 0
    seed: int = 0
    # 0 leaves the row its own time; otherwise one more than an index into GAPS.
    gap: int = 0
    # How many rows back stands the row whose repeating keys this one shares.
    share_with: int = 0
    run: int = 1


def make_row(
    template_index: TemplateIndex,
    plan: RowPlan,
    fixed: Collection[str] = (),
    most: int = _MAX_VARIED,
) -> EditedRow:
    """The plan's template with up to `most` values varied. The `fixed` fields stay as they are."""
    if not plan.mask:
        return plan.template
    free_values = template_index.free_values(plan.template)
    times = _free_times(template_index, plan.template, fixed)
    random = Random(plan.seed)
    edited_row = plan.template
    changes: list[Change] = []
    for index in _some(range(len(free_values)), most, plan.seed):
        free = free_values[index]
        is_chosen = (plan.mask >> (index % MASK_BITS)) & 1
        if not is_chosen or free.field.path in fixed:
            continue
        # Each value has its own seed, so that shrinking the mask leaves the others alone.
        random.seed(plan.seed * len(free_values) + index)
        if isinstance(free.value, list):
            edited_row, changes = edited_row.changed(changes), []
            items = dict(find(edited_row.row, free.field.path)).get(free.address, free.value)
            changes.append((free.address, vary(template_index, free.field, items, random)))
        elif not free.field.is_time:
            changes.append((free.address, vary(template_index, free.field, free.value, random)))
        elif times and free is times[0] and (span := span_of(free.field)):
            moment = span[0] + (span[1] - span[0]) * random.random()
            if random.random() < _DAY_EDGE_CHANCE:
                moment = random.choice(day_edges(moment))
            changes += _moved(times, moment)
    return edited_row.changed(changes)


def make_ledger(
    template_index: TemplateIndex,
    plans: Sequence[RowPlan],
    most: int | None,
    fixed: Collection[str] = (),
    spares: Sequence[EditedRow] | None = None,
) -> list[EditedRow]:
    """Up to `most` rows, each timed after the one before it and perhaps sharing its keys.

    `spares` are the templates that may be added for a relation's sake; by default, all.
    """
    edited_rows: list[EditedRow] = []
    before: datetime | None = None
    length = sum(plan.run for plan in plans)
    varied = 1 + _MAX_VARIED // max(1, min(length, most or length))
    for plan in plans:
        times = _free_times(template_index, plan.template, fixed)
        for turn in range(plan.run):
            if len(edited_rows) == most:
                break
            edited_row = make_row(
                template_index, plan._replace(seed=plan.seed + turn), fixed, varied
            )
            if times and before and (plan.gap or turn):
                edited_row = edited_row.changed(_moved(times, GAPS[max(plan.gap - 1, 0)](before)))
            if plan.share_with and edited_rows:
                earlier = edited_rows[-min(plan.share_with, len(edited_rows))]
                repeating = _some(template_index.repeating, _MAX_SHARED, plan.seed)
                keys = [path for path in repeating if path not in fixed]
                edited_row = edited_row.changed(
                    _shared_keys(template_index, earlier, edited_row, keys)
                )
            before = (_when(edited_row, times[0]) if times else None) or before
            edited_rows.append(edited_row)
    seed = sum(plan.seed for plan in plans)
    return as_ledger(template_index, edited_rows, fixed, spares, seed)[:most]


def as_ledger(
    template_index: TemplateIndex,
    edited_rows: list[EditedRow],
    fixed: Collection[str] = (),
    spares: Sequence[EditedRow] | None = None,
    seed: int = 0,
) -> list[EditedRow]:
    """The rows sorted and repaired into a ledger that keeps every invariant."""
    ordered = [path for path, kinds in template_index.across.items() if kinds != {"unique"}]
    if any(map(template_index.is_fixed, ordered)):
        # Tags can't be dealt out again, but the real order suits them all.
        edited_rows = in_order(edited_rows)
    elif (clock := template_index.shape.clock) in ordered:
        field = template_index.shape.fields[clock]

        def when(edited_row: EditedRow) -> float:
            found = find(edited_row.row, field.path)
            return float(field.magnitude(found[0][1]) or 0) if found else 0

        edited_rows = sorted(
            edited_rows, key=when, reverse="descending" in template_index.across[clock]
        )
    for path in fixed:
        if "unique" in template_index.across.get(path, ()):
            edited_rows = _without_repeats(template_index, edited_rows, path)
    edited_rows = with_keys_in_order(template_index, edited_rows, template_index.across)
    spares = template_index.templates if spares is None else spares
    given = [fixed] * len(edited_rows)
    return with_relations(template_index, edited_rows, given, random=Random(seed), spares=spares)


def as_row(template_index: TemplateIndex, plan: RowPlan, fixed: Collection[str]) -> EditedRow:
    """One row that stands alone, and so keeps only the relations within a row."""
    rows, within = [make_row(template_index, plan, fixed)], template_index.within_rows
    random = Random(plan.seed)
    return with_relations(template_index, rows, [fixed], invariants=within, random=random)[0]


def _without_repeats(
    template_index: TemplateIndex, edited_rows: list[EditedRow], path: str
) -> list[EditedRow]:
    """The caller chose these keys, so a row that repeats one has to go."""
    cells = column(template_index, [edited_row.row for edited_row in edited_rows], path)
    firsts = {key: index for index, _, key in reversed(cells)}
    repeats = {index for index, _, key in cells if firsts[key] != index}
    return [edited_row for index, edited_row in enumerate(edited_rows) if index not in repeats]


def _some(items: Sequence[T], most: int, seed: int) -> Sequence[T]:
    """All of the items, or `most` of them that are evenly spaced and in their order."""
    stride = math.ceil(len(items) / most) or 1
    return items[seed % stride :: stride]


def _free_times(
    template_index: TemplateIndex, template: EditedRow, fixed: Collection[str]
) -> list[FreeValue]:
    return [free for free in template_index.times(template) if free.field.path not in fixed]


def _when(edited_row: EditedRow, free: FreeValue) -> datetime | None:
    return free.field.moment(edited_row.changes.get(free.address, free.value))


def _moved(times: list[FreeValue], to: datetime) -> list[Change]:
    own = times[0].field.moment(times[0].value)
    span = span_of(times[0].field)
    if own is None or span is None:
        return []
    return list(shifted(times, min(max(to, span[0]), span[1]) - own, within_range=True))


def _shared_keys(
    template_index: TemplateIndex, earlier: EditedRow, edited_row: EditedRow, keys: list[str]
) -> list[Change]:
    return [
        (address, key)
        for path in keys
        if not template_index.is_fixed(path)
        for (_, key), (address, own) in zip(
            template_index.find(earlier.row, path),
            template_index.find(edited_row.row, path),
            strict=False,
        )
        if type(key) is type(own) and isinstance(key, str | int)
    ]
