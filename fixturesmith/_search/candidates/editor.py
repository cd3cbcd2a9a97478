"""The changes that the search makes to rows: one value, a shared key, another time."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import cached_property
from itertools import islice, permutations
from random import Random
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.paths import Address
from fixturesmith._core.rows import Row
from fixturesmith._edit.columns import column, distinct, with_column
from fixturesmith._edit.consistency import with_keys_in_order
from fixturesmith._edit.edited_row import Change, EditedRow, find, value_at
from fixturesmith._edit.templates import FreeValue
from fixturesmith._edit.times import shifted, time_like
from fixturesmith._edit.values import vary
from fixturesmith._fields.field import Field
from fixturesmith._generate.realism import Labeller
from fixturesmith._generate.unseen import presence_changes
from fixturesmith._search.candidates.focus import Focus
from fixturesmith._search.candidates.times import gaps
from fixturesmith._search.candidates.values import values_to_try

# One step of the search, which may take several changes.
Edit = Sequence[Change]

_MAX_FROM_FIXTURE = 6
_MAX_GAPS_IN_ROW = 12


class Editor:
    """Changes only the fields in focus, and knows which changes keep a row realistic."""

    def __init__(self, focus: Focus, labeller: Labeller, fixture: Sequence[Row]) -> None:
        self.focus = focus
        self.labeller = labeller
        index = self.index = labeller.template_index
        self.fixture = fixture
        self.gaps = gaps(focus)
        self.times = [field for field in focus.fields if field.is_time]
        # The fields that rows can share or differ in without becoming rows of another kind.
        self.keys = [f for f in focus.scalars if not f.is_time and not index.is_fixed(f.path)]
        self._across = [field.path for field in focus.fields if field.path in index.across]
        self._templates = {id(template.base): template for template in focus.templates}
        self._edits: dict[tuple[EditedRow, str], tuple[list[Edit], list[Edit]]] = {}

    def template_of(self, edited: EditedRow) -> EditedRow:
        """The unchanged row that an edited one came from, always as the same object."""
        return self._templates.setdefault(id(edited.base), edited.unchanged())

    def edits(self, template: EditedRow, field: Field, *, outside: bool) -> list[Edit]:
        """Changes to one field of a row: those that keep it realistic, or the others."""
        if (template, field.path) not in self._edits:
            realistic: list[Edit] = []
            unseen: list[Edit] = []
            for edit, is_value_only in self._all_edits(template, field):
                if is_value_only:
                    is_outside = bool(self.labeller.novelty.of_value(field, edit[-1][1]))
                else:
                    is_outside = bool(self.labeller.row_breaks(template.changed(edit)))
                (unseen if is_outside else realistic).append(edit)
            self._edits[template, field.path] = realistic, unseen
        realistic, unseen = self._edits[template, field.path]
        return unseen if outside else realistic

    def _all_edits(self, template: EditedRow, field: Field) -> Iterator[tuple[Edit, bool]]:
        """Each edit, and whether it changes a value only, which is quicker to judge."""
        for change in presence_changes(self.index, template.row, field.path):
            yield [change], False
        found = self.index.find(template.row, field.path)
        if not found:
            yield from ((edit, False) for edit in self._additions(template, field))
            return
        address, like = found[-1]
        is_free = not self.index.is_fixed(field.path) and not self._holds_fields(field, like)
        for value in (*self._from_fixture(field), *self._values(template, field, like)):
            if isinstance(value, str) or not self.index.shape.is_cell(field.path):
                is_blank = self.index.is_blank(address, value)
                is_value_only = is_free and type(value) is type(like) and not is_blank
                yield from ((edit, is_value_only) for edit in _placed(template, found, value))

    def _holds_fields(self, field: Field, like: Any) -> bool:
        inside = paths.child(field.path, paths.Marker.INSIDE)
        return isinstance(like, dict | list) or inside in self.index.shape.fields

    def _values(self, template: EditedRow, field: Field, like: Any) -> Iterator[Any]:
        yield from values_to_try(self.focus, field, like)
        # A rule may compare two fields of one row.
        for other in self.focus.scalars:
            if other is field:
                continue
            for value in self.focus.values(template, other)[:1]:
                if field.moment(like) and (moment := other.moment(value)):
                    for gap in self.gaps[:_MAX_GAPS_IN_ROW]:
                        yield from (time_like(field, moment + by, like) for by in (gap, -gap))
                elif type(value) is type(like) and other.format == field.format:
                    yield value

    def _additions(self, template: EditedRow, field: Field) -> Iterator[Edit]:
        """Give a row a field that it lacks, with each value that a rule names."""
        for address, like in islice(presence_changes(self.index, template.row, field.path), 1):
            others = values_to_try(self.focus, field, like)[:4]
            yield from ([(address, value)] for value in others if type(value) is type(like))

    def _from_fixture(self, field: Field) -> list[Any]:
        values = [value for _, _, value in column(self.index, self.fixture, field.path)]
        return list(dict.fromkeys([*values[:1], *reversed(values)]))[:_MAX_FROM_FIXTURE]

    def new_keys(self, template: EditedRow) -> Iterator[Edit]:
        """Give a row a key that the rules ask for and that no real row has."""
        if self.index.shape.is_tabular:
            return
        values = (True, *self.focus.strings[:3], *self.focus.numbers[:3], 1, None)
        for holder, key in self.focus.unknown:
            for address, inner in find(template.row, holder)[:1]:
                if isinstance(inner, dict):
                    yield from ([((*address, key), value)] for value in values)

    @cached_property
    def joins(self) -> list[tuple[Field, Field]]:
        """Pairs of different fields that could hold the same value."""
        return [
            (source, target)
            for source, target in permutations(self.keys, 2)
            if (source.types.keys() & target.types.keys()) - {"null"}
        ]

    def sharing(
        self, giver: EditedRow, taker: EditedRow, source: Field, target: Field
    ) -> EditedRow:
        """The taker, with the giver's value of `source` in its own `target`."""
        given = [value for value in self.focus.values(giver, source) if value is not None]
        if not given:
            return taker
        for address, own in self.index.find(taker.row, target.path)[:1]:
            if own is not None and own != given[0] and not isinstance(own, dict | list):
                return taker.changed([(address, given[0])])
        return taker

    def spread(self, rows: Sequence[EditedRow], field: Field, random: Random) -> list[EditedRow]:
        """The rows, with as many different values in a field as it can have."""
        cells = column(self.index, [edited.row for edited in rows], field.path)
        values = [value for _, _, value in cells]
        if field.values:
            others = [value for value, _ in field.values]
            turn = random.randrange(len(others))
            cycle = (others[(turn + n) % len(others)] for n in range(len(values)))
            values = [b if type(a) is type(b) else a for a, b in zip(values, cycle, strict=True)]
        elif field.minimum is not None and field.path not in self.index.across:
            values = [vary(self.index, field, value, random) for value in values]
        else:
            taken = {value for _, _, value in column(self.index, self.fixture, field.path)}
            values = distinct(self.index, field, values, taken)
        return with_column(rows, cells, values)

    def when(self, row: Row) -> datetime | None:
        """The first of a row's times that the rules read."""
        times = self._times_in(row)
        return times[0].field.moment(times[0].value) if times else None

    def timed(
        self, rows: Sequence[EditedRow], first: datetime, steps: Sequence[timedelta]
    ) -> list[EditedRow]:
        """The rows at `first` and then these gaps apart, in the ledger's own direction."""
        is_backward = "descending" in self.index.across.get(self.times[0].path, ())
        moved, moment = [], first
        for place, edited in enumerate(reversed(rows) if is_backward else rows):
            times = self._times_in(edited.row)
            if times and (own := times[0].field.moment(times[0].value)):
                edited = edited.changed(shifted(times, moment - own, within_range=False))
            moved.append(edited)
            if moment.year < first.year + 50:
                moment += steps[place % len(steps)]
        return moved[::-1] if is_backward else moved

    def _times_in(self, row: Row) -> list[FreeValue]:
        times = []
        for field in self.times:
            for address, value in self.index.find(row, field.path):
                if value is not None:
                    times.append(FreeValue(address, field, value))
        return times

    def consistent(self, rows: Sequence[EditedRow]) -> list[EditedRow]:
        """The rows with the keys that the rules read distinct and in order.

        The other invariants can wait until a ledger separates the rules.
        """
        return with_keys_in_order(self.index, rows, self._across, self.fixture)


def _placed(template: EditedRow, found: list[Change], value: Any) -> Iterator[Edit]:
    """Put a value in a field: in an array, in the last item, the first, all, or a new one."""
    last: Address = found[-1][0]
    yield [(last, value)]
    if len(found) > 1:
        yield [(found[0][0], value)]
        yield [(address, value) for address, _ in found]
    elif depths := [depth for depth, step in enumerate(last) if isinstance(step, int)]:
        array, index, rest = last[: depths[-1]], last[depths[-1]], last[depths[-1] + 1 :]
        items = value_at(template.row, array)
        longer = (array, [*items, items[index]])
        yield from ([longer, ((*array, at, *rest), value)] for at in (len(items), index))
