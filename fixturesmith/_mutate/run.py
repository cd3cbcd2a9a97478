"""A whole run: the tests unchanged, the control, each mutant, and the tests unchanged again."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from fixturesmith._core.errors import Error
from fixturesmith._mutate.explain import Explainer
from fixturesmith._mutate.mutants import Mutant
from fixturesmith._mutate.reach import Reach
from fixturesmith._mutate.results import Explanation, Outcome, Verdict
from fixturesmith._mutate.suite import Suite, is_green
from fixturesmith._mutate.workers import Ending, open_workers
from fixturesmith._shape.model import Shape

_UNRECORDED = "the tests fail while their calls are being recorded, so none can be replayed"


@dataclass(frozen=True)
class Plan:
    root: Path
    shapes: Sequence[Shape]
    pytest_arguments: Sequence[str]
    quick: bool
    jobs: int | None
    timeout: float | None
    tries: int


def run_mutants(
    mutants: Sequence[Mutant], plan: Plan, on_progress: Callable[[float], None]
) -> Outcome:
    if not find_spec("pytest"):
        problem = "pytest is not installed beside fixturesmith. Install both where the tests run."
        raise Error("no-runner", f"can't judge: {problem}")
    sources = list(dict.fromkeys(mutant.source for mutant in mutants))
    jobs = min(plan.jobs or os.cpu_count() or 1, len(mutants))
    with open_workers(plan.root, sources, jobs) as workers:
        suite = Suite(workers, sources, plan.pytest_arguments, plan.timeout)
        explainer = Explainer(suite, workers, plan.shapes, plan.tries, plan.quick)
        trial = _Trial(plan, suite, explainer, suite.unused_files(quick=plan.quick))
        verdicts = []
        for verdict in workers.map(trial.verdict, mutants):
            verdicts.append(verdict)
            on_progress(len(verdicts) / len(mutants))
        if not plan.quick:
            suite.confirm_green()
    return Outcome(len(suite.tests), tuple(verdicts))


@dataclass(frozen=True)
class _Trial:
    plan: Plan
    suite: Suite
    explainer: Explainer
    unused_files: set[str]

    def verdict(self, mutant: Mutant) -> Verdict:
        if fault := mutant.fault():
            return Verdict(mutant, "invalid", detail=fault)
        result = "not-run" if self.plan.quick else "survived"
        if mutant.source.name in self.unused_files:
            why = Explanation("unreached", f"no test imports {mutant.source.shown}")
            return Verdict(mutant, result, why)
        recording = self.suite.recording
        reach = Reach(mutant, recording, self.plan.root) if recording else None
        skipping = reach.needless(self.suite.tests) if reach else frozenset()
        if not self.plan.quick and len(skipping) < len(set(self.suite.tests)):
            ending = self.suite.judge({mutant.source.name: mutant.content}, skipping)
            if ending.timed_out:
                return Verdict(mutant, "timeout", detail=f"stopped after {self.suite.limit:.0f} s")
            if killer := _killer(ending):
                return Verdict(mutant, "killed", detail=killer)
            if not is_green(ending):
                return Verdict(mutant, result, Explanation("unknown", "its tests are all skipped"))
        if not reach:
            return Verdict(mutant, result, Explanation("unknown", _UNRECORDED))
        return Verdict(mutant, result, self.explainer.explain(reach))


def _killer(ending: Ending) -> str | None:
    report = ending.answer
    if report is None:
        return "pytest ends without a result"
    if report.failed:
        return f"{next(iter(report.failed))} fails"
    return f"pytest exits with {report.code}" if report.code else None
