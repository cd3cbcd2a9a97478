"""Hypothesis strategies for plans.

A plan takes four numbers, some of which hold two choices: Hypothesis can't shrink a list by
deleting an element that took more. They are decoded in one step, since each layer of `map` costs
as much as varying a row does.
"""

from collections.abc import Sequence
from random import Random

from hypothesis import strategies as st

from fixturesmith._edit.edited_row import EditedRow
from fixturesmith._generate.plans import GAPS, MASK_BITS, RowPlan

_MAX_RUN = 30
_MAX_SHARE_DISTANCE = 3
# Hypothesis limits the time and the choices for one example, so more plans follow from one seed.
_MAX_DRAWN = 25
_USUAL_MAX_PLANS = 50

# Numbers past the end of a range mean the plain choice too, which makes it the usual one.
_GAP_CHOICES = [*range(len(GAPS) + 1), 0, 0, 0, 0]
_SHARE_CHOICES = [*range(_MAX_SHARE_DISTANCE + 1), 0, 0, 0]
_LINKS = [(gap, share_with) for share_with in _SHARE_CHOICES for gap in _GAP_CHOICES]

seeds = st.integers(0, 2**16 - 1)
# A seed and a mask.
variations = st.integers(0, 2 ** (2 * MASK_BITS) - 1)
_links = st.integers(0, len(_LINKS) - 1)
_runs = st.integers(1, 8 * _MAX_RUN)


def templates(variants: Sequence[Sequence[EditedRow]]) -> st.SearchStrategy[EditedRow]:
    """Each variant is as likely as any other, however many rows or examples it has."""
    options = []
    for turn in range(max(map(len, variants))):
        options += [rows[turn % len(rows)] for rows in variants]
    return st.sampled_from(options)


def plan_of(template: EditedRow, variation: int, link: int = 0, run: int = 1) -> RowPlan:
    seed, mask = divmod(variation, 2**MASK_BITS)
    gap, share_with = _LINKS[link]
    return RowPlan(template, mask, seed, gap, share_with, run if run <= _MAX_RUN else 1)


def ledger_plans(
    template: st.SearchStrategy[EditedRow],
    min_size: int,
    max_size: int | None,
    *,
    reuse: bool = True,
) -> st.SearchStrategy[list[RowPlan]]:
    """With `reuse`, a long ledger repeats the templates that were drawn for its first rows."""
    plan = st.tuples(template, variations, _links, _runs).map(lambda parts: plan_of(*parts))
    fewest = min(min_size, _MAX_DRAWN) if reuse else min_size
    most = max(_USUAL_MAX_PLANS, 2 * fewest)
    if max_size is not None:
        most = min(most, max_size)
    plans = st.lists(plan, min_size=fewest, max_size=most)
    if fewest == min_size:
        return plans
    return st.tuples(plans, seeds).map(lambda pair: _lengthened(*pair, min_size))


def _lengthened(plans: list[RowPlan], seed: int, size: int) -> list[RowPlan]:
    random = Random(seed)
    more = random.choices(plans, k=max(0, size - sum(plan.run for plan in plans)))
    return plans + [plan._replace(seed=random.getrandbits(16), run=1) for plan in more]
