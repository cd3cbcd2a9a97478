"""Choosing the rows of a fixture, and saying why each is there."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice

from fixturesmith._sample.candidates import Candidate, Need
from fixturesmith._sample.counts import FixtureCounts, Tie
from fixturesmith._sample.cover import cover
from fixturesmith._sample.repeats import Repeat, known_repeats, likely_repeats
from fixturesmith._sample.ties import MAX_ADDED, break_ties, pad
from fixturesmith._shape.model import Shape


@dataclass(frozen=True)
class Why:
    """What a row was chosen for. With none of these, it only fills the size that was asked for."""

    # What no other row of the fixture shows.
    shows: Sequence[Need] = ()
    repeats: Sequence[Repeat] = ()
    unties: Sequence[Tie] = ()


@dataclass(frozen=True)
class Choice:
    # By row number, in order.
    rows: dict[int, Why]
    # What the ledger has and these rows lack.
    unmet: list[Need]
    unrepeated: list[Repeat]
    tied: list[Tie]


def choose(shape: Shape, pool: Sequence[Candidate], size: int | None = None) -> Choice:
    """The fewest rows that do everything or, given a size, the best rows of that many."""
    most = len(pool) if size is None else size
    chosen = _covering_rows(pool, most)

    repeats = [repeat for repeat in known_repeats(shape) if repeat.is_in(pool)]
    for repeat in repeats:
        added = [] if repeat.is_in(chosen) else repeat.rows_to_add(chosen, pool)
        if len(chosen) + len(added) <= most:
            chosen |= dict.fromkeys(added, Why(repeats=[repeat]))

    # Each step from here on adds its rows to `counts`, so that no later one brings a tie back.
    counts = FixtureCounts(shape, pool, chosen)
    for row in break_ties(counts, chosen, min(MAX_ADDED, most - len(chosen))):
        chosen[row] = Why(unties=counts.ties_without(row))
    for row, given in islice(likely_repeats(shape, chosen, pool, counts), most - len(chosen)):
        chosen[row] = Why(repeats=given)
    if size is not None:
        chosen |= dict.fromkeys(pad(counts, _spare_rows(pool, chosen), size - len(chosen)), Why())

    return Choice(
        rows={row.number: chosen[row] for row in pool if row in chosen},
        unmet=sorted(_shown_by(pool) - _shown_by(chosen)),
        unrepeated=[repeat for repeat in repeats if not repeat.is_in(chosen)],
        tied=list(counts.ties()),
    )


def _covering_rows(pool: Sequence[Candidate], most: int) -> dict[Candidate, Why]:
    rows = cover(pool)
    if len(rows) > most:
        rows = cover(pool, most)
    times_shown = Counter(need for row in rows for need in row.outline.shows)

    def shown_only_by(row: Candidate) -> list[Need]:
        own = (need for need in row.outline.shows if times_shown[need] == 1)
        return sorted(own, key=lambda need: (need.rank, len(need.path), need))

    return {row: Why(shows=shown_only_by(row)) for row in rows}


def _shown_by(rows: Collection[Candidate]) -> set[Need]:
    return {need for outline in {row.outline for row in rows} for need in outline.shows}


def _spare_rows(pool: Sequence[Candidate], chosen: Collection[Candidate]) -> list[Candidate]:
    """The other rows: one of each variant that is not shown yet, then the rest in order."""
    variants = {row.outline.variant for row in chosen}
    novel: list[Candidate] = []
    rest: list[Candidate] = []
    for row in pool:
        if row not in chosen:
            (rest if row.outline.variant in variants else novel).append(row)
            variants.add(row.outline.variant)
    return novel + rest
