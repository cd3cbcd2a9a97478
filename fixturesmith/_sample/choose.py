"""Choosing the rows of a fixture, and saying why each is there."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from fixturesmith._sample.counts import Scoreboard, Tie
from fixturesmith._sample.cover import cover
from fixturesmith._sample.needs import Candidate, Need
from fixturesmith._sample.repeats import Repeat, likely_repeats, repeats
from fixturesmith._sample.ties import MOST_ADDED, pad, untie
from fixturesmith._shape.model import Shape


@dataclass
class Why:
    # What no other row of the fixture shows.
    shows: list[Need] = field(default_factory=list)
    repeats: list[Repeat] = field(default_factory=list)
    unties: list[Tie] = field(default_factory=list)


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
    chosen = cover(pool)
    if size is not None and len(chosen) > size:
        chosen = cover(pool, size)
    whys = {candidate.number: Why() for candidate in chosen}
    _credit_needs(chosen, whys)
    most = len(pool) if size is None else size

    wanted = [repeat for repeat in repeats(shape) if repeat.is_in(pool)]
    for repeat in wanted:
        added = [] if repeat.is_in(chosen) else repeat.rows_to_add(chosen, pool)
        if len(chosen) + len(added) <= most:
            chosen += added
            whys |= {candidate.number: Why(repeats=[repeat]) for candidate in added}

    board = Scoreboard(shape, pool)
    for candidate in chosen:
        board.move(candidate, 1)
    for candidate in untie(board, chosen, min(MOST_ADDED, most - len(chosen))):
        chosen.append(candidate)
        whys[candidate.number] = Why(unties=board.ties_without(candidate))
    for candidate, given in islice(likely_repeats(shape, chosen, pool, board), most - len(chosen)):
        chosen.append(candidate)
        whys[candidate.number] = Why(repeats=given)
    if size is not None:
        for candidate in pad(board, _spare_rows(pool, chosen), size - len(chosen)):
            chosen.append(candidate)
            whys[candidate.number] = Why()

    needs = {need for outline in {each.outline for each in pool} for need in outline.shows}
    return Choice(
        rows=dict(sorted(whys.items())),
        unmet=sorted(needs.difference(*(candidate.outline.shows for candidate in chosen))),
        unrepeated=[repeat for repeat in wanted if not repeat.is_in(chosen)],
        tied=list(board.ties()),
    )


def _credit_needs(chosen: Sequence[Candidate], whys: dict[int, Why]) -> None:
    shown = Counter(need for candidate in chosen for need in candidate.outline.shows)
    for candidate in chosen:
        own = (need for need in candidate.outline.shows if shown[need] == 1)
        whys[candidate.number].shows = sorted(own, key=lambda n: (n.rank, len(n.path), n))


def _spare_rows(pool: Sequence[Candidate], chosen: Sequence[Candidate]) -> list[Candidate]:
    """The other rows: one of each variant that is not shown yet, then the rest in order."""
    taken = {candidate.number for candidate in chosen}
    variants = {candidate.outline.variant for candidate in chosen}
    novel: list[Candidate] = []
    rest: list[Candidate] = []
    for candidate in (each for each in pool if each.number not in taken):
        (rest if candidate.outline.variant in variants else novel).append(candidate)
        variants.add(candidate.outline.variant)
    return novel + rest
