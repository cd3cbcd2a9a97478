"""Searching for rows that, added to those of a recorded call, make the two versions differ."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._generate.realism import LEVELS, REAL, RECOMBINED, UNSEEN, Label
from fixturesmith._invariants.invariant import Invariant
from fixturesmith._judge.rows import row_violations
from fixturesmith._mutate.differences import NOTHING, differences, differing, summary
from fixturesmith._mutate.messages import AddedRows, Replayed, ReplayJob
from fixturesmith._mutate.outline import AS_LITERAL, RAISED, WHOLE, Outline
from fixturesmith._mutate.replay.cost import MAX_QUICK_COST
from fixturesmith._mutate.replay.inputs import RowInput, chosen_inputs
from fixturesmith._mutate.replay.variations import variations
from fixturesmith._mutate.replay.version import Version
from fixturesmith._rules.comparer import comparing
from fixturesmith._rules.errors import UnusableRule
from fixturesmith._rules.hints import hints_in_source
from fixturesmith._rules.literals import SourceWriter
from fixturesmith._rules.rule import Rule
from fixturesmith._search.result import allow_lines
from fixturesmith._search.search import Search, SearchRequest
from fixturesmith._shape.model import Shape

_MIN_TRIES_PER_INPUT = 40
_MAX_INPUTS, _MAX_BRIEF_INPUTS = 6, 2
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
        most = _MAX_BRIEF_INPUTS if self._job.is_brief else _MAX_INPUTS
        inputs = chosen = chosen_inputs(candidates, self._original, most)
        if not inputs:
            if not self._into.tried:
                self._into.doubt = "its calls take no rows that look like a ledger's"
            return
        is_slow = inputs[0].cost > MAX_QUICK_COST
        # Even the shortest search makes some calls, so slow ones leave room for few searches.
        room = max(1, self._job.tries // (_MIN_TRIES_PER_INPUT * inputs[0].cost))
        if is_slow and room < len(inputs):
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
        if not self._into.witness:
            self._vary_own_rows([each for each in chosen if each.rows])
        if witness := self._into.witness:
            is_worth_it = not is_slow or any(each.takes_real_rows for each in inputs)
            self._into.could_improve = witness.realism == UNSEEN and is_worth_it
        else:
            self._into.could_improve |= is_slow or self._into.tried > 0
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
        request = SearchRequest(
            hints, fixture, realism, tries, accepts_raise=True, is_thorough=self._job.is_thorough
        )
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
        if witness:
            allow = allow_lines(row_input.shape, witness)
            self._offer(row_input, fixture, witness.rows, witness.ledger, witness.label, allow)

    def _vary_own_rows(self, inputs: Sequence[RowInput]) -> None:
        ranked = sorted(inputs, key=lambda each: len(each.rows))
        for row_input in ranked[:1] if self._job.is_brief else ranked:
            tries = max(_MIN_TRIES_PER_INPUT, self._job.tries // (4 * len(inputs) * row_input.cost))
            own, hints = row_input.rows, hints_in_source(self._job.focus)
            varied = variations(own, row_input.shape, self._job.change, hints)
            for index, row in islice(varied, tries):
                with suppress(UnusableRule):
                    self._try_variation(row_input, index, row)
                if self._into.witness:
                    return

    def _try_variation(self, row_input: RowInput, index: int, row: Row) -> None:
        """Last or, if both versions refuse it there, where the row that it is like was accepted."""
        own = row_input.rows
        for ledger in ([*own, row], [*own[:index], row, *own[index:]]):
            self._into.tried += 1
            a, b = self._outcomes(row_input, ledger)
            if differences(a, b, row_input.tie.noise):
                self._offer(row_input, own, [row], ledger, _label(row, own, row_input.shape), ())
            if self._into.witness or RAISED not in a:
                return

    def _offer(
        self,
        row_input: RowInput,
        fixture: list[Row],
        rows: list[Row],
        ledger: list[Row],
        label: Label,
        allow: Sequence[str],
    ) -> None:
        """Keep `rows` if they are the best witness so far. `ledger` has them among the fixture."""
        if not (parts := differences(*self._outcomes(row_input, ledger), row_input.tie.noise)):
            return
        order_matters = self._order_matters(row_input, ledger, [*fixture, *rows])
        writer, sources = SourceWriter(is_inside_test=True), None
        with suppress(TypeError, ValueError):
            sources = tuple(writer.source(row_input.as_item(row)) for row in rows)
        found = AddedRows(
            call=row_input.tie.number,
            rows=rows,
            positions=_positions(fixture, ledger) if order_matters else (),
            tied=summary(row_input.tie.outline),
            differences=parts,
            realism=label.realism,
            breaks=label.breaks,
            allow=tuple(allow),
            alone=row_input.alone or len(fixture) < len(row_input.rows),
            argument=row_input.argument,
            sources=sources,
            imports=tuple(writer.imports),
            are_objects=row_input.kind in ("objects", "object"),
        )
        if not self._into.witness or _rank(found) < _rank(self._into.witness):
            versions = self._original, self._mutated
            script = row_input.script_for(versions, ledger)
            self._into.witness = replace(found, script=script)

    def _rule(self, row_input: RowInput, version: Version, rows: list[Row]) -> Outline:
        outline = row_input.play(version, rows)
        self._note_change(row_input, outline)
        return {at: leaf for at, leaf in outline.items() if at != AS_LITERAL}

    def _outcomes(self, row_input: RowInput, rows: list[Row]) -> tuple[Outline, Outline]:
        a, b = (row_input.outcome(version, rows) for version in (self._original, self._mutated))
        self._note_change(row_input, a)
        return a, b

    def _note_change(self, row_input: RowInput, outline: Outline) -> None:
        tie = row_input.tie
        self._varied = self._varied or not tie.noise.issuperset(differing(outline, tie.outline))

    def _order_matters(self, row_input: RowInput, one: list[Row], other: list[Row]) -> bool:
        if one == other:
            return False
        return any(map(differing, self._outcomes(row_input, one), self._outcomes(row_input, other)))

    def _doubt(self, tried: Sequence[RowInput], candidates: Sequence[RowInput]) -> str | None:
        """Why finding nothing says little."""
        if noise := sorted(at for each in tried for at in each.tie.noise - {AS_LITERAL}):
            return f"{noise[0].replace(WHOLE, 'result', 1)} changes from one call to the next"
        searched = {each.function for each in tried}
        is_partial = len(searched) == _MAX_INPUTS < len({each.function for each in candidates})
        if is_partial and self._job.function not in searched:
            return f"only {len(searched)} of the functions that may use it were searched"
        return None if self._varied else "its result does not depend on the rows that were tried"


def _label(row: Row, own: list[Row], shape: Shape) -> Label:
    """The label of a variation of the test's `own` rows: unseen, but without their faults."""
    known: set[Invariant] = set()
    for each in own:
        known.update(fault.invariant for fault in row_violations(shape, each))
    broken = dict.fromkeys(fault.invariant for fault in row_violations(shape, row))
    return Label(UNSEEN, tuple(each for each in broken if each not in known))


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
