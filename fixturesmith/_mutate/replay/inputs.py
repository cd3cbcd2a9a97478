"""The places in a replay where the rows of a ledger go."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any

from fixturesmith._core.rows import Row, fresh
from fixturesmith._mutate.differences import differing
from fixturesmith._mutate.messages import Call, Script, Slot
from fixturesmith._mutate.outline import RAISED, WHOLE, Outline, raised
from fixturesmith._mutate.replay.cost import MAX_QUICK_COST, cost_of
from fixturesmith._mutate.replay.forms import Filled, SlotRows, rows_in
from fixturesmith._mutate.replay.replayer import Replayer, ReplayStep
from fixturesmith._mutate.replay.version import Version
from fixturesmith._rules.errors import UnusableRule
from fixturesmith._rules.guard import Refused
from fixturesmith._shape.model import Shape

StepsFor = Callable[[list[Row]], list[ReplayStep]]
_MAX_INPUTS_OF_A_FUNCTION = 3
_MAX_COST_WATCHED = 8
_MAX_NOISE_ROWS = 40
_MAX_SHORT_ROWS = 100
_ONE_ROW = ("row", "object")
_MAX_JOINED = 12
_MAX_JOINED_LENGTH = 40


@dataclass(frozen=True)
class TiedCall:
    """A replay on which both versions agree."""

    number: int
    outline: Outline
    # The parts that change from one call to the next, such as a clock's reading.
    noise: frozenset[str]


@dataclass(frozen=True, eq=False)
class RowInput:
    """One place in a tied replay that takes rows of one shape."""

    replayer: Replayer
    tie: TiedCall
    shape: Shape
    # The form of the rows, the test's own rows, and how many of the shape's fields those have.
    kind: str
    rows: list[Row]
    shared_fields: int
    # The replay with other rows there.
    steps_for: StepsFor
    # A row as the call takes it.
    as_item: Callable[[Row], Any]
    # Whether rows that are found need a call of their own, as when the call takes a single row.
    alone: bool = False
    # The position or keyword of the argument, if the replay is one call that is given a list.
    argument: int | str | None = None
    # Which of the replay's ledgers this is, and the values in the others, for joins.
    ledger: int = 0
    joined: tuple[str, ...] = ()
    # For objects: the attributes that the ledger has no field for. For a list of them, also the
    # replay with those that something else makes of the rows.
    lacking: tuple[str, ...] = ()
    steps_with: Callable[[Filled], StepsFor] | None = None
    # How many tries one ledger counts for.
    cost: int = 1
    # Whether the original returns a value for the shape's real rows.
    takes_real_rows: bool = True

    @property
    def function(self) -> str:
        return self.replayer.calls[self.tie.number].function

    @property
    def constants(self) -> list[str | float]:
        values: list[str | float] = []
        for step in self.replayer.steps(self.tie.number):
            values += self.replayer.calls[step.number].constants
        return values

    @property
    def sees_keys(self) -> bool:
        """Whether it is handed the rows themselves, and is quick enough to watch on many."""
        return self.kind in ("rows", "objects", *_ONE_ROW) and self.cost <= _MAX_COST_WATCHED

    @property
    def takes_one_row(self) -> bool:
        return self.alone and self.kind in _ONE_ROW

    def measured(self, version: Version) -> "RowInput":
        """The same with its `cost`, and with the noise that only real rows bring out."""
        rows = self.rows[:2] or list(self.shape.examples[:1])
        real = list(self.shape.examples[:_MAX_NOISE_ROWS])
        cost, noise, takes_real_rows = 1, self.tie.noise, False
        with suppress(UnusableRule):
            cost = cost_of(lambda: self.outcome(version, rows))
            on_real = self.outcome(version, real)
            takes_real_rows = RAISED not in on_real
            if cost <= MAX_QUICK_COST:  # such as the days since the first row's time
                noise |= {*differing(on_real, self.outcome(version, real))}
        tie = replace(self.tie, noise=noise)
        return replace(self, cost=cost, tie=tie, takes_real_rows=takes_real_rows)

    def play(self, version: Version, rows: list[Row]) -> Outline:
        """The replay's outline with these rows, which it may change."""
        steps = self.steps_for(rows)
        try:
            played = self.replayer.play(steps, version) if steps else {}
        except Refused as reason:  # no answer of the version's, so it must end the search
            raise UnusableRule("refused", f"with other rows {reason}") from None
        return {at: leaf for at, leaf in played.items() if at not in self.tie.noise}

    def outcome(self, version: Version, rows: list[Row]) -> Outline:
        try:
            return self.play(version, fresh(rows))
        except UnusableRule:
            raise
        except Exception as error:
            return raised(error)

    def script_for(self, versions: Sequence[Version], rows: list[Row]) -> Script | None:
        return self.replayer.script_for(
            lambda: self.steps_for(fresh(rows)), versions, self.tie.noise
        )

    def reproduces(self, original: Version) -> bool:
        """Whether the test's own rows, written back, still give the result that it saw."""
        try:
            again = self.outcome(original, self.rows)
        except UnusableRule:
            return False
        # A frame or a CSV file that is written back has all of the ledger's columns.
        changed = {at for at in differing(again, self.tie.outline) if at in self.tie.outline}
        return self.alone or (RAISED not in again and changed <= self.tie.noise)


