"""The values that repairs put in rows: written as the field writes them, and within its range."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from decimal import Decimal
from enum import Enum
from random import Random
from typing import Any, TypeVar

from fixturesmith._core.rows import Row
from fixturesmith._core.times import EPOCH, EPOCH_UNITS
from fixturesmith._edit.keys import unused_key
from fixturesmith._edit.templates import TemplateIndex
from fixturesmith._edit.times import time_like
from fixturesmith._edit.values import number_like, places_of, step_of
from fixturesmith._invariants.entries import Entry, Number
from fixturesmith._invariants.on_values import Repair
from fixturesmith._judge.rows import is_bounded

T = TypeVar("T")

# A time that must come after another comes within this many seconds of it.
_MAX_GAP = 3_600
# From 1970. A datetime can hold little more.
_MAX_SECONDS = 5 * 10**10


class Leeway(Enum):
    """How far a derived value may be from those that its field has had."""

    RANGE = "within their range"
    SIGN = "not negative, if none of them was"
    ANY = "anywhere"


class DerivedValues:
    """The `ValueMaker` for one ledger."""

    def __init__(self, index: TemplateIndex, rows: Sequence[Row], random: Random | None) -> None:
        """Without `random`, each value is the nearest that will do."""
        self.fields = index.shape.fields
        self.clock = index.shape.clock
        self._index = index
        self._rows = rows
        self._random = random
        self._used: dict[str, set[Any]] = {}
        self._latest: dict[tuple[str, Any], Any] = {}

    def fits(self, entry: Entry, path: str, value: Any) -> bool:
        """Whether a value may replace the entry's, and leave the row of the same kind."""
        old = entry.values[path]
        if old is None or value is None or value == old:
            return False
        return self.fields[path].takes_type_of(value) and not self._index.is_fixed(path)

    def is_within(self, leeway: Leeway, path: str, value: Any) -> bool:
        field = self.fields[path]
        if leeway is Leeway.RANGE and field.values:
            return field.has_value(value)
        if leeway is Leeway.RANGE and (field.is_time or is_bounded(self._index.shape, field)):
            return not field.is_outside_range(value)
        # A balance may outgrow its range, but one that was never overdrawn stays so.
        return leeway is Leeway.ANY or not field.has_new_sign(value)

    def written(self, entry: Entry, path: str, number: Number, *, in_full: bool = False) -> Any:
        field, like = self.fields[path], entry.value(path)
        if field.layout in EPOCH_UNITS:
            number *= EPOCH_UNITS[field.layout]
        elif field.is_time:
            if field.moment(like) is None or not -_MAX_SECONDS < number < _MAX_SECONDS:
                return None
            return time_like(field, EPOCH + timedelta(microseconds=int(number * 10**6)), like)
        if not in_full and places_of(number) > (most := self._most_places(path)):
            number = round(Decimal(number), most)
        if isinstance(like, str):
            return number_like(field, number, like, places_of(number))
        is_whole = "number" not in field.types or (isinstance(like, int) and not places_of(number))
        return round(number) if is_whole else float(number)

    def _most_places(self, path: str) -> int:
        field = self.fields[path]
        written = (field.minimum, field.maximum, *self._index.seen(path))
        steps = [step_of(field, each) for each in written if field.magnitude(each) is not None]
        return max(map(places_of, steps), default=0)

    def between(
        self, entry: Entry, path: str, low: Number | None, high: Number | None
    ) -> Iterator[Repair]:
        field = self.fields[path]
        # Values are tried from the `near` bound towards the other, or towards the field's end.
        if low is not None:
            near, direction = low, 1
            far = field.exact_number(field.maximum) if high is None else high
        elif high is not None:
            near, direction = high, -1
            far = field.exact_number(field.minimum)
        else:
            return
        step = Decimal(1) if field.is_time else step_of(field, entry.value(path))
        room = 0 if far is None else int(direction * (far - near) / step)
        if field.is_time:
            room = min(room, _MAX_GAP)
        if self._random and room > 0:
            # Mostly short steps, which leave room for the rows that follow.
            steps = 1 + int(room * self._random.random() ** 2)
            yield path, self.written(entry, path, near + direction * steps * step)
        for steps in (0, 1):
            yield path, self.written(entry, path, near + direction * steps * step)
        for value, _ in field.values:
            number = field.exact_number(value)
            if number is not None and direction * (number - near) > 0:
                yield path, value

    def unused(self, entry: Entry, path: str) -> Any:
        if path not in self._used:
            self._used[path] = set()
            for row in self._rows:
                for _, value in self._index.find(row, path):
                    if isinstance(value, str | int | float):
                        self._used[path].add(value)
        used, like = self._used[path], entry.value(path)
        used.add(like)
        # Going on from the last one made spares a walk over all that were made before it.
        start = self._latest.get((path, like), like)
        value = self._latest[path, like] = unused_key(self._index, self.fields[path], start, used)
        used.add(value)
        return value

    def shuffled(self, options: Sequence[T]) -> Sequence[T]:
        return self._random.sample(options, len(options)) if self._random else options
