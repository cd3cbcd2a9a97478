"""Adding rows until sibling fields whose counts differ in the ledger differ in the fixture too."""

from collections.abc import Collection, Iterator
from itertools import islice

from fixturesmith._sample.candidates import Candidate
from fixturesmith._sample.counts import FixtureCounts, Tie

MAX_ADDED = 30
_SHORTLIST = 150
_ROWS_PER_TIE = 25
_ROWS_PER_VARIANT = 3


def break_ties(counts: FixtureCounts, chosen: Collection[Candidate], room: int) -> list[Candidate]:
    """Up to `room` more rows, which are added to `counts`."""
    taken = set(chosen)
    added: list[Candidate] = []
    costs = [counts.cost]
    # Breaking one tie can make another, so a step may lose ground that later ones win back.
    while len(added) < room and (options := list(islice(_options(counts, taken), _SHORTLIST))):
        row = min(options, key=lambda each: (counts.cost_with(each), each.number))
        added.append(row)
        taken.add(row)
        counts.add(row)
        costs.append(counts.cost)
    best = costs.index(min(costs))
    for row in added[best:]:
        counts.remove(row)
    return _without_needless(counts, added[:best][::-1])


def pad(counts: FixtureCounts, spare: list[Candidate], room: int) -> Iterator[Candidate]:
    """Rows to reach a size, passing over those that would bring a tie back."""
    for _ in range(min(room, len(spare))):
        row = next(filter(counts.is_harmless, spare[:_SHORTLIST]), spare[0])
        spare.remove(row)
        counts.add(row)
        yield row


def _options(counts: FixtureCounts, taken: set[Candidate]) -> Iterator[Candidate]:
    """Rows that break a tie, some for each tie, starting with the weightiest."""
    offered = set()
    for tie in islice(counts.ties(), _SHORTLIST):
        for row in islice(_breaking(counts, tie, taken), _ROWS_PER_TIE):
            if row not in offered:
                offered.add(row)
                yield row


def _breaking(counts: FixtureCounts, tie: Tie, taken: set[Candidate]) -> Iterator[Candidate]:
    """For each variant, its first free rows on a few days that add to one of the counts alone."""
    one, other = tie
    # A row with both fields can still be on a day that is new to only one of them.
    useful = one.variants ^ other.variants if one.unit == "rows" else one.variants | other.variants
    for variant in sorted(useful):
        days: set[str | None] = set()
        for row in counts.rows_by_variant[variant]:
            if row.day in days or row in taken:
                continue
            if one.would_grow_with(variant, row.day) != other.would_grow_with(variant, row.day):
                days.add(row.day)
                yield row
                if len(days) == _ROWS_PER_VARIANT or row.day is None:
                    break


def _without_needless(counts: FixtureCounts, rows: list[Candidate]) -> list[Candidate]:
    """Take out, until none can go, each row without which the ties are no worse."""
    needed = []
    for row in rows:
        cost = counts.cost
        counts.remove(row)
        if counts.cost > cost:
            counts.add(row)
            needed.append(row)
    return needed if needed == rows else _without_needless(counts, needed)