def find_inputs(
    replayer: Replayer, ties: Sequence[TiedCall], shapes: Sequence[Shape], function: str | None
) -> list[RowInput]:
    """Likeliest first, and one for each function and set of arguments before a second of any.

    Of two that are as likely, a call of the changed `function` itself is the better.
    """
    found: list[RowInput] = []
    for tie in ties:
        for shape in shapes:
            found += _numbered(list(_inputs(replayer, tie, shape)))
    # A table that merely shares a column or two, such as a list of prices, is not the ledger.
    most = max((each.shared_fields for each in found), default=0)
    found = [
        each for each in found if not (each.kind == "file" and 0 < 2 * each.shared_fields < most)
    ]

    def rank(each: RowInput) -> tuple[bool, bool, bool, int]:
        is_long = len(each.rows) > _MAX_SHORT_ROWS
        return RAISED in each.tie.outline, is_long, each.function != function, -each.shared_fields

    found.sort(key=rank)
    ranks: dict[RowInput, tuple[int, int]] = {}
    seen: Counter[object] = Counter()
    for each in found:
        with_arguments = (each.function, *each.constants)
        ranks[each] = (seen[with_arguments], seen[each.function])
        seen.update([with_arguments, each.function])
    return sorted(found, key=ranks.__getitem__)


def chosen_inputs(candidates: Sequence[RowInput], original: Version, most: int) -> list[RowInput]:
    """A few that can be replayed, the quickest first."""
    chosen: dict[tuple[int, int], RowInput] = {}
    for each in candidates:
        alike = sum(other.function == each.function for other in chosen.values())
        has_room = len(chosen) < most and alike < _MAX_INPUTS_OF_A_FUNCTION
        key = (each.tie.number, each.ledger)
        if has_room and key not in chosen and each.reproduces(original):
            chosen[key] = each.measured(original)
    return sorted(chosen.values(), key=lambda each: each.cost)


def _numbered(inputs: list[RowInput]) -> Iterator[RowInput]:
    """The inputs with their ledgers numbered. `missed(planned, done)` takes two."""
    ledgers = [each for each in inputs if each.kind not in _ONE_ROW and each.shared_fields]
    ledgers.sort(key=lambda each: -each.shared_fields)
    for each in inputs:
        if each in ledgers:
            joined = _short_texts(other for other in ledgers if other is not each)
            each = replace(each, ledger=ledgers.index(each), joined=joined)
        yield each


def _short_texts(inputs: Iterable[RowInput]) -> tuple[str, ...]:
    """The first values of these ledgers that another could be joined to them by."""
    texts: dict[str, None] = {}
    for each in inputs:
        for row in each.rows:
            for value in row.values():
                if isinstance(value, str) and len(value) < _MAX_JOINED_LENGTH:
                    texts[value] = None
    return tuple(texts)[:_MAX_JOINED]


