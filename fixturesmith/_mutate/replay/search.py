"""Searching for rows that, added to those of a recorded call, make the two versions differ."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._generate.realism import LEVELS, REAL, RECOMBINED, UNSEEN
from fixturesmith._mutate.differences import NOTHING, Difference, differences, differing, summary
from fixturesmith._mutate.messages import AddedRows, Replayed, ReplayJob
from fixturesmith._mutate.outline import AS_LITERAL, RAISED, Outline
from fixturesmith._mutate.replay.cost import MAX_QUICK_COST
from fixturesmith._mutate.replay.inputs import MAX_INPUTS, RowInput, chosen_inputs
from fixturesmith._mutate.replay.version import Version
from fixturesmith._rules.comparer import comparing
from fixturesmith._rules.hints import hints_in_source
from fixturesmith._rules.literals import SourceWriter
from fixturesmith._rules.rule import Rule
from fixturesmith._search.result import allow_lines
from fixturesmith._search.search import Search, SearchRequest
from fixturesmith._search.witness import Witness

_MIN_TRIES_PER_INPUT = 40
_STOPS = {
    "rules-always-raise": "both versions raise on rows of the ledger's shape",
    "rule-hangs": "one version hangs on rows of the ledger's shape",
    "rule-unstable": "its result changes from one call to the next",
}


class RowSearch:
    """Puts what it finds, or why it can't tell, into a Replayed."""

    def __init__(self, original: Version, mutated: Version, job: ReplayJob, into: Replayed) -> None:
        self._original, self._mutated = original, mutated
        self._job, self._into = job, into
        # Whether other rows have changed the result. If not, they may not be where the rows go.
        self._varied = False

    def search(self, candidates: Sequence[RowInput]) -> None:
        inputs = chosen_inputs(candidates, self._original)
        if not inputs:
            if not self._into.tried:
                self._into.doubt = "its calls take no rows that look like a ledger's"
            return
        self._into.is_postponed = self._job.is_brief and inputs[0].cost > MAX_QUICK_COST
        # Even the shortest search makes some calls, so slow ones leave room for few searches.
        room = max(1, self._job.tries // (_MIN_TRIES_PER_INPUT * inputs[0].cost))
        if inputs[0].cost > MAX_QUICK_COST and room < len(inputs):
            self._into.skipped += len(inputs) - room
            inputs = inputs[:room]
        # Fresh ledgers come first: they are quick to try, and a fixture may hide the difference
        # whatever is added to it. Each function's best input will do for those.
        firsts: dict[tuple[str, int], RowInput] = {}
        for row_input in inputs:
            firsts.setdefault((row_input.function, row_input.ledger), row_input)
        for row_input in firsts.values():
            self._try(row_input, [], self._job.tries // len(firsts))
        for row_input in inputs:
            if row_input.rows:
                self._try(row_input, row_input.rows, self._job.tries // 4)
        self._into.doubt = self._into.doubt or self._doubt([*firsts.values()], candidates)

    def _try(self, row_input: RowInput, fixture: list[Row], tries: int) -> None:
        best = self._into.witness
        is_other_call = best is not None and best.call != row_input.tie.number
        if row_input.cost > MAX_QUICK_COST and (is_other_call or self._job.is_brief):
            return  # not worth the wait, or not yet
        realism = _last_level_worth_searching(best)
        if best and realism == REAL and not best.alone and len(best.rows) == 1:
            return  # nothing can be better
        # A day or a limit among the arguments matters as much as one in the code.
        given = [*row_input.constants, *row_input.joined]
        hints = hints_in_source(f"given = {given}") | hints_in_source(self._job.focus)
        tries = max(1, tries // row_input.cost)
        # Likely rows on which the mutant raises kill it as surely as two values do.
        request = SearchRequest(hints, fixture, realism, tries, accepts_raise=True)
        a, b = (
            Rule("A version", partial(self._rule, row_input, each), sees_keys=row_input.sees_keys)
            for each in (self._original, self._mutated)
        )
        try:
            with comparing((a, b), None) as comparer:
                witness = Search(row_input.shape, comparer, request).run()
        except Error as error:
            self._into.doubt = _STOPS.get(error.code, str(error))
            return
        self._into.tried += comparer.tried
        if witness and (found := self._described(row_input, fixture, witness)).differences:
            self._into.witness = min(best or found, found, key=_rank)

    def _described(self, row_input: RowInput, fixture: list[Row], witness: Witness) -> AddedRows:
        ledger = witness.ledger
        parts = self._differences(row_input, ledger)
        order_matters = self._order_matters(row_input, ledger, [*fixture, *witness.rows])
        writer, sources = SourceWriter(is_inside_test=True), None
        with suppress(TypeError, ValueError):
            sources = tuple(writer.source(row_input.as_item(row)) for row in witness.rows)
        return AddedRows(
            call=row_input.tie.number,
            rows=witness.rows,
            positions=_positions(fixture, ledger) if order_matters else (),
            tied=summary(row_input.tie.outline),
            differences=parts,
            realism=witness.realism,
            breaks=witness.label.breaks,
            allow=tuple(allow_lines(row_input.shape, witness)),
            alone=row_input.alone or len(fixture) < len(row_input.rows),
            argument=row_input.argument,
            sources=sources,
            imports=tuple(writer.imports),
            are_objects=row_input.kind in ("objects", "object"),
        )

    def _rule(self, row_input: RowInput, version: Version, rows: list[Row]) -> Outline:
        outline, tie = row_input.play(version, rows), row_input.tie
        if not self._varied:
            self._varied = not tie.noise.issuperset(differing(outline, tie.outline))
        return {at: leaf for at, leaf in outline.items() if at != AS_LITERAL}

    def _differences(self, row_input: RowInput, rows: list[Row]) -> tuple[Difference, ...]:
        a, b = (row_input.outcome(version, rows) for version in (self._original, self._mutated))
        return differences(a, b, row_input.tie.noise)

    def _order_matters(self, row_input: RowInput, one: list[Row], other: list[Row]) -> bool:
        return any(
            differing(row_input.outcome(version, one), row_input.outcome(version, other))
            for version in (self._original, self._mutated)
        )

    def _doubt(self, tried: Sequence[RowInput], candidates: Sequence[RowInput]) -> str | None:
        """Why finding nothing says little."""
        if any(each.tie.noise for each in tried):
            return "part of its result changes from one call to the next"
        if len(tried) == MAX_INPUTS < len({each.function for each in candidates}):
            return f"only {MAX_INPUTS} of the functions that may use it were searched"
        return None if self._varied else "its result does not depend on the rows that were tried"


def _positions(fixture: list[Row], ledger: list[Row]) -> tuple[int, ...]:
    """Where the added rows stand in the ledger."""
    added: list[int] = []
    for index, row in enumerate(ledger):
        own = index - len(added)
        if own >= len(fixture) or row != fixture[own]:
            added.append(index)
    return tuple(added)


def _last_level_worth_searching(best: AddedRows | None) -> str:
    if best is None or not best.rows or _original_raises(best):
        return UNSEEN
    return RECOMBINED if _raises(best) and best.realism == REAL else best.realism


def _raises(witness: AddedRows) -> bool:
    return any(each.where == RAISED for each in witness.differences)


def _original_raises(witness: AddedRows) -> bool:
    return any(each.where == RAISED and each.a != NOTHING.text for each in witness.differences)


def _rank(witness: AddedRows) -> tuple[int, ...]:
    """Rows that a ledger may hold come first, and then those that give two values."""
    is_poor = _original_raises(witness), not witness.rows, witness.realism == UNSEEN
    realism = LEVELS.index(witness.realism)
    return *is_poor, _raises(witness), realism, witness.alone, len(witness.rows)
