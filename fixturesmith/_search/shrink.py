"""Deleting rows, and taking changes back, for as long as a ledger still separates the rules."""

from collections.abc import Callable, Sequence
from itertools import combinations

from fixturesmith._generate.drafts import Draft
from fixturesmith._search.candidates.real import in_order

Works = Callable[[Sequence[Draft]], bool]

_ALL_SUBSETS_UP_TO = 7
_ALL_PAIRS_UP_TO = 16
_ROW_BY_ROW_UP_TO = 40


def fewest_rows(drafts: Sequence[Draft], works: Works) -> list[Draft]:
    """A part of the ledger that works, and from which no row can go."""
    rows = list(drafts)
    while True:
        size = len(rows)
        rows = _without_stretches(rows, works)
        if len(rows) == size:
            rows = _without_several(rows, works)
        if len(rows) == size:
            return rows


def _without_stretches(rows: list[Draft], works: Works) -> list[Draft]:
    stretch = len(rows)
    while stretch > 1:
        stretch = (min(stretch, len(rows)) + 1) // 2
        # From the end, so that the earliest rows are the ones that stay.
        for end in range(len(rows), 0, -max(stretch, 1)):
            shorter = rows[: max(0, end - stretch)] + rows[end:]
            if works(shorter):
                rows = shorter
    return rows


def _without_several(rows: list[Draft], works: Works) -> list[Draft]:
    """Some rows can only go together, such as one from each side of a balance."""
    count = len(rows)
    if count > _ALL_PAIRS_UP_TO:
        return rows
    for size in range(1 if count <= _ALL_SUBSETS_UP_TO else count - 2, count - 1):
        for part in combinations(rows, size):
            if works(part):
                return list(part)
    return rows


def fewest_changes(drafts: Sequence[Draft], works: Works) -> list[Draft]:
    rows = list(drafts)
    if not any(draft.changes for draft in rows):
        return rows
    unchanged = in_order(draft.keeping(()) for draft in rows)
    if works(unchanged):
        return unchanged
    for address in dict.fromkeys(address for draft in rows for address in draft.changes):
        holders = [index for index, draft in enumerate(rows) if address in draft.changes]
        one_by_one = [[index] for index in holders] if 1 < len(holders) <= _ROW_BY_ROW_UP_TO else []
        for indexes in (holders, *one_by_one):
            plainer = list(rows)
            for index in indexes:
                plainer[index] = rows[index].keeping(a for a in rows[index].changes if a != address)
            if works(plainer):
                rows = plainer
                if indexes is holders:
                    break
    return rows
