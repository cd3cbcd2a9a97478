"""Why a mutant survived: one cause, with its evidence, or `unknown` with the reason."""

import ast
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from fixturesmith._core.project_files import shown_path
from fixturesmith._core.words import counted
from fixturesmith._mutate.causes.call_site import CallSite, call_with_rows, read_call_site
from fixturesmith._mutate.causes.reach import Reach
from fixturesmith._mutate.messages import (
    Call,
    Difference,
    Recording,
    Replayed,
    ReplayJob,
    Witness,
)
from fixturesmith._mutate.mutants.catalogue import words_in
from fixturesmith._mutate.mutants.lookalikes import fields_read
from fixturesmith._mutate.record.outline import RAISED
from fixturesmith._mutate.results import Explanation
from fixturesmith._mutate.runner.suite import Suite
from fixturesmith._mutate.runner.workers import Workers
from fixturesmith._shape.model import Shape

_SEARCH_SECONDS = 300


class Explainer:
    def __init__(
        self, suite: Suite, workers: Workers, shapes: Sequence[Shape], tries: int, quick: bool
    ) -> None:
        self._suite, self._workers = suite, workers
        self._shapes = shapes
        self._tries, self._quick = tries, quick

    def explain(self, reach: Reach) -> Explanation | None:
        """None only in a quick run, for a mutant that the fixtures do expose."""
        if overwritten := _overwritten(reach, always=True):
            return overwritten
        if not reach.observed:
            return self._without_calls(reach)
        if self._quick:
            # With no test run to vouch for it, the mutant may hang on the fixtures themselves.
            first = self._replay(reach, 0, self._suite.limit)
            if first is None or first.differences:
                return None
        replayed = self._replay(reach, self._tries, self._suite.limit + _SEARCH_SECONDS)
        if replayed is None:
            return _unknown("the replay and the search did not finish in time. See --tries")
        if replayed.differences:
            return self._unread(reach, replayed)
        if replayed.witness:
            return _fixture(reach, replayed, replayed.witness)
        return _overwritten(reach, always=False) or _nothing_found(reach, replayed)

    def _replay(self, reach: Reach, tries: int, limit: float) -> Replayed | None:
        mutant = reach.mutant
        words = words_in(mutant.source.tree)
        job = ReplayJob(
            reach.recording,
            reach.observed,
            reach.direct,
            mutant.source.name,
            mutant.content,
            _focus(reach),
            tuple(sorted(self._shapes, key=lambda shape: -fields_read(shape, words))),
            tries,
        )
        result = self._workers.run(job, limit)
        if result.answer is None and not result.timed_out:
            last_line = result.output.strip().rpartition("\n")[2]
            return Replayed(doubt=f"the replay ended without a result: {last_line}")
        replayed: Replayed | None = result.answer
        return replayed

    def _without_calls(self, reach: Reach) -> Explanation:
        site = reach.site
        if how := next(iter(reach.recording.unwatched.values()), None):
            if self._quick or not site.function:
                return _unknown(f"the tests run code {how}, where calls can't be recorded")
            if self._function_runs(reach):
                return _unknown(f"the tests run {site.function} {how}, where it can't be recorded")
        if site.constant and reach.named_in(site.constant, reach.test_files):
            return _unknown(f"no code that reads {site.constant} runs, but a test names it")
        if reach.is_seen:
            return _unknown("the changed code runs, but not in a call that a test makes")
        if site.function:
            return Explanation("unreached", f"no test calls {site.function}")
        return Explanation("unreached", f"no test runs code that reads {site.constant}")

    def _function_runs(self, reach: Reach) -> bool:
        with tempfile.TemporaryDirectory() as folder:
            marker = Path(folder, "reached")
            files = {reach.mutant.source.name: reach.with_marker(marker)}
            self._suite.run(files, reach.unaffected(self._suite.tests))
            return marker.exists()

    def _unread(self, reach: Reach, replayed: Replayed) -> Explanation:
        name = reach.site.constant
        if name and reach.named_in(name, reach.test_files) and self._test_follows(reach):
            return _unknown(
                f"the test builds its data from {name}, so both change together. Write the "
                "value out in the test"
            )
        found = [
            _difference(reach, number, differences)
            for number, differences in replayed.differences.items()
        ]
        return min(found, key=lambda each: (each.cause == "opaque", not each.assertion))

    def _test_follows(self, reach: Reach) -> bool:
        """Whether the calls return the same after all when the tests themselves run the mutant."""
        files = {reach.mutant.source.name: reach.mutant.content}
        mutated = self._suite.record(files)
        return bool(mutated and _results(mutated) == _results(reach.recording))


def _overwritten(reach: Reach, *, always: bool) -> Explanation | None:
    if place := reach.overwritten(always=always):
        how = f"replaces {reach.site.constant} before the code reads it"
    elif not always and (bypassed := reach.bypassed()):
        place, how = bypassed
    else:
        return None
    file, line = shown_path(reach.root / place[0]), place[1]
    return Explanation("overwritten", f"{file}:{line} {how}", file, line)


