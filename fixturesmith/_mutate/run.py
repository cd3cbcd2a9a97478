"""A whole run: the tests unchanged, the control, each mutant, and the tests unchanged again."""

import os
import time
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from math import inf

from fixturesmith._core.errors import Error
from fixturesmith._core.words import listed
from fixturesmith._mutants.mutant import Mutant
from fixturesmith._mutate.results import MutationRun, Verdict
from fixturesmith._mutate.runner.workers import OutOfTime, Workers, open_workers
from fixturesmith._mutate.tester import Options, Tester


def not_run(mutants: Sequence[Mutant]) -> MutationRun:
    """The mutants as they are known without any test: invalid, or not run."""
    verdicts = (Verdict(m, "invalid" if m.fault else "not-run", detail=m.fault) for m in mutants)
    return MutationRun(0, tuple(verdicts))


def run_mutants(
    mutants: Sequence[Mutant], options: Options, on_verdict: Callable[[Verdict], None]
) -> MutationRun:
    """`on_verdict` gets each verdict as soon as it is known, the likeliest mistakes first.

    One that `is_provisional` comes a second time.
    """
    if not find_spec("pytest"):
        problem = "pytest is not installed beside fixturesmith. Install both where the tests run."
        raise Error("no-runner", f"can't judge: {problem}")
    sources = list(dict.fromkeys(mutant.source for mutant in mutants))
    jobs = min(options.jobs or os.cpu_count() or 1, len(mutants))
    with open_workers(options.root, sources, jobs) as workers:
        workers.deadline = time.monotonic() + (options.seconds or inf)
        try:
            tester = Tester(mutants, options, workers)
        except OutOfTime:
            problem = f"the unchanged tests take over {options.seconds:g} s"
            advice = "Raise --seconds, or name fewer tests after `--`."
            raise Error("tests-hang", f"can't judge: {problem}. {advice}") from None
        except Error as error:
            raise Error(error.code, " ".join([error.message, *_notes(workers)])) from None
        verdicts = {}
        for verdict in workers.map(tester.verdict, sorted(mutants, key=tester.priority)):
            verdicts[verdict.mutant] = verdict
            on_verdict(verdict)
        # The long searches come last, so that they hold up no other mutant.
        provisional = [each for each in verdicts.values() if each.is_provisional]
        for verdict in workers.map(tester.searched_further, provisional):
            verdicts[verdict.mutant] = verdict
            on_verdict(verdict)
        workers.deadline = inf
        if not options.quick:
            # With little time, only the tests that verdicts rest on are run again.
            tester.suite.confirm_green(tester.killers if options.seconds else None)
        in_order = tuple(verdicts[mutant] for mutant in mutants)
        return MutationRun(len(tester.suite.tests), in_order, _notes(workers))


def _notes(workers: Workers) -> tuple[str, ...]:
    if not workers.locked:
        return ()
    return (f"The tests ran without {listed(workers.locked)}, which another program has locked.",)
