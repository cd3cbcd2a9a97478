"""Searching for rows that, added to those of a recorded call, make the two versions differ."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._mutate.catalogue import words_in
from fixturesmith._mutate.child.compare import differences, differing, summary
from fixturesmith._mutate.child.guard import Refused
from fixturesmith._mutate.child.messages import Replayed, ReplayJob, Witness
from fixturesmith._mutate.child.outline import RAISED, Outline, Shown
from fixturesmith._mutate.child.scene import Stage, Step
from fixturesmith._mutate.child.slots import Form
from fixturesmith._mutate.child.world import World
from fixturesmith._mutate.lookalikes import fields_read
from fixturesmith._shape.file import load_shape
from fixturesmith._shape.model import Shape

_MOST_OPENINGS = 3
_STOPS = {
    "rules-always-raise": "both versions raise on rows of the ledger's shape",
    "rule-hangs": "one version hangs on rows of the ledger's shape",
    "rule-unstable": "its result changes from one call to the next",
}
_REALISM = ("real", "recombined", "unseen")


@dataclass(frozen=True)
class Tie:
    """A scene on which both versions agree."""

    number: int
    outline: Outline
    # The parts that change from one call to the next, such as a clock's reading.
    noise: frozenset[str]


@dataclass(frozen=True)
class _Opening:
    """A place in a scene where rows of a ledger go."""

    tie: Tie
    shape: Shape
    rows: list[Row]
    # How many of the shape's fields those rows have.
    fit: int
    # The scene with other rows there.
    steps: Callable[[list[Row]], list[Step]]
    # Whether the call takes a single row, so that a row that is found needs a call of its own.
    alone: bool = False


def search_rows(
    stage: Stage, ties: Sequence[Tie], worlds: tuple[World, World], job: ReplayJob, into: Replayed
) -> None:
    from fixturesmith._search.hints import hints_in_source
    from fixturesmith._search.search import find_witness

    openings = _best_openings(stage, ties, worlds[0], job)
    if not openings:
        into.doubt = "its calls take no rows that look like a ledger's, so no others can be tried"
        return
    # A fixture may hide the difference whatever is added to it, so a new one is tried as well.
    attempts = [(each, each.rows) for each in openings] + [(openings[0], [])] * bool(
        openings[0].rows
    )
    hints = hints_in_source(job.focus) | hints_in_source(_arguments(stage, openings))
    outlines: set[str] = set()
    for opening, start in attempts:
        best = into.witness
        if best and best.realism == "real" and (len(best.rows) == 1 or start is not opening.rows):
            break
        a, b = (_rule(stage, opening, world, outlines) for world in worlds)
        tries = job.tries // (1 if (opening, start) == attempts[0] else 4)
        try:
            found = find_witness(opening.shape, a, b, hints=hints, start=start, tries=tries)
        except (Error, Refused) as error:
            into.doubt = _STOPS.get(getattr(error, "code", ""), str(error))
            continue
        into.tried += found.tried
        if found.verdict == "separated":
            x, y = (_caught(rule, found.ledger) for rule in (a, b))
            witness = Witness(
                opening.tie.number,
                found.rows,
                summary(opening.tie.outline),
                differences(x, y),
                found.realism,
                tuple(found.breaks),
                tuple(found.allow),
                alone=opening.alone or start is not opening.rows,
            )
            into.witness = min(best or witness, witness, key=_cost)
    if not openings[0].fit and len(outlines) < 2:
        into.doubt = into.doubt or "its result does not depend on the rows that were tried"
    if any(each.tie.noise for each in openings):
        into.doubt = into.doubt or "part of its result changes from one call to the next"


def _cost(witness: Witness) -> tuple[bool, int, bool, int]:
    raises = any(each.where == RAISED for each in witness.differences)
    return raises, _REALISM.index(witness.realism), witness.alone, len(witness.rows)


def _rule(
    stage: Stage, opening: _Opening, world: World, outlines: set[str]
) -> Callable[[list[Row]], Outline]:
    def rule(rows: list[Row]) -> Outline:
        steps = opening.steps(rows)
        played = stage.play(steps, world) if steps else {}
        outline = {at: leaf for at, leaf in played.items() if at not in opening.tie.noise}
        if len(outlines) < 2:
            outlines.add(repr(outline))
        return outline

    return rule


def _caught(rule: Callable[[list[Row]], Outline], rows: list[Row]) -> Outline:
    try:
        return rule(rows)
    except (Exception, SystemExit) as error:
        return {RAISED: Shown(type(error).__name__)}


def _arguments(stage: Stage, openings: Sequence[_Opening]) -> str:
    """The plain arguments of the calls, as source: a day or a limit among them matters."""
    numbers = [step.number for each in openings for step in stage.steps(each.tie.number)]
    return repr([value for number in numbers for value in stage.calls[number].constants])


def _best_openings(
    stage: Stage, ties: Sequence[Tie], original: World, job: ReplayJob
) -> list[_Opening]:
    words = words_in(ast.parse(job.content))
    shapes = [load_shape(Path(name)) for name in job.shape_files]
    shapes.sort(key=lambda shape: -fields_read(shape, words))
    usable = [tie for tie in ties if RAISED not in tie.outline]
    found = [each for tie in usable for shape in shapes for each in _openings(stage, tie, shape)]
    found.sort(key=lambda each: -each.fit)
    # One opening for each function and set of arguments comes before a second of any.
    seen: dict[tuple[str, str], int] = {}
    ranked = []
    for each in found:
        call = stage.calls[each.tie.number]
        key = (call.function, repr(call.constants))
        ranked.append((not each.fit, seen.setdefault(key, 0), each))
        seen[key] += 1
    best: dict[int, _Opening] = {}
    for *_, each in sorted(ranked, key=lambda entry: entry[:2]):
        if len(best) < _MOST_OPENINGS and each.tie.number not in best:
            if _reproduces(stage, each, original):
                best[each.tie.number] = each
    return list(best.values())


def _reproduces(stage: Stage, opening: _Opening, original: World) -> bool:
    """Whether the test's own rows, written back, still give the result that it saw."""
    again = _caught(_rule(stage, opening, original, set()), opening.rows)
    # A frame or a CSV file that is written back has all of the ledger's columns.
    shared = {at for at in differing(again, opening.tie.outline) if at in opening.tie.outline}
    return opening.alone or (RAISED not in again and shared <= opening.tie.noise)


