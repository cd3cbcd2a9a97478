"""Adding rows until sibling fields whose counts differ in the ledger differ in the fixture too."""

from collections.abc import Iterator, Sequence
from itertools import islice

from fixturesmith._sample.counts import Scoreboard, Tie
from fixturesmith._sample.needs import Candidate

MOST_ADDED = 30
_SHORTLIST = 150
_ROWS_PER_TIE = 25
_ROWS_PER_VARIANT = 3


def untie(board: Scoreboard, chosen: Sequence[Candidate], room: int) -> list[Candidate]:
    """Up to `room` more rows, which are then on the board with the chosen ones."""
    taken = {candidate.number for candidate in chosen}
    added: list[Candidate] = []
    best = (board.cost, 0)
    # Breaking one tie can make another, so a step may lose ground that later ones win back.
    while len(added) < room and (options := list(islice(_options(board, taken), _SHORTLIST))):
        added.append(min(options, key=lambda each: (board.cost_with(each), each.number)))
        taken.add(added[-1].number)
        board.move(added[-1], 1)
        best = min(best, (board.cost, len(added)))
    for candidate in added[best[1] :]:
        board.move(candidate, -1)
    needed = added[: best[1]][::-1]
    while len(still := [each for each in needed if _stays(board, each)]) < len(needed):
        needed = still
    return needed


def pad(board: Scoreboard, spare: list[Candidate], room: int) -> Iterator[Candidate]:
    """Rows to reach a size, passing over those that would bring a tie back."""
    for _ in range(min(room, len(spare))):
        cost = board.cost
        harmless = (n for n, row in enumerate(spare[:_SHORTLIST]) if board.cost_with(row) <= cost)
        candidate = spare.pop(next(harmless, 0))
        board.move(candidate, 1)
        yield candidate


def _options(board: Scoreboard, taken: set[int]) -> Iterator[Candidate]:
    """Rows that break a tie, some for each tie, starting with the weightiest."""
    offered = set()
    for tie in islice(board.ties(), _SHORTLIST):
        for candidate in islice(_breakers(board, tie, taken), _ROWS_PER_TIE):
            if candidate.number not in offered:
                offered.add(candidate.number)
                yield candidate


def _breakers(board: Scoreboard, tie: Tie, taken: set[int]) -> Iterator[Candidate]:
    """For each variant, its first free rows on a few days that move one of the two counts alone."""
    one, other = tie
    in_rows = one.unit == "rows"
    for variant in sorted(
        one.variants ^ other.variants if in_rows else one.variants | other.variants
    ):
        days: set[str | None] = set()
        for row in board.rows_by_variant[variant]:
            is_fresh = row.day not in days and row.number not in taken
            if is_fresh and one.is_moved_by(variant, row.day) != other.is_moved_by(
                variant, row.day
            ):
                days.add(row.day)
                yield row
                if len(days) == _ROWS_PER_VARIANT or row.day is None:
                    break


def _stays(board: Scoreboard, candidate: Candidate) -> bool:
    cost = board.cost
    board.move(candidate, -1)
    if board.cost <= cost:
        return False
    board.move(candidate, 1)
    return True
