"""Searching for rows that, added to those of a recorded call, make the two versions differ."""

from collections.abc import Sequence
from functools import partial

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._generate.realism import LEVELS
from fixturesmith._mutate.child.compare import differences, differing, summary
from fixturesmith._mutate.child.guard import Refused
from fixturesmith._mutate.child.messages import Difference, Replayed, ReplayJob, Witness
from fixturesmith._mutate.child.openings import Opening
from fixturesmith._mutate.child.outline import GIST, RAISED, Outline
from fixturesmith._mutate.child.world import World
from fixturesmith._search.hints import hints_in_source
from fixturesmith._search.search import find_witness

_MOST_OPENINGS = 6
# How many tries one ledger counts for, in a form that is slow to build.
_COST = {"frame": 8, "file": 3}
_STOPS = {
    "rules-always-raise": "both versions raise on rows of the ledger's shape",
    "rule-hangs": "one version hangs on rows of the ledger's shape",
    "rule-unstable": "its result changes from one call to the next",
}


class Widener:
    def __init__(self, original: World, mutated: World, job: ReplayJob, into: Replayed) -> None:
        self._original, self._mutated = original, mutated
        self._job, self._into = job, into
        # Whether other rows have changed the result. If not, they may not be where the rows go.
        self._varied = False

    def search(self, candidates: Sequence[Opening]) -> None:
        openings = self._chosen(candidates)
        if not openings:
            if not self._into.tried:
                self._into.doubt = "its calls take no rows that look like a ledger's"
            return
        # Fresh ledgers come first: they are quick to try, and a fixture may hide the difference
        # whatever is added to it. Each function's best opening will do for those.
        firsts = list({each.function: each for each in reversed(openings)}.values())[::-1]
        for opening in firsts:
            self._try(opening, [], self._job.tries // len(firsts))
        for opening in openings:
            if opening.rows:
                self._try(opening, opening.rows, self._job.tries // 4)
        self._into.doubt = self._into.doubt or self._doubt(firsts, candidates)

    def _chosen(self, candidates: Sequence[Opening]) -> list[Opening]:
        chosen: dict[int, Opening] = {}
        for each in candidates:
            alike = sum(other.function == each.function for other in chosen.values())
            has_room = len(chosen) < _MOST_OPENINGS and alike < 3
            if has_room and each.tie.number not in chosen and each.reproduces(self._original):
                chosen[each.tie.number] = each
        return list(chosen.values())

    def _try(self, opening: Opening, start: list[Row], tries: int) -> None:
        best = self._into.witness
        raises, is_empty, level, alone, size = _cost(best) if best else (0, 1, 0, 0, 0)
        realism = LEVELS[-1 if raises or is_empty else level]
        if realism == LEVELS[0] and not alone and size == 1:  # nothing can be better
            return
        a, b = (partial(self._rule, opening, world) for world in (self._original, self._mutated))
        # A day or a limit among the arguments matters as much as one in the code.
        hints = hints_in_source(f"given = {opening.constants}") | hints_in_source(self._job.focus)
        tries = max(1, tries // _COST.get(opening.kind, 1))
        try:
            found = find_witness(
                opening.shape, a, b, hints=hints, start=start, realism=realism, tries=tries
            )
        except (Error, Refused) as error:
            self._into.doubt = _STOPS.get(getattr(error, "code", ""), str(error))
            return
        self._into.tried += found.tried
        if found and (parts := self._differences(opening, found.ledger)):
            order_matters = self._order_matters(opening, found.ledger, [*start, *found.rows])
            witness = Witness(
                call=opening.tie.number,
                rows=found.rows,
                positions=_positions(start, found.ledger) if order_matters else (),
                tied=summary(opening.tie.outline),
                differences=parts,
                realism=found.realism or "",
                breaks=tuple(found.breaks),
                allow=tuple(found.allow),
                alone=opening.alone or len(start) < len(opening.rows),
            )
            self._into.witness = min(self._into.witness or witness, witness, key=_cost)

    def _rule(self, opening: Opening, world: World, rows: list[Row]) -> Outline:
        outline = opening.play(world, rows)
        self._varied = self._varied or bool(
            {*differing(outline, opening.tie.outline)} - opening.tie.noise
        )
        return {at: leaf for at, leaf in outline.items() if at != GIST}

    def _differences(self, opening: Opening, rows: list[Row]) -> tuple[Difference, ...]:
        a, b = (opening.outcome(world, rows) for world in (self._original, self._mutated))
        return differences(a, b, opening.tie.noise)

    def _order_matters(self, opening: Opening, one: list[Row], other: list[Row]) -> bool:
        return any(
            differing(opening.outcome(world, one), opening.outcome(world, other))
            for world in (self._original, self._mutated)
        )

    def _doubt(self, tried: Sequence[Opening], candidates: Sequence[Opening]) -> str | None:
        """Why finding nothing says little."""
        if any(each.tie.noise for each in tried):
            return "part of its result changes from one call to the next"
        if len(tried) == _MOST_OPENINGS < len({each.function for each in candidates}):
            return f"only {_MOST_OPENINGS} of the functions that may use it were searched"
        return None if self._varied else "its result does not depend on the rows that were tried"


def _positions(start: list[Row], ledger: list[Row]) -> tuple[int, ...]:
    """Where the added rows stand in the ledger."""
    added: list[int] = []
    for index, row in enumerate(ledger):
        if [row] != start[index - len(added) :][:1]:
            added.append(index)
    return tuple(added)


def _cost(witness: Witness) -> tuple[int, ...]:
    raises = any(each.where == RAISED for each in witness.differences)
    realism = LEVELS.index(witness.realism)
    return raises, not witness.rows, realism, witness.alone, len(witness.rows)
