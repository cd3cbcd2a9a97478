"""One mutant's verdict: from the tests, and for a survivor also from the replays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import cloudpickle

from fixturesmith._mutants.mistakes import MISTAKES
from fixturesmith._mutants.mutant import GIVEN, Mutant
from fixturesmith._mutate.causes.explain import Explainer, explain_in_no_time
from fixturesmith._mutate.causes.reach import Reach
from fixturesmith._mutate.messages import OnLedger
from fixturesmith._mutate.results import OUT_OF_TIME, Explanation, Verdict
from fixturesmith._mutate.runner.suite import LONG_SECONDS, Suite, is_green
from fixturesmith._mutate.runner.workers import OutOfTime, Workers
from fixturesmith._shape.model import Shape

if TYPE_CHECKING:
    from fixturesmith._sample.learn import Learned

_UNRECORDED = "the tests fail while their calls are being recorded, so none can be replayed"


@dataclass(frozen=True)
class Options:
    """What the command line says about the run."""

    root: Path
    shapes: Sequence[Shape]
    pytest_arguments: Sequence[str]
    quick: bool
    jobs: int | None
    timeout: float | None
    tries: int
    # When the run ends, by `time.monotonic`.
    deadline: float
    ledger: "Learned | None"
    skip_failing: bool


class Tester:
    """Gets each mutant's verdict. It may be asked from several threads."""

    def __init__(self, mutants: Sequence[Mutant], options: Options, workers: Workers) -> None:
        self._options = options
        # A copy is without the masker, which can't be pickled. Each replay makes the same one.
        self._ledger = options.ledger and cloudpickle.dumps(replace(options.ledger))
        self.suite = suite = Suite(
            workers,
            mutants,
            options.pytest_arguments,
            options.timeout,
            skip_failing=options.skip_failing,
        )
        self._unused_files = suite.unused_files(quick=options.quick)
        self._explainer = Explainer(suite, workers, options.shapes, options.tries, options.quick)
        self._reaches: dict[Mutant, Reach] = {}
        if suite.recording:
            self._reaches = {each: Reach(each, suite.recording, options.root) for each in mutants}
        self._tests = {mutant: self._tests_for(mutant) for mutant in mutants}
        # Those that are known to pass the tests, which is sooner than their cause is.
        self.survivors = {each for each in mutants if not self._tests[each] and not each.fault}

    def _tests_for(self, mutant: Mutant) -> list[str]:
        if mutant.fault or mutant.source.name in self._unused_files:
            return []
        reach = self._reaches.get(mutant)
        return reach.affected(self.suite.tests) if reach else self.suite.tests

    def needs_no_job(self, mutant: Mutant) -> bool:
        """Whether the first run has already shown that no test calls its function."""
        reach = None if mutant.fault else self._reaches.get(mutant)
        return not self._tests[mutant] and not (reach and reach.is_seen)

    def priority(self, mutant: Mutant) -> tuple[int, int, int]:
        """Likely mistakes come first, unless their tests take several times as long as others'."""
        tests = self._tests[mutant]
        slowness = int(self.suite.seconds_for(tests) / LONG_SECONDS).bit_length()
        return slowness, [GIVEN, *MISTAKES].index(mutant.kind), len(tests)

    def verdict(self, mutant: Mutant) -> Verdict:
        if fault := mutant.fault:
            return Verdict(mutant, "invalid", detail=fault)
        result = "not-run" if self._options.quick else "survived"
        if mutant.source.name in self._unused_files:
            why = Explanation("unreached", f"no test imports {mutant.source.shown}")
            return Verdict(mutant, result, why)
        try:
            if not self._options.quick and (ended := self._tested(mutant)):
                return ended
        except OutOfTime:
            return Verdict(mutant, "not-run", detail=OUT_OF_TIME)
        self.survivors.add(mutant)
        if not (reach := self._reaches.get(mutant)):
            return Verdict(mutant, result, Explanation("unknown", _UNRECORDED))
        try:
            verdict = Verdict(mutant, result, self._explainer.explain(reach))
        except OutOfTime:
            if self._options.quick:
                return Verdict(mutant, "not-run", detail=OUT_OF_TIME)
            return Verdict(mutant, result, explain_in_no_time(reach))
        if self._ledger and verdict.explanation:
            try:
                verdict = replace(verdict, on_ledger=self._explainer.on_ledger(reach, self._ledger))
            except OutOfTime:
                verdict = replace(verdict, on_ledger=OnLedger(problem=OUT_OF_TIME))
        return _true_to_ledger(verdict)

    def searched_further(self, verdict: Verdict) -> Verdict:
        assert verdict.explanation
        try:
            why = self._explainer.explain(self._reaches[verdict.mutant], verdict.explanation)
        except OutOfTime:
            why = replace(verdict.explanation, is_provisional=False)
            if not why.witness:
                why = replace(why, message=f"{why.message} ({OUT_OF_TIME} before a longer search)")
        return _true_to_ledger(replace(verdict, explanation=why))

    def _tested(self, mutant: Mutant) -> Verdict | None:
        """The verdict of the tests, or None if they pass."""
        if not (tests := self._tests[mutant]):
            return None
        reach = self._reaches.get(mutant)
        files = {mutant.source.name: mutant.content}
        if reach and not reach.spans_tests:
            ran = self.suite.judge(files, tests, reach.own_tests)
        else:  # apart or in another order, the tests might miss what they notice together
            ran = self.suite.judge_together(files, tests)
        if is_green(ran):
            return None
        report = ran.answer
        if report and not report.failed and not report.code:
            return Verdict(mutant, "survived", Explanation("unknown", "its tests are all skipped"))
        killer = next(iter(report.failed), "") if report else ""
        if ran.timed_out:
            return Verdict(mutant, "timeout", detail=f"stopped after {self.suite.limit:.0f} s")
        if report is None:
            return Verdict(mutant, "killed", detail="pytest ends without a result")
        detail = f"{killer} fails" if report.failed else f"pytest exits with {report.code}"
        return Verdict(mutant, "killed", detail=detail)


def _true_to_ledger(verdict: Verdict) -> Verdict:
    """The real ledger may show a difference that the search among its shape's rows missed."""
    why, found = verdict.explanation, verdict.on_ledger
    if why and found and found.differs and why.cause == "no-difference-found":
        message = "both versions return the same on the tests' data, but not on the ledger"
        return replace(verdict, explanation=replace(why, cause="fixture", message=message))
    return verdict