def _openings(stage: Stage, tie: Tie, shape: Shape) -> Iterator[_Opening]:
    steps = stage.steps(tie.number)
    columns = list(shape.examples[0]) if shape.kind == "csv" else None
    keys = {key for row in shape.examples for key in row}
    for step in steps:
        call = stage.calls[step.number]
        places = [(n, slot.kind, slot.value) for n, slot in enumerate(call.slots)]
        files = [(name, "file", data) for name, data in call.files.items() if data is not None]
        for place, kind, value in (*places, *files):
            with suppress(Exception):  # it holds something other than rows
                form = Form(kind, value, columns)
                fit = len(keys & {key for row in form.rows for key in row})
                if fit or not form.rows:
                    opening = _Opening(
                        tie, shape, form.rows, fit, _filling(steps, step, place, form)
                    )
                    yield _by_row(stage, opening, step, place) if kind == "row" else opening


def _filling(
    steps: list[Step], at: Step, place: int | str, form: Form
) -> Callable[[list[Row]], list[Step]]:
    def scene(rows: list[Row]) -> list[Step]:
        if isinstance(place, str):  # every step that reads the file finds these rows in it
            files = {place: form.filled(rows)}
            return [replace(step, files=files) for step in steps]
        filled = Step(at.number, {place: form.filled(rows)})
        return [filled if step is at else step for step in steps]

    return scene


def _by_row(stage: Stage, opening: _Opening, at: Step, place: int | str) -> _Opening:
    """A function that takes one row at a time, as `is_card(row)` or `tally.add(row)` does."""
    steps = stage.steps(opening.tie.number)
    function = stage.calls[at.number].function
    alike = [step for step in steps if stage.calls[step.number].function == function]
    before, after = steps[: steps.index(alike[0])], steps[steps.index(alike[-1]) + 1 :]
    fixture = [stage.calls[step.number].slots[int(place)].value for step in alike]

    def scene(rows: list[Row]) -> list[Step]:
        repeated = [Step(at.number, {int(place): row}) for row in rows]
        return [*before, *repeated, *after] if rows or after else []

    is_alone = not after and len(alike) == 1
    return replace(opening, rows=[] if is_alone else fixture, steps=scene, alone=is_alone)