def _results(recording: Recording) -> list[object]:
    return [call.result for call in recording.calls]


def _focus(reach: Reach) -> str:
    """Source in which the search looks for fields and constants: both versions, changes first."""
    trees = [reach.mutant.source.tree, ast.parse(reach.mutant.content)]
    statements = [node for tree in trees for node in tree.body]
    line = reach.site.line
    statements.sort(key=lambda node: not node.lineno <= line <= (node.end_lineno or 0))
    return "\n".join(map(ast.unparse, statements))


def _unknown(reason: str) -> Explanation:
    return Explanation("unknown", reason)


def _values(function: str, difference: Difference) -> str:
    a, b = difference.a, difference.b
    if difference.where == RAISED:
        if a == "nothing":
            return f"the mutant raises {b} where {function} does not"
        return f"{function} raises {a} and the mutant {'does not' if b == 'nothing' else b}"
    if difference.where in ("result", "list(result)"):
        return f"{function} returns {a} and the mutant {b}"
    return f"{difference.where} is {a} with {function} and {b} with the mutant"


def _clearest(differences: Sequence[Difference]) -> Difference:
    """The difference that a test could most easily read."""
    return min(differences, key=lambda each: (each.where != RAISED, each.opaque))


def _assertion(
    reach: Reach, call: Call, test: CallSite, differences: Sequence[Difference]
) -> str | None:
    # If the mutant raises, it is the original's value that there is to assert.
    readable = [each for each in differences if each.template and each.literal]
    clearest = _clearest(differences)
    is_crash = clearest.where == RAISED and readable
    assertion = test.exact_assertion(_clearest(readable) if is_crash else clearest)
    alike = [
        c for c in reach.recording.calls if (c.caller, c.function) == (call.caller, call.function)
    ]
    if assertion and len(alike) > 1:  # the line is in a loop, a helper or a parametrized test
        number = [id(each) for each in alike if each.test == call.test].index(id(call)) + 1
        which = f"call {number} of " * (len(alike) > len({each.test for each in alike}))
        assertion += f"  # only for {which}{call.test.rpartition('::')[2] or 'the set-up'}"
    return assertion


def _difference(reach: Reach, number: int, differences: Sequence[Difference]) -> Explanation:
    call = reach.recording.calls[number]
    test, difference = read_call_site(call, reach.root), _clearest(differences)
    values = _values(call.function, difference)
    line = test.assert_line or test.line
    place = replace(test, line=line).place
    if difference.opaque and not test.decodes(difference):
        cause = "opaque"
        message = f"{values}, inside encoded data that {place} does not decode"
    elif test.assert_text:
        cause, message = "assertion", f"{values}, yet {place} passes: {test.assert_text}"
    else:
        cause, message = "assertion", f"{values}, yet the test at {place} passes"
    assertion = _assertion(reach, call, test, differences)
    return Explanation(cause, message, test.file, line, difference.a, difference.b, assertion)


def _fixture(reach: Reach, replayed: Replayed, witness: Witness) -> Explanation:
    call = reach.recording.calls[witness.call]
    test, difference = read_call_site(call, reach.root), _clearest(witness.differences)
    rows = counted(len(witness.rows), "row")
    change = f"with {rows} more"
    if witness.alone:
        change = f"on a ledger of {rows}" if witness.rows else "on an empty ledger"
    elif witness.positions:
        change += f", at index {', '.join(map(str, witness.positions))}"
    message = (
        f"the original and the mutant both {witness.tied} at {test.place}; "
        f"{change}, {_values(call.function, difference)}"
    )
    if replayed.problems:
        message += f" ({counted(len(replayed.problems), 'other call')} can't be replayed)"
    if not reach.line_ran and not reach.recording.unwatched:
        message += f" (no test reaches line {reach.site.line})"
    whole = call_with_rows(call, witness, reach.root)
    if whole or witness.alone:
        test = replace(test, subject=whole)
    assertion = _assertion(reach, call, test, witness.differences)
    return Explanation(
        "fixture",
        message,
        test.file,
        test.line,
        difference.a,
        difference.b,
        assertion,
        tuple(witness.rows),
        witness.realism,
        witness.breaks,
        witness.allow,
        replayed.tried,
        witness.alone,
        bool(whole and assertion),
    )


def _nothing_found(reach: Reach, replayed: Replayed) -> Explanation:
    if not reach.line_ran and not reach.recording.unwatched:
        site = reach.site
        return Explanation("unreached", f"no test reaches line {site.line} of {site.function}")
    for number, problem in replayed.problems.items():
        call = reach.recording.calls[number]
        test = read_call_site(call, reach.root)
        message = f"{call.function} can't be replayed as {test.place} calls it: {problem}"
        return Explanation("unknown", message, test.file, test.line)
    agree = "both versions return the same on the tests' data"
    if replayed.doubt:
        message = f"{agree}, but {replayed.doubt}" if replayed.same else replayed.doubt
        return Explanation("unknown", message, tried=replayed.tried)
    message = f"{agree} and on {counted(replayed.tried, 'ledger')}"
    return Explanation("no-difference-found", message, tried=replayed.tried)
