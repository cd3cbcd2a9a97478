"""The places in a scene where the rows of a ledger go."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from fixturesmith._core.rows import Row, fresh
from fixturesmith._mutate.messages import Call, Slot
from fixturesmith._mutate.record.packing import Refused
from fixturesmith._mutate.replay.cost import cost_of
from fixturesmith._mutate.replay.forms import Form, form_of
from fixturesmith._mutate.replay.player import Player, Step
from fixturesmith._mutate.replay.version import Version
from fixturesmith._rules.differences import differing
from fixturesmith._rules.errors import UnusableRule
from fixturesmith._rules.outline import RAISED, WHOLE, Outline, raised
from fixturesmith._shape.model import Shape

Scene = Callable[[list[Row]], list[Step]]
_MAX_INPUTS_OF_A_FUNCTION = 3
MAX_INPUTS = 6
_MAX_COST_WATCHED = 8
_ONE_ROW = ("row", "object")
_MAX_JOINED = 12
_MAX_JOINED_LENGTH = 40


@dataclass(frozen=True)
class Tie:
    """A scene on which both versions agree."""

    number: int
    outline: Outline
    # The parts that change from one call to the next, such as a clock's reading.
    noise: frozenset[str]


@dataclass(frozen=True, eq=False)
class RowInput:
    """One place in a tied scene that takes rows of one shape."""

    player: Player
    tie: Tie
    shape: Shape
    # The form of the rows, the test's own rows, and how many of the shape's fields those have.
    kind: str
    rows: list[Row]
    fit: int
    # The scene with other rows there.
    scene: Scene
    # A row as the call takes it.
    as_item: Callable[[Row], Any]
    # Whether rows that are found need a call of their own, as when the call takes a single row.
    alone: bool = False
    # The position or keyword of the argument, if the scene is one call that is given a list.
    argument: int | str | None = None
    # Which of the scene's ledgers this is, and the values in the others, which it may be joined to.
    ledger: int = 0
    joined: tuple[str, ...] = ()
    # How many tries one ledger counts for.
    cost: int = 1

    @property
    def function(self) -> str:
        return self.player.calls[self.tie.number].function

    @property
    def constants(self) -> list[str | float]:
        steps = self.player.steps(self.tie.number)
        return [value for step in steps for value in self.player.calls[step.number].constants]

    @property
    def sees_keys(self) -> bool:
        """Whether it is handed the rows themselves, and is quick enough to watch on many."""
        return self.kind in ("rows", "objects", *_ONE_ROW) and self.cost <= _MAX_COST_WATCHED

    @property
    def takes_one_row(self) -> bool:
        return self.alone and self.kind in _ONE_ROW

    def measured(self, version: Version) -> "RowInput":
        """The same with its `cost`."""
        rows = self.rows[:2] or list(self.shape.examples[:1])
        return replace(self, cost=cost_of(lambda: self.outcome(version, rows)))

    def play(self, version: Version, rows: list[Row]) -> Outline:
        """The scene's outline with these rows, which it may change."""
        steps = self.scene(rows)
        try:
            played = self.player.play(steps, version) if steps else {}
        except Refused as reason:  # no answer of the version's, so it must end the search
            raise UnusableRule("refused", f"with other rows {reason}") from None
        return {at: leaf for at, leaf in played.items() if at not in self.tie.noise}

    def outcome(self, version: Version, rows: list[Row]) -> Outline:
        try:
            return self.play(version, fresh(rows))
        except Exception as error:
            return raised(error)

    def reproduces(self, original: Version) -> bool:
        """Whether the test's own rows, written back, still give the result that it saw."""
        again = self.outcome(original, self.rows)
        # A frame or a CSV file that is written back has all of the ledger's columns.
        changed = {at for at in differing(again, self.tie.outline) if at in self.tie.outline}
        return self.alone or (RAISED not in again and changed <= self.tie.noise)


def find_inputs(player: Player, ties: Sequence[Tie], shapes: Sequence[Shape]) -> list[RowInput]:
    """Likeliest first, and one for each function and set of arguments before a second of any."""
    found = [
        each
        for tie in ties
        for shape in shapes
        for each in _numbered([*_inputs(player, tie, shape)])
    ]
    found.sort(key=lambda each: (RAISED in each.tie.outline, -each.fit))
    ranks: dict[RowInput, tuple[int, int]] = {}
    seen: Counter[object] = Counter()
    for each in found:
        with_arguments = (each.function, *each.constants)
        ranks[each] = (seen[with_arguments], seen[each.function])
        seen.update([with_arguments, each.function])
    return sorted(found, key=ranks.__getitem__)


