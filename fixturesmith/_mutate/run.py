"""A whole run: the tests unchanged, the control, each mutant, and the tests unchanged again."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from fixturesmith._core.errors import Error
from fixturesmith._mutants.mutant import Mutant
from fixturesmith._mutate.causes.explain import Explainer
from fixturesmith._mutate.causes.reach import Reach
from fixturesmith._mutate.results import Explanation, MutationRun, Verdict
from fixturesmith._mutate.runner.suite import Suite, is_green
from fixturesmith._mutate.runner.workers import JobResult, open_workers
from fixturesmith._shape.model import Shape

_UNRECORDED = "the tests fail while their calls are being recorded, so none can be replayed"


@dataclass(frozen=True)
class Options:
    root: Path
    shapes: Sequence[Shape]
    pytest_arguments: Sequence[str]
    quick: bool
    jobs: int | None
    timeout: float | None
    tries: int


def not_run(mutants: Sequence[Mutant]) -> MutationRun:
    """The mutants as they are known without any test: invalid, or not run."""
    verdicts = (Verdict(m, "invalid" if m.fault else "not-run", detail=m.fault) for m in mutants)
    return MutationRun(0, tuple(verdicts))


def run_mutants(
    mutants: Sequence[Mutant], options: Options, on_progress: Callable[[float], None]
) -> MutationRun:
    if not find_spec("pytest"):
        problem = "pytest is not installed beside fixturesmith. Install both where the tests run."
        raise Error("no-runner", f"can't judge: {problem}")
    sources = list(dict.fromkeys(mutant.source for mutant in mutants))
    jobs = min(options.jobs or os.cpu_count() or 1, len(mutants))
    with open_workers(options.root, sources, jobs) as workers:
        suite = Suite(workers, sources, options.pytest_arguments, options.timeout)
        explainer = Explainer(suite, workers, options.shapes, options.tries, options.quick)
        tester = _Tester(options, suite, explainer, suite.unused_files(quick=options.quick))
        verdicts = []
        for verdict in workers.map(tester.verdict, mutants):
            verdicts.append(verdict)
            on_progress(len(verdicts) / len(mutants))
        if not options.quick:
            suite.confirm_green()
    return MutationRun(len(suite.tests), tuple(verdicts))


@dataclass(frozen=True)
class _Tester:
    options: Options
    suite: Suite
    explainer: Explainer
    unused_files: set[str]

    def verdict(self, mutant: Mutant) -> Verdict:
        if fault := mutant.fault:
            return Verdict(mutant, "invalid", detail=fault)
        result = "not-run" if self.options.quick else "survived"
        if mutant.source.name in self.unused_files:
            why = Explanation("unreached", f"no test imports {mutant.source.shown}")
            return Verdict(mutant, result, why)
        recording = self.suite.recording
        reach = Reach(mutant, recording, self.options.root) if recording else None
        skipping = reach.unaffected(self.suite.tests) if reach else frozenset()
        if not self.options.quick and len(skipping) < len(set(self.suite.tests)):
            ran = self.suite.judge({mutant.source.name: mutant.content}, skipping)
            if ran.timed_out:
                return Verdict(mutant, "timeout", detail=f"stopped after {self.suite.limit:.0f} s")
            if killer := _killer(ran):
                return Verdict(mutant, "killed", detail=killer)
            if not is_green(ran):
                return Verdict(mutant, result, Explanation("unknown", "its tests are all skipped"))
        if not reach:
            return Verdict(mutant, result, Explanation("unknown", _UNRECORDED))
        return Verdict(mutant, result, self.explainer.explain(reach))


def _killer(result: JobResult) -> str | None:
    report = result.answer
    if report is None:
        return "pytest ends without a result"
    if report.failed:
        return f"{next(iter(report.failed))} fails"
    return f"pytest exits with {report.code}" if report.code else None
