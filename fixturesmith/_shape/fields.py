"""What a shape knows about one field, and about one variant."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from fixturesmith._core.rows import Scalar, same


@dataclass(frozen=True)
class Field:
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

    def has_value(self, value: object) -> bool:
        return any(same(value, seen) for seen, _ in self.values)


@dataclass(frozen=True)
class Variant:
    # Index into `Shape.examples` of a row that has exactly this set of fields.
    example: int
    # How many rows had it, or None if the ledger had too many variants to count.
    rows: int | None
