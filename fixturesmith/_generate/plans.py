"""From a few small numbers to a ledger. Zero is the plainest choice, so plans shrink well."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import datetime
from random import Random
from typing import NamedTuple, TypeVar

from fixturesmith._edit.columns import column
from fixturesmith._edit.consistency import with_keys_in_order, with_relations
from fixturesmith._edit.edited_row import Change, EditedRow, find, in_order
from fixturesmith._edit.templates import FreeValue, TemplateIndex
from fixturesmith._edit.times import DAY, HOUR, MINUTE, SECOND, day_edges, shifted, span_of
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
    index: TemplateIndex, plan: RowPlan, fixed: Collection[str] = (), most: int = _MAX_VARIED
) -> EditedRow:
    """The plan's template with up to `most` values varied. The `fixed` fields stay as they are."""
    if not plan.mask:
        return plan.template
    free_values = index.free_values(plan.template)
    times = _free_times(index, plan.template, fixed)
    random = Random(plan.seed)
    edited = plan.template
    changes: list[Change] = []
    for place in _some(range(len(free_values)), most, plan.seed):
        free = free_values[place]
        is_chosen = (plan.mask >> (place % MASK_BITS)) & 1
        if not is_chosen or free.field.path in fixed:
            continue
        # Each value has its own seed, so that shrinking the mask leaves the others alone.
        random.seed(plan.seed * len(free_values) + place)
        if isinstance(free.value, list):
            edited, changes = edited.changed(changes), []
            items = dict(find(edited.row, free.field.path)).get(free.address, free.value)
            changes.append((free.address, vary(index, free.field, items, random)))
        elif not free.field.is_time:
            changes.append((free.address, vary(index, free.field, free.value, random)))
        elif times and free is times[0] and (span := span_of(free.field)):
            moment = span[0] + (span[1] - span[0]) * random.random()
            if random.random() < _DAY_EDGE_CHANCE:
                moment = random.choice(day_edges(moment))
            changes += _moved(times, moment)
    return edited.changed(changes)


def make_ledger(
    index: TemplateIndex,
    plans: Sequence[RowPlan],
    most: int | None,
    fixed: Collection[str] = (),
    spares: Sequence[EditedRow] | None = None,
) -> list[EditedRow]:
    """Up to `most` rows, each timed after the one before it and perhaps sharing its keys.

    `spares` are the templates that may be added for a relation's sake; by default, all.
    """
    rows: list[EditedRow] = []
    before: datetime | None = None
    length = sum(plan.run for plan in plans)
    varied = 1 + _MAX_VARIED // max(1, min(length, most or length))
    for plan in plans:
        times = _free_times(index, plan.template, fixed)
        for turn in range(plan.run):
            if len(rows) == most:
                break
            edited = make_row(index, plan._replace(seed=plan.seed + turn), fixed, varied)
            if times and before and (plan.gap or turn):
                edited = edited.changed(_moved(times, GAPS[max(plan.gap - 1, 0)](before)))
            if plan.share_with and rows:
                earlier = rows[-min(plan.share_with, len(rows))]
                repeating = _some(index.repeating, _MAX_SHARED, plan.seed)
                keys = [path for path in repeating if path not in fixed]
                edited = edited.changed(_shared_keys(index, earlier, edited, keys))
            if times:
                before = _when(edited, times[0]) or before
            rows.append(edited)
    seed = sum(plan.seed for plan in plans)
    return as_ledger(index, rows, fixed, spares, seed)[:most]


def as_ledger(
    index: TemplateIndex,
    rows: list[EditedRow],
    fixed: Collection[str] = (),
    spares: Sequence[EditedRow] | None = None,
    seed: int = 0,
) -> list[EditedRow]:
    """The rows sorted and repaired into a ledger that keeps every invariant."""
    ordered = [path for path, kinds in index.across.items() if kinds != {"unique"}]
    if any(map(index.is_fixed, ordered)):
        # Tags can't be moved to other rows, but the real order suits them all.
        rows = in_order(rows)
    elif (clock := index.shape.clock) in ordered:
        field = index.shape.fields[clock]

        def when(edited: EditedRow) -> float:
            found = find(edited.row, field.path)
            return float(field.magnitude(found[0][1]) or 0) if found else 0

        rows = sorted(rows, key=when, reverse="descending" in index.across[clock])
    for path in fixed:
        if "unique" in index.across.get(path, ()):
            rows = _without_repeats(index, rows, path)
    rows = with_keys_in_order(index, rows, index.across)
    spares = index.templates if spares is None else spares
    given = [fixed] * len(rows)
    return with_relations(index, rows, given, random=Random(seed), spares=spares)


def as_row(index: TemplateIndex, plan: RowPlan, fixed: Collection[str]) -> EditedRow:
    """One row that stands alone, and so keeps only the relations within a row."""
    rows, within = [make_row(index, plan, fixed)], index.within_rows
    random = Random(plan.seed)
    return with_relations(index, rows, [fixed], invariants=within, random=random)[0]


def _without_repeats(index: TemplateIndex, rows: list[EditedRow], path: str) -> list[EditedRow]:
    """The rows but for those that repeat a key. The caller chose the keys, so none can change."""
    first_with: dict[object, int] = {}
    repeats = set()
    for number, _, key in column(index, [edited.row for edited in rows], path):
        if first_with.setdefault(key, number) != number:
            repeats.add(number)
    return [edited for number, edited in enumerate(rows) if number not in repeats]


def _some(items: Sequence[T], most: int, seed: int) -> Sequence[T]:
    """All of the items, or `most` of them that are evenly spaced and in their order."""
    stride = math.ceil(len(items) / most) or 1
    return items[seed % stride :: stride]


def _free_times(
    index: TemplateIndex, template: EditedRow, fixed: Collection[str]
) -> list[FreeValue]:
    return [free for free in index.times(template) if free.field.path not in fixed]


def _when(edited: EditedRow, free: FreeValue) -> datetime | None:
    return free.field.moment(edited.changes.get(free.address, free.value))


def _moved(times: list[FreeValue], to: datetime) -> list[Change]:
    own = times[0].field.moment(times[0].value)
    span = span_of(times[0].field)
    if own is None or span is None:
        return []
    return list(shifted(times, min(max(to, span[0]), span[1]) - own, within_range=True))


def _shared_keys(
    index: TemplateIndex, earlier: EditedRow, edited: EditedRow, keys: list[str]
) -> Iterator[Change]:
    """The changes that give a row the keys of an earlier one."""
    for path in keys:
        if index.is_fixed(path):
            continue
        theirs, ours = index.find(earlier.row, path), index.find(edited.row, path)
        for (_, key), (address, own) in zip(theirs, ours, strict=False):
            if type(key) is type(own) and isinstance(key, str | int):
                yield address, key
