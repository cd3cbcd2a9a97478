"""From a few small numbers to a ledger. Zero is the plainest choice, so plans shrink well."""

import math
from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from random import Random
from typing import NamedTuple, TypeVar

from fixturesmith._edit.consistency import column, settle
from fixturesmith._edit.edited_row import Change, EditedRow, find, in_order
from fixturesmith._edit.templates import Slot, TemplateIndex
from fixturesmith._edit.times import (
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    day_edges,
    moment_of,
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


class Plan(NamedTuple):
    """One row, or a run of rows of one kind."""

    template: EditedRow
    # Bit n says whether slots n, n + MASK_BITS and so on vary; `seed` says to what.
    mask: int = 0
    seed: int = 0
    # 0 leaves the row its own time; otherwise one more than an index into GAPS.
    gap: int = 0
    # How many rows back stands the row whose repeating keys this one shares.
    echo: int = 0
    run: int = 1


def make_row(
    stock: TemplateIndex, plan: Plan, fixed: Collection[str] = (), most: int = _MAX_VARIED
) -> EditedRow:
    """The plan's template with up to `most` values varied. The `fixed` fields stay as they are."""
    if not plan.mask:
        return plan.template
    slots = stock.slots(plan.template)
    times = _free_times(stock, plan.template, fixed)
    random = Random(plan.seed)
    draft = plan.template
    changes: list[Change] = []
    for index in _some(range(len(slots)), most, plan.seed):
        slot = slots[index]
        is_chosen = (plan.mask >> (index % MASK_BITS)) & 1
        if not is_chosen or slot.field.path in fixed:
            continue
        # Each value has its own seed, so that shrinking the mask leaves the others alone.
        random.seed(plan.seed * len(slots) + index)
        if isinstance(slot.value, list):
            draft, changes = draft.changed(changes), []
            items = dict(find(draft.row, slot.field.path)).get(slot.address, slot.value)
            changes.append((slot.address, vary(stock, slot.field, items, random)))
        elif not slot.field.is_time:
            changes.append((slot.address, vary(stock, slot.field, slot.value, random)))
        elif times and slot is times[0] and (span := span_of(slot.field)):
            moment = span[0] + (span[1] - span[0]) * random.random()
            if random.random() < _DAY_EDGE_CHANCE:
                moment = random.choice(day_edges(moment))
            changes += _moved(times, moment)
    return draft.changed(changes)


def make_ledger(
    stock: TemplateIndex, plans: Sequence[Plan], most: int | None, fixed: Collection[str] = ()
) -> list[EditedRow]:
    """Up to `most` rows, each timed after the one before it and perhaps sharing its keys."""
    drafts: list[EditedRow] = []
    before: datetime | None = None
    length = sum(plan.run for plan in plans)
    varied = 1 + _MAX_VARIED // max(1, min(length, most or length))
    for plan in plans:
        times = _free_times(stock, plan.template, fixed)
        for turn in range(plan.run):
            if len(drafts) == most:
                break
            draft = make_row(stock, plan._replace(seed=plan.seed + turn), fixed, varied)
            if times and before and (plan.gap or turn):
                draft = draft.changed(_moved(times, GAPS[max(plan.gap - 1, 0)](before)))
            if plan.echo and drafts:
                earlier = drafts[-min(plan.echo, len(drafts))]
                repeating = _some(stock.repeating, _MAX_SHARED, plan.seed)
                keys = [path for path in repeating if path not in fixed]
                draft = draft.changed(_shared_keys(stock, earlier, draft, keys))
            before = (_when(draft, times[0]) if times else None) or before
            drafts.append(draft)
    return as_ledger(stock, drafts, fixed)


def as_ledger(
    stock: TemplateIndex, drafts: list[EditedRow], fixed: Collection[str] = ()
) -> list[EditedRow]:
    """The drafts sorted and settled into a ledger that keeps the invariants across rows."""
    ordered = [path for path, kinds in stock.across.items() if kinds != {"unique"}]
    if any(map(stock.is_fixed, ordered)):
        # Tags can't be dealt out again, but the real order suits them all.
        drafts = in_order(drafts)
    elif (clock := stock.shape.clock) in ordered:
        field = stock.shape.fields[clock]

        def when(draft: EditedRow) -> float:
            found = find(draft.row, field.path)
            return float(field.magnitude(found[0][1]) or 0) if found else 0

        drafts = sorted(drafts, key=when, reverse="descending" in stock.across[clock])
    for path in fixed:
        if "unique" in stock.across.get(path, ()):
            drafts = _without_repeats(stock, drafts, path)
    return settle(stock, drafts, stock.across)


def _without_repeats(stock: TemplateIndex, drafts: list[EditedRow], path: str) -> list[EditedRow]:
    """The caller chose these keys, so a row that repeats one has to go."""
    cells = column(stock, [draft.row for draft in drafts], path)
    firsts = {key: index for index, _, key in reversed(cells)}
    repeats = {index for index, _, key in cells if firsts[key] != index}
    return [draft for index, draft in enumerate(drafts) if index not in repeats]


def _some(items: Sequence[T], most: int, seed: int) -> Sequence[T]:
    """All of the items, or `most` of them that are evenly spaced and in their order."""
    stride = math.ceil(len(items) / most) or 1
    return items[seed % stride :: stride]


def _free_times(stock: TemplateIndex, template: EditedRow, fixed: Collection[str]) -> list[Slot]:
    return [slot for slot in stock.times(template) if slot.field.path not in fixed]


def _when(draft: EditedRow, slot: Slot) -> datetime | None:
    return moment_of(slot.field, draft.changes.get(slot.address, slot.value))


def _moved(times: list[Slot], to: datetime) -> list[Change]:
    own = moment_of(times[0].field, times[0].value)
    span = span_of(times[0].field)
    if own is None or span is None:
        return []
    return list(shifted(times, min(max(to, span[0]), span[1]) - own, within_range=True))


def _shared_keys(
    stock: TemplateIndex, earlier: EditedRow, draft: EditedRow, keys: list[str]
) -> list[Change]:
    return [
        (address, key)
        for path in keys
        if not stock.is_fixed(path)
        for (_, key), (address, own) in zip(
            stock.find(earlier.row, path), stock.find(draft.row, path), strict=False
        )
        if type(key) is type(own) and isinstance(key, str | int)
    ]
