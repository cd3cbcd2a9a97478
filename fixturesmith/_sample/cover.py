"""Few rows that between them show every need."""

import heapq
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from fixturesmith._sample.candidates import RANKS, CandidateRow, Need, Outline


def cover(pool: Sequence[CandidateRow], most: int | None = None) -> list[CandidateRow]:
    """A greedy set cover or, with `most`, that many rows that show the lowest ranks first.

    Rows after the last that shows something new are passed over, and ties go to the earliest row,
    so the choice stays the same while a ledger grows in the same shape.
    """
    unmet: set[Need] = set()
    firsts: dict[Outline, CandidateRow] = {}
    enough = 0
    for candidate in pool:
        if candidate.outline not in firsts:
            firsts[candidate.outline] = candidate
            if not candidate.outline.shows <= unmet:
                unmet |= candidate.outline.shows
                enough = len(firsts)

    def priority(candidate: CandidateRow) -> tuple[int, ...]:
        shown = candidate.outline.shows & unmet
        if most is None:
            return -len(shown), candidate.number
        ranks = Counter(need.rank for need in shown)
        return *(-ranks[rank] for rank in RANKS), candidate.number

    # A row's worth only falls as others are chosen, so a stale priority is an upper bound.
    heap = [(priority(candidate), candidate) for candidate in islice(firsts.values(), enough)]
    heapq.heapify(heap)
    chosen: list[CandidateRow] = []
    while unmet and len(chosen) != most:
        stale, candidate = heapq.heappop(heap)
        if (current := priority(candidate)) != stale:
            heapq.heappush(heap, (current, candidate))
        else:
            chosen.append(candidate)
            unmet -= candidate.outline.shows
    return _without_spares(chosen) or list(pool[:1])


def _without_spares(chosen: list[CandidateRow]) -> list[CandidateRow]:
    """The rows without those that later choices have made needless."""
    shown: Counter[Need] = Counter()
    for candidate in chosen:
        shown.update(candidate.outline.shows)
    kept = []
    for candidate in chosen:
        if all(shown[need] > 1 for need in candidate.outline.shows):
            shown.subtract(candidate.outline.shows)
        else:
            kept.append(candidate)
    return kept
