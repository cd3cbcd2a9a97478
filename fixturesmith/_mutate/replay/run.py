"""Replaying the tests' calls on both versions, and searching for rows if they agree."""

import pickle
import re
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from fixturesmith._mutate.differences import Difference, differences, differing, is_time
from fixturesmith._mutate.messages import OnLedger, Replayed, ReplayJob
from fixturesmith._mutate.outline import (
    AS_LITERAL,
    FUNCTION,
    RAISED,
    UNREAD,
    Outline,
)
from fixturesmith._mutate.record.packing import Unreplayable
from fixturesmith._mutate.replay.cost import cost_of
from fixturesmith._mutate.replay.inputs import TiedCall, find_inputs
from fixturesmith._mutate.replay.real_ledger import on_real_ledger
from fixturesmith._mutate.replay.replayer import Replayer
from fixturesmith._mutate.replay.search import RowSearch
from fixturesmith._mutate.replay.version import Version
from fixturesmith._mutate.workspace import Workspace
from fixturesmith._rules.guard import Refused

_REPEATS = 4
_MIN_CALLS = 4
# A call that took longer than this in the test is left to the long search, if there are others.
_SLOW_SECONDS = 0.5
_MIN_BUDGET = 1_000
_TRIES_PER_CALL = 10
_IN_SELF = re.compile(r"(\w+\()*self\b")


@dataclass
class _ComparedCalls:
    """The calls on which the versions differ, and those on which they tie."""

    differences: dict[int, tuple[Difference, ...]] = field(default_factory=dict)
    ties: list[TiedCall] = field(default_factory=list)


def replay(job: ReplayJob, workspace: Workspace) -> Replayed | OnLedger:
    replayer = Replayer(job.recording, job.dependent, workspace)
    sys.path[:] = map(replayer.here, job.recording.search_path)
    original = Version(workspace, job.recording.modules, {})
    mutated = Version(workspace, job.recording.modules, {job.file: job.content})
    if job.ledger is None:
        return _explain(job, replayer, original, mutated)
    learned = pickle.loads(job.ledger)
    ties, problem = [], None
    direct = [number for number in job.observed if number in job.dependent]
    for number in _affordable(replayer, direct or job.observed, original, job):
        try:
            ties.append(_compare(replayer, number, original, mutated)[0])
        except (Unreplayable, Refused) as reason:
            problem = f"{replayer.calls[number].function} can't be replayed: {reason}"
    if not ties:
        return OnLedger(problem=problem)
    inputs = find_inputs(replayer, ties, [learned.shape], job.function)
    return on_real_ledger(inputs, (original, mutated), job, learned)


def _explain(job: ReplayJob, replayer: Replayer, original: Version, mutated: Version) -> Replayed:
    replayed = Replayed()
    # A test may never look at a value that is passed on, or inside an object. Those count last.
    visible, hidden = _ComparedCalls(), _ComparedCalls()
    affordable = _affordable(replayer, job.observed, original, job)
    for number in affordable:
        try:
            tie, parts = _compare(replayer, number, original, mutated)
        except (Unreplayable, Refused) as problem:
            replayed.problems[number] = str(problem)
            continue
        is_passed_on = replayer.calls[number].passed_on
        if not parts:
            (hidden if is_passed_on else visible).ties.append(tie)
            replayed.same += 1
        elif is_passed_on or all(_IN_SELF.match(each.where) for each in parts):
            hidden.differences[number] = parts
        else:
            visible.differences[number] = parts
            if any(each.literal and not each.opaque for each in parts):
                steps, versions = partial(replayer.steps, number), (original, mutated)
                replayed.scripts[number] = replayer.script_for(steps, versions, tie.noise)
                break  # no other call can give better evidence
    replayed.skipped = len(job.observed) - len(affordable)
    replayed.could_improve = replayed.skipped > 0
    for evidence in (visible, hidden):
        replayed.differences = evidence.differences
        if evidence.ties and job.tries and not evidence.differences:
            direct = [tie for tie in evidence.ties if tie.number in job.dependent]
            inputs = find_inputs(replayer, direct or evidence.ties, job.shapes, job.function)
            RowSearch(original, mutated, job, replayed).search(inputs)
        if replayed.differences or replayed.witness:
            break
    return replayed


