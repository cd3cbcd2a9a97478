"""One mutant's verdict: from the tests, and for a survivor also from the replays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import cloudpickle

from fixturesmith._mutants.mistakes import MISTAKES
from fixturesmith._mutants.mutant import GIVEN, Mutant
from fixturesmith._mutate.causes.explain import Explainer
from fixturesmith._mutate.causes.reach import Reach
from fixturesmith._mutate.messages import OnLedger
from fixturesmith._mutate.results import OUT_OF_TIME, Explanation, Verdict
from fixturesmith._mutate.runner.suite import Suite, is_green
from fixturesmith._mutate.runner.workers import OutOfTime, Workers
from fixturesmith._shape.model import Shape

if TYPE_CHECKING:
    from fixturesmith._sample.learn import Learned

_MIN_TESTS_TO_REORDER = 10
_UNRECORDED = "the tests fail while their calls are being recorded, so none can be replayed"
_UNEXPLAINED = "the time ran out before its cause was found. Rerun it alone"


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
    seconds: float | None
    ledger: "Learned | None"


class Tester:
    """Gets each mutant's verdict. It may be asked from several threads."""

    def __init__(self, mutants: Sequence[Mutant], options: Options, workers: Workers) -> None:
        self._options = options
        # A copy is without the masker, which can't be pickled. Each replay makes the same one.
        self._ledger = options.ledger and cloudpickle.dumps(replace(options.ledger))
        self.suite = suite = Suite(workers, mutants, options.pytest_arguments, options.timeout)
        self._unused_files = suite.unused_files(quick=options.quick)
        self._explainer = Explainer(suite, workers, options.shapes, options.tries, options.quick)
        self._reaches: dict[Mutant, Reach] = {}
        if suite.recording:
            self._reaches = {each: Reach(each, suite.recording, options.root) for each in mutants}
        # The tests that verdicts rest on, with "" where the test is not known.
        self.killers: set[str] = set()

    def priority(self, mutant: Mutant) -> tuple[int, int]:
        """Likely mistakes come first, and of one kind those that few tests reach."""
        rank = [GIVEN, *MISTAKES].index(mutant.kind)
        return rank, 0 if mutant.fault else -len(self._unaffected(mutant))

    def _unaffected(self, mutant: Mutant) -> frozenset[str]:
        reach = self._reaches.get(mutant)
        return reach.unaffected(self.suite.tests) if reach else frozenset()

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
        if not (reach := self._reaches.get(mutant)):
            return Verdict(mutant, result, Explanation("unknown", _UNRECORDED))
        try:
            verdict = Verdict(mutant, result, self._explainer.explain(reach, briefly=True))
        except OutOfTime:
            if self._options.quick:
                return Verdict(mutant, "not-run", detail=OUT_OF_TIME)
            return Verdict(mutant, result, Explanation("unknown", _UNEXPLAINED))
        if self._ledger and verdict.explanation:
            try:
                verdict = replace(verdict, on_ledger=self._explainer.on_ledger(reach, self._ledger))
            except OutOfTime:
                verdict = replace(verdict, on_ledger=OnLedger(problem=OUT_OF_TIME))
        return _true_to_ledger(verdict)

    def searched_further(self, verdict: Verdict) -> Verdict:
        assert verdict.explanation
        try:
            why = self._explainer.explain(self._reaches[verdict.mutant], briefly=False)
        except OutOfTime:
            message = f"{verdict.explanation.message} ({OUT_OF_TIME} before a longer search)"
            why = replace(verdict.explanation, message=message, is_provisional=False)
        return _true_to_ledger(replace(verdict, explanation=why))

    def _tested(self, mutant: Mutant) -> Verdict | None:
        """The verdict of the tests, or None if they pass."""
        skipping = self._unaffected(mutant)
        if skipping.issuperset(self.suite.tests):
            return None
        reach = self._reaches.get(mutant)
        first = reach.own_tests if reach else frozenset()
        # Another order needs a run to vouch for it, which is not worth it among a few tests.
        if len(self.suite.tests) - len(skipping) < _MIN_TESTS_TO_REORDER:
            first = frozenset()
        ran = self.suite.judge({mutant.source.name: mutant.content}, skipping, first)
        if is_green(ran):
            return None
        report = ran.answer
        if report and not report.failed and not report.code:
            return Verdict(mutant, "survived", Explanation("unknown", "its tests are all skipped"))
        killer = next(iter(report.failed), "") if report else ""
        self.killers.add(killer)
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
