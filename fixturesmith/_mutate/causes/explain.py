"""Why a mutant survived: one cause, with its evidence, or `unknown` with the reason."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from fixturesmith._core.words import counted
from fixturesmith._mutants.catalogue import words_in
from fixturesmith._mutants.lookalikes import fields_read
from fixturesmith._mutate.causes.call_site import read_call_site
from fixturesmith._mutate.causes.evidence import explain_added_rows, explain_difference
from fixturesmith._mutate.causes.focus import focus_of
from fixturesmith._mutate.causes.overwritten import bypassed, patched
from fixturesmith._mutate.causes.reach import Reach
from fixturesmith._mutate.messages import (
    OnLedger,
    Recording,
    Replayed,
    ReplayJob,
)
from fixturesmith._mutate.record.markers import with_markers
from fixturesmith._mutate.results import Explanation
from fixturesmith._mutate.runner.suite import Suite
from fixturesmith._mutate.runner.workers import Workers
from fixturesmith._shape.model import Shape

_BRIEF_TRIES = 1_500
_SEARCH_SECONDS = 300


class Explainer:
    """Finds the cause for a mutant that no test kills."""

    def __init__(
        self, suite: Suite, workers: Workers, shapes: Sequence[Shape], tries: int, quick: bool
    ) -> None:
        self._suite, self._workers = suite, workers
        self._shapes = shapes
        self._tries, self._quick = tries, quick

    def explain(self, reach: Reach, earlier: Explanation | None = None) -> Explanation | None:
        """None only in a quick run, for a mutant that the fixtures do expose.

        Most causes show in a brief search. If this one does not, the result `is_provisional`,
        and is to be given back as `earlier` for a longer one.
        """
        if overwritten := patched(reach, in_every_call=True):
            return overwritten
        if not reach.observed:
            return self._without_calls(reach)
        if self._quick and not earlier:
            # With no test run to vouch for it, the mutant may hang on the fixtures themselves.
            first = self._replay(self._job(reach, 0), self._suite.limit)
            if first is None or first.differences:
                return None
        tries = self._tries if earlier else min(self._tries, _BRIEF_TRIES)
        is_brief, has_witness = tries < self._tries, bool(earlier and earlier.witness)
        job = replace(
            self._job(reach, tries), is_brief=is_brief, is_thorough=not (is_brief or has_witness)
        )
        replayed = self._replay(job, self._suite.limit + _SEARCH_SECONDS)
        if replayed is None:
            return _unknown("the replay and the search did not finish in time. See --tries")
        if replayed.differences:
            return self._with_differences(reach, replayed)
        if witness := replayed.witness:
            why = explain_added_rows(reach, replayed, witness)
        else:
            overwritten = patched(reach, in_every_call=False) or bypassed(reach)
            why = overwritten or _nothing_found(reach, replayed)
        return replace(why, is_provisional=is_brief and replayed.could_improve)

    def on_ledger(self, reach: Reach, ledger: bytes) -> OnLedger:
        """Both versions on a real ledger, given as a pickled `Learned`."""
        if not reach.observed:
            return OnLedger(problem="no test's call reaches it")
        job = replace(self._job(reach, self._tries), ledger=ledger)
        result = self._workers.run(job, self._suite.limit + _SEARCH_SECONDS)
        last_line = result.output.strip().rpartition("\n")[2].partition(":")[0]
        return result.answer or OnLedger(
            problem=f"the replay did not finish ({last_line or 'too slow'})"
        )

    def _job(self, reach: Reach, tries: int) -> ReplayJob:
        self._workers.require_time()  # for a large file, even making the job is slow
        mutant = reach.mutant
        words = words_in(mutant.source.tree)
        return ReplayJob(
            recording=reach.recording.for_replay(reach.observed),
            observed=reach.observed,
            dependent=reach.dependent,
            file=mutant.source.name,
            content=mutant.content,
            function=reach.site.function,
            focus=focus_of(reach),
            change=f"{mutant.original} {mutant.replacement}",
            shapes=tuple(sorted(self._shapes, key=lambda shape: -fields_read(shape, words))),
            tries=tries,
        )

    def _replay(self, job: ReplayJob, limit: float) -> Replayed | None:
        result = self._workers.run(job, limit)
        if result.answer is None and not result.timed_out:
            last_line = result.output.strip().rpartition("\n")[2]
            return Replayed(doubt=f"the replay ended without a result: {last_line}")
        replayed: Replayed | None = result.answer
        return replayed

    def _without_calls(self, reach: Reach) -> Explanation:
        site = reach.site
        if how := next(iter(reach.unwatched.values()), None):
            if not site.function or site.on_import:
                return _unknown(f"the tests run code {how}, where calls can't be recorded")
            if reach.is_seen_elsewhere or self._quick or self._function_runs(reach):
                return _unknown(f"the tests run {site.function} {how}, where it can't be recorded")
        if site.constant and reach.named_in(site.constant, reach.test_files):
            return _unknown(f"no code that reads {site.constant} runs, but a test names it")
        if reach.is_seen:
            return _unknown("the changed code runs, but not in a call that a test makes")
        if site.function:
            return Explanation("unreached", f"no test calls {site.function}")
        return Explanation("unreached", f"no test runs code that reads {site.constant}")

    def _function_runs(self, reach: Reach) -> bool:
        """Whether the tests run the mutant's function, in whatever process."""
        source = reach.mutant.source
        function = source.function_at(reach.mutant.start)
        with tempfile.TemporaryDirectory() as folder:
            marked = with_markers(source, filter(None, [function]), Path(folder, "ran"))
            tests = self._suite.tests
            self._suite.run({source.name: marked}, frozenset(tests) - {*reach.affected(tests)})
            return any(Path(folder).iterdir())

    def _with_differences(self, reach: Reach, replayed: Replayed) -> Explanation:
        name = reach.site.constant
        if name and reach.named_in(name, reach.test_files) and self._test_follows(reach):
            return _unknown(
                f"the test builds its data from {name}, so both change together. Write the "
                "value out in the test"
            )
        found = [explain_difference(reach, replayed, number) for number in replayed.differences]
        return min(found, key=lambda each: (each.cause == "opaque", not each.assertion))

    def _test_follows(self, reach: Reach) -> bool:
        """Whether the calls return the same after all when the tests themselves run the mutant."""
        files = {reach.mutant.source.name: reach.mutant.content}
        mutated = self._suite.record(files)
        return bool(mutated and _results(mutated) == _results(reach.recording))


def _results(recording: Recording) -> list[object]:
    return [call.result for call in recording.calls]


def _unknown(reason: str) -> Explanation:
    return Explanation("unknown", reason)


def _line_unreached(reach: Reach) -> Explanation:
    site = reach.site
    return Explanation("unreached", f"no test reaches line {site.line} of {site.function}")


def explain_in_no_time(reach: Reach) -> Explanation:
    if reach.is_unreached:
        return _line_unreached(reach)
    return _unknown("the time ran out before its cause was found. Rerun it alone")


def _nothing_found(reach: Reach, replayed: Replayed) -> Explanation:
    if reach.is_unreached:
        return _line_unreached(reach)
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
    if replayed.skipped:
        message += (
            f", but the budget left out {counted(replayed.skipped, 'slow call')}. See --tries"
        )
        return Explanation("unknown", message, tried=replayed.tried)
    return Explanation("no-difference-found", message, tried=replayed.tried)