def _affordable(
    replayer: Replayer, numbers: Sequence[int], original: Version, job: ReplayJob
) -> list[int]:
    """All of the calls or, if they are slow, some: one from each test before a second of any."""
    seconds = {number: replayer.seconds_for(number) for number in numbers}
    if job.is_brief or job.ledger:
        limit = max(_SLOW_SECONDS, 2 * min(seconds.values()))
        numbers = [number for number in numbers if seconds[number] <= limit]
    seen: Counter[str] = Counter()
    ranks = {}
    for number in numbers:
        call = replayer.calls[number]
        ranks[number] = (seconds[number] > _SLOW_SECONDS, call.passed_on, seen[call.test])
        seen[call.test] += not call.passed_on
    ranked = sorted(numbers, key=ranks.__getitem__)
    cost = 1
    with suppress(Unreplayable, Refused):
        steps = replayer.steps(ranked[0])
        if not any(replayer.calls[step.number].problem for step in steps):
            play = partial(replayer.outcome, steps, original)
            play()  # the first one also imports the project
            cost = cost_of(play)
    budget = max(_MIN_BUDGET, (0 if job.ledger else job.tries) // _TRIES_PER_CALL)
    return sorted(ranked[: max(_MIN_CALLS, budget // cost)])


def _compare(
    replayer: Replayer, number: int, original: Version, mutated: Version
) -> tuple[TiedCall, tuple[Difference, ...]]:
    steps = replayer.steps(number)
    if problem := next(filter(None, (replayer.calls[step.number].problem for step in steps)), None):
        raise Unreplayable(problem)
    for version in (original, mutated):  # what importing prints or writes is no part of the call
        if version.is_empty:
            replayer.outcome(steps, version)
    a = replayer.outcome(steps, original)
    b = replayer.outcome(steps, mutated)
    # Chance may give one result twice, so a difference must show several times over.
    noise: set[str] = set()
    for _ in range(1 if replayer.seconds_for(number) > _SLOW_SECONDS else _REPEATS):
        if noise.issuperset(differing(a, b)):
            break
        noise.update(differing(a, replayer.outcome(steps, original)))
    if not noise.issuperset(differing(a, b)):
        # The mutant is the second import in this process, and that alone may change a result.
        if original.control.is_empty:
            replayer.outcome(steps, original.control)
        noise.update(differing(a, replayer.outcome(steps, original.control)))
    noise |= _clock_readings(replayer.calls[number].result, a, noise)
    if noise >= a.keys() - {AS_LITERAL}:
        raise Unreplayable("its result changes from one call to the next")
    return TiedCall(number, a, frozenset(noise)), differences(a, b, noise)


def _clock_readings(recorded: Outline | None, replayed: Outline, noise: set[str]) -> set[str]:
    """The parts that only tell the time. If another is not as the test saw it, it is no replay."""
    if recorded is None:
        raise Unreplayable("its result can't be read")
    if RAISED in replayed and RAISED not in recorded:
        raise Unreplayable(f"it raises {replayed[RAISED]} outside the test")
    if FUNCTION in recorded.values() and len(recorded) == 1:
        raise Unreplayable("it returns a function")
    known = {at: leaf for at, leaf in recorded.items() if leaf != UNREAD and at not in noise}
    mismatches = {at for at, leaf in known.items() if replayed.get(at, UNREAD) != leaf}
    if not all(is_time(known[at]) and is_time(replayed.get(at)) for at in mismatches):
        raise Unreplayable("it returns something else outside the test")
    return mismatches
