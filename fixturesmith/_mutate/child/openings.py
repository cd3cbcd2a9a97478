"""The places in a scene where the rows of a ledger go."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from fixturesmith._core.rows import Row
from fixturesmith._mutate.child.compare import differing
from fixturesmith._mutate.child.messages import Slot
from fixturesmith._mutate.child.outline import RAISED, Outline, Shown
from fixturesmith._mutate.child.scene import Stage, Step
from fixturesmith._mutate.child.slots import Form
from fixturesmith._mutate.child.world import World
from fixturesmith._shape.model import Shape

Scene = Callable[[list[Row]], list[Step]]


@dataclass(frozen=True)
class Tie:
    """A scene on which both versions agree."""

    number: int
    outline: Outline
    # The parts that change from one call to the next, such as a clock's reading.
    noise: frozenset[str]


@dataclass(frozen=True, eq=False)
class Opening:
    stage: Stage
    tie: Tie
    shape: Shape
    # The form of the rows, the test's own rows, and how many of the shape's fields those have.
    kind: str
    rows: list[Row]
    fit: int
    # The scene with other rows there.
    scene: Scene
    # Whether the call takes a single row, so that a row that is found needs a call of its own.
    alone: bool = False

    @property
    def function(self) -> str:
        return self.stage.calls[self.tie.number].function

    @property
    def constants(self) -> list[str | float]:
        steps = self.stage.steps(self.tie.number)
        return [value for step in steps for value in self.stage.calls[step.number].constants]

    def play(self, world: World, rows: list[Row]) -> Outline:
        steps = self.scene(rows)
        played = self.stage.play(steps, world) if steps else {}
        return {at: leaf for at, leaf in played.items() if at not in self.tie.noise}

    def outcome(self, world: World, rows: list[Row]) -> Outline:
        try:
            return self.play(world, rows)
        except (Exception, SystemExit) as error:
            return {RAISED: Shown(type(error).__name__)}

    def reproduces(self, original: World) -> bool:
        """Whether the test's own rows, written back, still give the result that it saw."""
        again = self.outcome(original, self.rows)
        # A frame or a CSV file that is written back has all of the ledger's columns.
        changed = {at for at in differing(again, self.tie.outline) if at in self.tie.outline}
        return self.alone or (RAISED not in again and changed <= self.tie.noise)


def find_openings(stage: Stage, ties: Sequence[Tie], shapes: Sequence[Shape]) -> list[Opening]:
    """Likeliest first, and one for each function and set of arguments before a second of any."""
    usable = [tie for tie in ties if RAISED not in tie.outline]
    found = [each for tie in usable for shape in shapes for each in _openings(stage, tie, shape)]
    found.sort(key=lambda each: -each.fit)
    ranks: dict[Opening, tuple[int, int]] = {}
    seen: dict[object, int] = {}
    for each in found:
        keys = (each.function, (each.function, *each.constants))
        ranks[each] = (seen.get(keys[1], 0), seen.get(keys[0], 0))
        seen |= {key: seen.get(key, 0) + 1 for key in keys}
    return sorted(found, key=ranks.__getitem__)


def _openings(stage: Stage, tie: Tie, shape: Shape) -> Iterator[Opening]:
    steps = stage.steps(tie.number)
    columns = list(shape.examples[0]) if shape.kind == "csv" else None
    keys = {key for row in shape.examples for key in row}
    for step in steps:
        call = stage.calls[step.number]
        places: dict[int | str, Slot] = dict(enumerate(call.slots))
        places |= {
            name: Slot("file", data) for name, data in call.files.items() if data is not None
        }
        for place, slot in places.items():
            kind = slot.kind
            with suppress(Exception):  # it holds something other than rows
                form = Form(kind, slot.value, columns)
                fit = len(keys & {key for row in form.rows for key in row})
                if fit or not any(form.rows):
                    scene = _filling(steps, step, place, form)
                    opening = Opening(stage, tie, shape, kind, form.rows, fit, scene)
                    yield _by_row(opening, step, int(place)) if kind == "row" else opening


def _filling(steps: list[Step], at: Step, place: int | str, form: Form) -> Scene:
    def scene(rows: list[Row]) -> list[Step]:
        if isinstance(place, str):  # every step that reads the file finds these rows in it
            files = {place: form.filled(rows)}
            return [replace(step, files=files) for step in steps]
        filled = Step(at.number, {place: form.filled(rows)})
        return [filled if step is at else step for step in steps]

    return scene


def _by_row(opening: Opening, at: Step, slot: int) -> Opening:
    """For a function that takes one row at a time, as `is_card(row)` or `tally.add(row)` does."""
    calls = opening.stage.calls
    steps = opening.stage.steps(opening.tie.number)
    alike = [step for step in steps if calls[step.number].function == calls[at.number].function]
    before, after = steps[: steps.index(alike[0])], steps[steps.index(alike[-1]) + 1 :]

    def scene(rows: list[Row]) -> list[Step]:
        repeated = [Step(at.number, {slot: row}) for row in rows]
        return [*before, *repeated, *after] if rows or after else []

    if not after and len(alike) == 1:
        return replace(opening, rows=[], scene=scene, alone=True)
    return replace(opening, rows=[calls[s.number].slots[slot].value for s in alike], scene=scene)
