"""What a shape knows about one field, and about one variant."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from decimal import Decimal
from itertools import chain

from fixturesmith._core import paths
from fixturesmith._core.numbers import parse_number
from fixturesmith._core.rows import TYPE_NAMES, Row, Scalar, same
from fixturesmith._core.times import EPOCH_UNITS, parse_time, seconds_of

_MAX_EXACT = 10**60


@dataclass(frozen=True)
class Field:
    """The counts, types, format and range of the values at one path."""

    path: str
    # Rows that have the field, null or not; and rows in which it is null.
    present: int
    null: int = 0
    # How many values had each JSON type. In an array or a map, one row can hold many.
    types: Mapping[str, int] = field(default_factory=dict)
    # How many values were "", [] or {}.
    empty: int = 0
    # timestamp, date, number (as text), uuid, hex, url, email, id or json; `misfits` values differ.
    format: str | None = None
    # How a time or a number is written: see `_core.times` and `_core.numbers`.
    layout: str | None = None
    misfits: int = 0
    # The range of a number or a time, as the ledger wrote its ends.
    minimum: Scalar = None
    maximum: Scalar = None
    # Every value but null with its count, most common first. Only a small closed set has these.
    values: tuple[tuple[Scalar, int], ...] = ()
    tag: bool = False
    # Its keys are data, so its entries are one field, `path.*`.
    map: bool = False
    # Its values in this shape are stand-ins.
    masked: bool = False
    # Its name is a stand-in, since the real key is private. Real rows have it under another name.
    renamed: bool = False
    # The numbers of the first and last rows that have it, from 1, and the days of those rows.
    first_row: int = 1
    last_row: int = 1
    first_day: str | None = None
    last_day: str | None = None
    # On how many distinct days it appears, if the ledger has a clock.
    days: int | None = None

    @property
    def count(self) -> int:
        """How many values it had, nulls included."""
        return sum(self.types.values())

    @property
    def is_time(self) -> bool:
        return self.format in ("timestamp", "date")

    @property
    def can_be_a_key(self) -> bool:
        """Whether its values are of a sort that can name things: text or whole numbers."""
        return not self.is_time and self.types.keys() <= {"string", "integer", "null"}

    def has_value(self, value: object) -> bool:
        return any(same(value, seen) for seen, _ in self.values)

    def takes_type_of(self, value: object) -> bool:
        name = TYPE_NAMES.get(type(value))
        return name in self.types or (name == "integer" and "number" in self.types)

    def magnitude(self, value: object) -> float | Decimal | None:
        """A number that sorts this field's values, or None if the value has no place among them."""
        if self.is_time and self.layout:
            moment = parse_time(value, self.layout)
            return seconds_of(moment) if moment else None
        if self.format == "number" and self.layout and isinstance(value, str):
            return parse_number(value, self.layout)
        if isinstance(value, int | float) and not isinstance(value, bool) and value == value:
            return value
        return None

    def moment(self, value: object) -> datetime | None:
        """The moment that a value names, in its own zone; in UTC if it names none."""
        moment = parse_time(value, self.layout) if self.is_time and self.layout else None
        # The first and last years leave no room to move in.
        if moment is None or not 100 < moment.year < 9900:
            return None
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)

    def exact_number(self, value: object) -> int | Decimal | None:
        """The magnitude as it is written, for arithmetic; None if it is too large for that."""
        if self.layout in EPOCH_UNITS and type(value) is int and value > 0:
            return Decimal(value) / EPOCH_UNITS[self.layout]
        size = value if type(value) is int and not self.is_time else self.magnitude(value)
        if size is None or not -_MAX_EXACT < size < _MAX_EXACT:
            return None
        return Decimal(repr(size)) if isinstance(size, float) else size

    def is_at_least(self, limit: int) -> bool:
        lowest = self.magnitude(self.minimum)
        return lowest is not None and lowest >= limit

    def has_new_sign(self, value: object) -> bool:
        """Whether a value is negative, although none of the field's was."""
        return self.is_at_least(0) and (self.magnitude(value) or 0) < 0

    def is_outside_range(self, value: object) -> bool:
        if isinstance(value, str) != isinstance(self.minimum, str):
            return False  # of a field with numbers and text, only the commoner has a range
        low, place, high = map(self.magnitude, (self.minimum, value, self.maximum))
        if low is None or place is None or high is None:
            return False
        return not low <= place <= high


@dataclass(frozen=True)
class Variant:
    # Index into `Shape.examples` of a row that has exactly this set of fields.
    example: int
    # How many rows had it, or None if the ledger had too many variants to count.
    rows: int | None


def in_row_order(fields: Iterable[Field], examples: Iterable[Row]) -> dict[str, Field]:
    """Fields by path: the top level as rows write it, and what is inside each in path order."""
    keys = dict.fromkeys(chain.from_iterable(examples))
    places: dict[paths.Step, int] = {key: place for place, key in enumerate(keys)}

    def order(field: Field) -> tuple[int, str]:
        return places.get(paths.split(field.path)[0], len(places)), field.path

    return {field.path: field for field in sorted(fields, key=order)}
