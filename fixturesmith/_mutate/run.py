"""A whole run: the tests unchanged, the control, each mutant, and the tests unchanged again."""

import os
import time
from collections.abc import Sequence
from concurrent.futures import Future, wait
from importlib.util import find_spec
from itertools import takewhile
from math import inf
from typing import Protocol

from fixturesmith._core.errors import Error
from fixturesmith._core.words import counted, listed
from fixturesmith._mutants.mutant import Mutant
from fixturesmith._mutate.results import MutationRun, Verdict
from fixturesmith._mutate.runner.workers import OutOfTime, Workers, open_workers
from fixturesmith._mutate.tester import Options, Tester

# How long a user may be left without news: at the start, and once there has been some.
PATIENCE_SECONDS, LATER_PATIENCE_SECONDS = 10, 30
_POLL_SECONDS = 0.1


class Listener(Protocol):
    """What is told of a run as it goes."""

    def first_run(self, done: int, total: int) -> None:
        """The unchanged tests have got this far."""

    def survived(self, mutant: Mutant) -> None:
        """Its cause is not known yet, and the user has waited long enough."""

    def decided(self, verdicts: Sequence[Verdict]) -> None:
        """Each mutant's verdict comes once."""


def not_run(mutants: Sequence[Mutant]) -> MutationRun:
    """The mutants as they are known without any test: invalid, or not run."""
    verdicts = (Verdict(m, "invalid" if m.fault else "not-run", detail=m.fault) for m in mutants)
    return MutationRun(0, tuple(verdicts))


def run_mutants(mutants: Sequence[Mutant], options: Options, listener: Listener) -> MutationRun:
    if not find_spec("pytest"):
        problem = "pytest is not installed beside fixturesmith. Install both where the tests run."
        raise Error("no-runner", f"can't judge: {problem}")
    sources = list(dict.fromkeys(mutant.source for mutant in mutants))
    with open_workers(options.root, sources, options.jobs or os.cpu_count() or 1) as workers:
        workers.deadline = options.deadline
        tester = _started(mutants, options, workers, listener)
        relay = _Relay(tester, listener, names_survivors=not options.quick)
        relay.hand_on([tester.verdict(each) for each in mutants if tester.needs_no_job(each)])
        queue = sorted(
            (each for each in mutants if each not in relay.verdicts), key=tester.priority
        )
        relay.follow([workers.submit(tester.verdict, each) for each in queue], queue)
        # The long searches come last, so that they hold up no other mutant.
        provisional = [each for each in relay.verdicts.values() if each.is_provisional]
        relay.follow([workers.submit(tester.searched_further, each) for each in provisional], queue)
        if not options.quick and options.deadline == inf:
            tester.suite.confirm_green()
        in_order = tuple(relay.verdicts[mutant] for mutant in mutants)
        notes = _notes(workers, tester.suite.failing)
        return MutationRun(len(tester.suite.tests), in_order, notes)


def _started(
    mutants: Sequence[Mutant], options: Options, workers: Workers, listener: Listener
) -> Tester:
    """The tester, once the unchanged tests and the control have run."""
    future = workers.submit(Tester, mutants, options, workers)
    while wait([future], _POLL_SECONDS).not_done:
        listener.first_run(*workers.tests_done())
    try:
        return future.result()
    except OutOfTime:
        problem = "the time ran out during the first runs of the tests"
        advice = "Raise --seconds, or name fewer tests after `--`."
        raise Error("tests-hang", f"can't judge: {problem}. {advice}") from None
    except Error as error:
        raise Error(error.code, " ".join([error.message, *_notes(workers, ())])) from None


class _Relay:
    """Hands verdicts to the listener in a fixed order or, after a long silence, as they come."""

    def __init__(self, tester: Tester, listener: Listener, *, names_survivors: bool) -> None:
        self._tester, self._listener = tester, listener
        self._names_survivors = names_survivors
        self.verdicts: dict[Mutant, Verdict] = {}
        # The mutants of which the listener has heard, and when it should next hear of a survivor.
        self._told: set[Mutant] = set()
        self._due = time.monotonic() + PATIENCE_SECONDS

    def hand_on(self, verdicts: Sequence[Verdict]) -> None:
        self.verdicts |= {each.mutant: each for each in verdicts}
        final = [each for each in verdicts if not each.is_provisional]
        self._told.update(each.mutant for each in final)
        self._listener.decided(final)
        if any(each.needs_action for each in final):
            self._due = time.monotonic() + LATER_PATIENCE_SECONDS

    def follow(self, pending: list[Future[Verdict]], queue: Sequence[Mutant]) -> None:
        while pending:
            wait(pending[:1], _POLL_SECONDS)
            pick = filter if self._is_overdue else takewhile
            for future in [*pick(Future.done, pending)]:
                pending.remove(future)
                self.hand_on([future.result()])
            if self._is_overdue and self._names_survivors:
                self._name_a_survivor(queue)

    @property
    def _is_overdue(self) -> bool:
        return time.monotonic() >= self._due

    def _name_a_survivor(self, queue: Sequence[Mutant]) -> None:
        for mutant in queue:
            if mutant in self._tester.survivors and mutant not in self._told and not mutant.reason:
                self._told.add(mutant)
                self._listener.survived(mutant)
                self._due = time.monotonic() + LATER_PATIENCE_SECONDS
                return


def _notes(workers: Workers, failing: Sequence[str]) -> tuple[str, ...]:
    notes = []
    if workers.locked:
        locked = listed(workers.locked)
        notes.append(f"The tests ran without {locked}, which another program has locked.")
    if failing:
        notes.append(f"Left out {counted(len(failing), 'failing test')}: {listed(failing, 3)}.")
    return tuple(notes)