def _inputs(replayer: Replayer, tie: TiedCall, shape: Shape) -> Iterator[RowInput]:
    steps = replayer.steps(tie.number)
    keys = set(chain.from_iterable(shape.examples))
    for step in steps:
        call = replayer.calls[step.number]
        for place, slot, form in _forms(call, shape):
            shared_fields = len(keys.intersection(chain.from_iterable(form.rows)))
            if not shared_fields and any(form.rows):
                continue  # another ledger's rows
            steps_with = partial(_filling, steps, step, place)
            steps_for = steps_with(form.filled)
            found = RowInput(
                replayer, tie, shape, slot.kind, form.rows, shared_fields, steps_for, form.as_item
            )
            found = replace(found, lacking=form.lacking)
            if slot.kind == "objects":
                found = replace(found, steps_with=steps_with)
            # A method may leave its object changed, so the test can't just call it again.
            can_be_repeated = len(steps) == 1 or (step is steps[-1] and "." not in call.function)
            if can_be_repeated and slot.kind in ("rows", "objects") and slot.argument is not None:
                found = replace(found, argument=call.arguments[slot.argument])
            if slot.kind in _ONE_ROW:
                found = _by_row(found, step, int(place), form)
            # Rows that are meant to raise are no fixture to add to.
            yield replace(found, rows=[], alone=True) if RAISED in tie.outline else found


def _forms(call: Call, shape: Shape) -> Iterator[tuple[int | str, Slot, SlotRows]]:
    """Each slot, by its number, and each file, by its path, that holds rows."""
    places: dict[int | str, Slot] = dict(enumerate(call.slots))
    places |= {name: Slot("file", data) for name, data in call.files.items() if data is not None}
    for place, slot in places.items():
        try:
            form = rows_in(slot, shape)
        except Exception:
            continue  # it holds something other than rows
        yield place, slot, form


def _filling(steps: list[ReplayStep], at: ReplayStep, place: int | str, filled: Filled) -> StepsFor:
    def steps_for(rows: list[Row]) -> list[ReplayStep]:
        if isinstance(place, str):  # every step that reads the file finds these rows in it
            files = {place: filled(rows)}
            return [replace(step, files=files) for step in steps]
        changed = ReplayStep(at.number, {place: filled(rows)})
        return [changed if step is at else step for step in steps]

    return steps_for


def _by_row(row_input: RowInput, at: ReplayStep, slot: int, form: SlotRows) -> RowInput:
    """For a function that takes one row at a time, as `is_card(row)` or `tally.add(row)` does."""
    calls = row_input.replayer.calls
    steps = row_input.replayer.steps(row_input.tie.number)
    alike = [step for step in steps if calls[step.number].function == calls[at.number].function]
    before, after = steps[: steps.index(alike[0])], steps[steps.index(alike[-1]) + 1 :]

    def repeating(rows: list[Row]) -> list[ReplayStep]:
        repeated = [ReplayStep(at.number, {slot: form.filled([row])}) for row in rows]
        return [*before, *repeated, *after] if rows or after else []

    def adding(rows: list[Row]) -> list[ReplayStep]:
        return [
            *steps[:-1],
            *(ReplayStep(at.number, {slot: form.filled([row])}, extra=True) for row in rows),
            steps[-1],
        ]

    def replacing(rows: list[Row]) -> list[ReplayStep]:
        last = ReplayStep(at.number, {slot: form.filled(rows[-1:])} if rows else {})
        return [last if step == at else step for step in steps]

    call = calls[at.number]
    if call.collected:  # count([parse(row) for row in rows])
        return replace(row_input, rows=[], steps_for=adding)
    if len(steps) > 1 and (call.result == {WHOLE: None} or not call.passed_on):  # tally.add(row)
        rows = []
        for step in alike:
            slots = calls[step.number].slots
            if slot < len(slots) and slots[slot].kind == row_input.kind:
                rows.append(rows_in(slots[slot], row_input.shape).rows[0])
        return replace(row_input, rows=rows, steps_for=repeating)
    return replace(row_input, rows=[], steps_for=replacing, alone=True)
