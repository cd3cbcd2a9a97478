"""Hypothesis strategies for plans."""

from collections.abc import Sequence
from random import Random

from hypothesis import strategies as st

from fixturesmith._generate.drafts import Draft
from fixturesmith._generate.plans import GAPS, MASK_BITS, Plan

_LONGEST_RUN = 30
_FARTHEST_ECHO = 3
# Hypothesis limits the choices in one example, so plans beyond these follow from one seed.
_MOST_DRAWN = 120

masks = st.integers(0, 2**MASK_BITS - 1)
seeds = st.integers(0, 2**16 - 1)
# Numbers past the end of a range below mean the plain choice too, which makes it the usual one.
_gaps = st.integers(0, len(GAPS) + 4).map(lambda gap: gap if gap <= len(GAPS) else 0)
_echoes = st.integers(0, 2 * _FARTHEST_ECHO).map(lambda n: n if n <= _FARTHEST_ECHO else 0)
_runs = st.tuples(st.integers(0, 7), st.integers(1, _LONGEST_RUN)).map(
    lambda pick: pick[1] if pick[0] == 1 else 1
)


def templates(variants: Sequence[Sequence[Draft]]) -> st.SearchStrategy[Draft]:
    """Each variant is as likely as any other, however many rows or examples it has."""
    # Numbers are drawn, not the rows themselves, which would bloat the strategy's repr.
    variant = st.integers(0, len(variants) - 1)
    example = st.integers(0, max(map(len, variants)) - 1)

    def template(pick: tuple[int, int]) -> Draft:
        group = variants[pick[0]]
        return group[pick[1] % len(group)]

    return st.tuples(variant, example).map(template)


def row_plans(template: st.SearchStrategy[Draft]) -> st.SearchStrategy[Plan]:
    return st.tuples(template, masks, seeds).map(lambda parts: Plan(*parts))


def ledger_plans(
    template: st.SearchStrategy[Draft], min_size: int, max_size: int | None
) -> st.SearchStrategy[list[Plan]]:
    plan = st.tuples(template, masks, seeds, _gaps, _echoes, _runs).map(lambda p: Plan(*p))
    fewest = min(min_size, _MOST_DRAWN)
    most = min(_MOST_DRAWN + 30, max(50, 2 * min_size) if max_size is None else max_size)
    plans = st.lists(plan, min_size=fewest, max_size=most)
    if min_size <= _MOST_DRAWN:
        return plans
    return st.tuples(plans, seeds).map(lambda pair: _lengthened(*pair, min_size))


def _lengthened(plans: list[Plan], seed: int, size: int) -> list[Plan]:
    random = Random(seed)
    more = random.choices(plans, k=max(0, size - sum(plan.run for plan in plans)))
    return plans + [plan._replace(seed=random.getrandbits(16), run=1) for plan in more]
