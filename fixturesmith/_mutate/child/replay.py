"""Replaying the tests' calls on both versions, and searching for rows if they agree."""

import re
import sys

from fixturesmith._mutate.child.compare import differences, differing, is_time
from fixturesmith._mutate.child.guard import Refused
from fixturesmith._mutate.child.home import Home
from fixturesmith._mutate.child.messages import Difference, Replayed, ReplayJob
from fixturesmith._mutate.child.openings import Tie, find_openings
from fixturesmith._mutate.child.outline import FUNCTION, GIST, RAISED, UNREAD, Outline, raised
from fixturesmith._mutate.child.packing import Unreplayable
from fixturesmith._mutate.child.scene import Stage, Step
from fixturesmith._mutate.child.widen import Widener
from fixturesmith._mutate.child.world import World

_IN_SELF = re.compile(r"(\w+\()*self\b")


def replay(job: ReplayJob, home: Home) -> Replayed:
    stage = Stage(job.recording, home)
    sys.path[:] = map(stage.here, job.recording.search_path)
    original = World(home, job.recording.modules, {})
    mutated = World(home, job.recording.modules, {job.file: job.content})
    replayed = Replayed()
    # A test may never look at a value that is passed on, or inside an object. Those count last.
    ties: dict[bool, list[Tie]] = {False: [], True: []}
    found: dict[bool, dict[int, tuple[Difference, ...]]] = {False: {}, True: {}}
    for number in job.observed:
        is_inner = stage.calls[number].passed_on
        try:
            tie, parts = _compare(stage, number, original, mutated)
        except (Unreplayable, Refused) as problem:
            replayed.problems[number] = str(problem)
            continue
        if parts:
            found[is_inner or all(_IN_SELF.match(each.where) for each in parts)][number] = parts
        else:
            ties[is_inner].append(tie)
            replayed.same += 1
        if any(each.literal and not each.opaque for each in found[False].get(number, ())):
            break  # no other call can give better evidence
    for is_inner in (False, True):
        replayed.differences = found[is_inner]
        if ties[is_inner] and job.tries and not replayed.differences:
            direct = [tie for tie in ties[is_inner] if tie.number in job.direct]
            openings = find_openings(stage, direct or ties[is_inner], job.shapes)
            Widener(original, mutated, job, replayed).search(openings)
        if replayed.differences or replayed.witness:
            break
    return replayed


def _compare(
    stage: Stage, number: int, original: World, mutated: World
) -> tuple[Tie, tuple[Difference, ...]]:
    steps = stage.steps(number)
    if problem := next(filter(None, (stage.calls[step.number].problem for step in steps)), None):
        raise Unreplayable(problem)
    for world in (original, mutated):  # what importing prints or writes is no part of the call
        if world.is_empty:
            _outcome(stage, steps, world)
    a = _outcome(stage, steps, original)
    b = _outcome(stage, steps, mutated)
    noise = set(differing(a, _outcome(stage, steps, original)))
    noise |= _misfits(stage.calls[number].result, a, noise)
    if noise >= a.keys() - {GIST}:
        raise Unreplayable("its result changes from one call to the next")
    return Tie(number, a, frozenset(noise)), differences(a, b, noise)


def _outcome(stage: Stage, steps: list[Step], world: World) -> Outline:
    try:
        return stage.play(steps, world)
    except Unreplayable:
        raise
    except Exception as error:
        return raised(error)


def _misfits(recorded: Outline | None, replayed: Outline, noise: set[str]) -> set[str]:
    """The parts that only tell the time. If another is not as the test saw it, it is no replay."""
    if recorded is None:
        raise Unreplayable("its result can't be read")
    if RAISED in replayed and RAISED not in recorded:
        raise Unreplayable(f"it raises {replayed[RAISED]} outside the test")
    if FUNCTION in recorded.values() and len(recorded) == 1:
        raise Unreplayable("it returns a function")
    known = {at: leaf for at, leaf in recorded.items() if leaf != UNREAD and at not in noise}
    misfits = {at for at, leaf in known.items() if replayed.get(at, UNREAD) != leaf}
    if not all(is_time(known[at]) and is_time(replayed.get(at)) for at in misfits):
        raise Unreplayable("it returns something else outside the test")
    return misfits
