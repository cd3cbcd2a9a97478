"""Searching for rows that, added to those of a recorded call, make the two versions differ."""

from collections.abc import Sequence
from functools import partial

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._generate.realism import LEVELS, REAL, RECOMBINED, UNSEEN
from fixturesmith._mutate.child.compare import NOTHING, differences, differing, summary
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
        firsts = [*{(each.function, each.ledger): each for each in openings[::-1]}.values()][::-1]
        for opening in firsts:
            self._try(opening, [], self._job.tries // len(firsts))
        if self._into.witness and self._into.witness.realism == UNSEEN:
            # The search prefers any two values to a crash, but a crash on likely rows kills too.
            for opening in firsts:
                self._try(opening, [], self._job.tries // len(firsts) // 4, last=RECOMBINED)
        for opening in openings:
            if opening.rows:
                self._try(opening, opening.rows, self._job.tries // 4)
        self._into.doubt = self._into.doubt or self._doubt(firsts, candidates)

    def _chosen(self, candidates: Sequence[Opening]) -> list[Opening]:
        chosen: dict[tuple[int, int], Opening] = {}
        for each in candidates:
            alike = sum(other.function == each.function for other in chosen.values())
            has_room = len(chosen) < _MOST_OPENINGS and alike < 3
            key = (each.tie.number, each.ledger)
            if has_room and key not in chosen and each.reproduces(self._original):
                chosen[key] = each
        return list(chosen.values())

    def _try(self, opening: Opening, start: list[Row], tries: int, last: str = UNSEEN) -> None:
        realism, best = last, self._into.witness
        if best and best.rows and not _original_raises(best):
            level = RECOMBINED if _raises(best) and best.realism == REAL else best.realism
            realism = min(last, level, key=LEVELS.index)
            if realism == REAL and not best.alone and len(best.rows) == 1:  # nothing can be better
                return
        a, b = (partial(self._rule, opening, world) for world in (self._original, self._mutated))
        # A day or a limit among the arguments matters as much as one in the code.
        given = [*opening.constants, *opening.joined]
        hints = hints_in_source(f"given = {given}") | hints_in_source(self._job.focus)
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
                argument=opening.argument,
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


def _raises(witness: Witness) -> bool:
    return any(each.where == RAISED for each in witness.differences)


def _original_raises(witness: Witness) -> bool:
    return any(each.where == RAISED and each.a != NOTHING.text for each in witness.differences)


def _cost(witness: Witness) -> tuple[int, ...]:
    """Rows that a ledger may hold come first, and then those that give two values."""
    is_poor = _original_raises(witness), not witness.rows, witness.realism == UNSEEN
    realism = LEVELS.index(witness.realism)
    return *is_poor, _raises(witness), realism, witness.alone, len(witness.rows)