def chosen_inputs(candidates: Sequence[RowInput], original: Version) -> list[RowInput]:
    """A few that can be replayed, the quickest first."""
    chosen: dict[tuple[int, int], RowInput] = {}
    for each in candidates:
        alike = sum(other.function == each.function for other in chosen.values())
        has_room = len(chosen) < MAX_INPUTS and alike < _MAX_INPUTS_OF_A_FUNCTION
        key = (each.tie.number, each.ledger)
        if has_room and key not in chosen and each.reproduces(original):
            chosen[key] = each.measured(original)
    return sorted(chosen.values(), key=lambda each: each.cost)


def _numbered(inputs: list[RowInput]) -> Iterator[RowInput]:
    """A scene may take several ledgers, as `missed(planned, done)` does."""
    ledgers = [each for each in inputs if each.kind not in _ONE_ROW and each.fit]
    ledgers.sort(key=lambda each: -each.fit)
    for each in inputs:
        others = (row for other in ledgers if other is not each for row in other.rows)
        values = (value for row in others for value in row.values() if isinstance(value, str))
        short = dict.fromkeys(value for value in values if len(value) < _MAX_JOINED_LENGTH)
        joined = tuple(short)[:_MAX_JOINED]
        yield replace(each, ledger=ledgers.index(each), joined=joined) if each in ledgers else each


def _inputs(player: Player, tie: Tie, shape: Shape) -> Iterator[RowInput]:
    steps = player.steps(tie.number)
    keys = {key for row in shape.examples for key in row}
    for step in steps:
        call = player.calls[step.number]
        for place, slot, form in _forms(call, shape):
            fit = len(keys & {key for row in form.rows for key in row})
            if not fit and any(form.rows):
                continue  # another ledger's rows
            scene = _filling(steps, step, place, form)
            found = RowInput(player, tie, shape, slot.kind, form.rows, fit, scene, form.as_item)
            # A method may leave its object changed, so the test can't just call it again.
            can_be_repeated = len(steps) == 1 or (step is steps[-1] and "." not in call.function)
            if can_be_repeated and slot.kind in ("rows", "objects") and slot.argument is not None:
                found = replace(found, argument=call.arguments[slot.argument])
            if slot.kind in _ONE_ROW:
                found = _by_row(found, step, int(place), form)
            # Rows that are meant to raise are no fixture to add to.
            yield replace(found, rows=[], alone=True) if RAISED in tie.outline else found


def _forms(call: Call, shape: Shape) -> Iterator[tuple[int | str, Slot, Form]]:
    """Each slot, by its number, and each file, by its path, that holds rows."""
    places: dict[int | str, Slot] = dict(enumerate(call.slots))
    places |= {name: Slot("file", data) for name, data in call.files.items() if data is not None}
    for place, slot in places.items():
        try:
            form = form_of(slot, shape)
        except Exception:
            continue  # it holds something other than rows
        yield place, slot, form


def _filling(steps: list[Step], at: Step, place: int | str, form: Form) -> Scene:
    def scene(rows: list[Row]) -> list[Step]:
        if isinstance(place, str):  # every step that reads the file finds these rows in it
            files = {place: form.filled(rows)}
            return [replace(step, files=files) for step in steps]
        filled = Step(at.number, {place: form.filled(rows)})
        return [filled if step is at else step for step in steps]

    return scene


def _by_row(row_input: RowInput, at: Step, slot: int, form: Form) -> RowInput:
    """For a function that takes one row at a time, as `is_card(row)` or `tally.add(row)` does."""
    calls = row_input.player.calls
    steps = row_input.player.steps(row_input.tie.number)
    alike = [step for step in steps if calls[step.number].function == calls[at.number].function]
    before, after = steps[: steps.index(alike[0])], steps[steps.index(alike[-1]) + 1 :]

    def repeating(rows: list[Row]) -> list[Step]:
        repeated = [Step(at.number, {slot: form.filled([row])}) for row in rows]
        return [*before, *repeated, *after] if rows or after else []

    def adding(rows: list[Row]) -> list[Step]:
        return [
            *steps[:-1],
            *(Step(at.number, {slot: form.filled([row])}, extra=True) for row in rows),
            steps[-1],
        ]

    def replacing(rows: list[Row]) -> list[Step]:
        last = Step(at.number, {slot: form.filled(rows[-1:])} if rows else {})
        return [last if step == at else step for step in steps]

    call = calls[at.number]
    if call.collected:  # count([parse(row) for row in rows])
        return replace(row_input, rows=[], scene=adding)
    if len(steps) > 1 and (call.result == {WHOLE: None} or not call.passed_on):  # tally.add(row)
        given = (calls[step.number].slots[slot : slot + 1] for step in alike)
        rows = [
            form_of(each, row_input.shape).rows[0]
            for slots in given
            for each in slots
            if each.kind == row_input.kind
        ]
        return replace(row_input, rows=rows, scene=repeating)
    return replace(row_input, rows=[], scene=replacing, alone=True)
