"""The rows that traits are found in, as columns that are made when they are first asked for."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from fixturesmith._core import paths
from fixturesmith._core.numbers import parse_number, write_number
from fixturesmith._core.paths import Marker
from fixturesmith._core.rows import Row, parse_inside
from fixturesmith._core.times import parse_time, seconds_of
from fixturesmith._edit.constraints import ABSENT
from fixturesmith._edit.edited_row import EditedRow
from fixturesmith._invariants.invariant import Condition
from fixturesmith._shape.model import Shape

P = ParamSpec("P")
T = TypeVar("T")

# Where a value stands: a row's number or, inside arrays and maps, a tuple of that and the indexes.
CellId = Any

# Larger numbers would overflow when they are added to a float.
_MAX_NUMBER = 1e100
_SCALARS = frozenset({str, int, float, bool})


def row_of(cell: CellId) -> int:
    number: int = cell[0] if type(cell) is tuple else cell
    return number


def per_table(
    function: "Callable[Concatenate[Table, P], T]",
) -> "Callable[Concatenate[Table, P], T]":
    """Remember a function's result for as long as the table, its first argument, lives."""

    @wraps(function)
    def remembering(table: "Table", /, *args: P.args, **kwargs: P.kwargs) -> T:
        result: T | None = table.memo.get((function, args))
        if result is None:
            result = table.memo[function, args] = function(table, *args, **kwargs)
        return result

    return remembering


def column(
    function: "Callable[[Table, str], Mapping[CellId, T]]",
) -> "Callable[[Table, str], Mapping[CellId, T]]":
    """As `per_table`. A part of a table cuts the column from the whole's, which is far quicker."""

    @wraps(function)
    def cutting(table: "Table", path: str) -> Mapping[CellId, T]:
        found: Mapping[CellId, T] | None = table.memo.get((function, path))
        if found is None:
            if table.whole is None or paths.scope(path):
                found = function(table, path)
            else:
                cells = cutting(table.whole, path)
                found = {number: cells[number] for number in table.rows if number in cells}
            table.memo[function, path] = found
        return found

    return cutting


class Table:
    """Some rows of a ledger, by their numbers. Neither it nor its rows are ever changed."""

    def __init__(self, shape: Shape, rows: Mapping[int, Row] | Iterable[Row]) -> None:
        self.shape = shape
        self.rows: Mapping[int, Row] = rows if isinstance(rows, Mapping) else dict(enumerate(rows))
        # The table that these rows were picked from, unchanged.
        self.whole: Table | None = None
        self.memo: dict[object, Any] = {}
        # Parsed numbers and times, by layout. Tables made from this one share them.
        self._parsed: dict[str, dict[Any, Any]] = {}

    def __len__(self) -> int:
        return len(self.rows)

    def like(self, rows: Mapping[int, Row] | Iterable[Row]) -> "Table":
        """Other rows of the same ledger."""
        table = Table(self.shape, rows)
        table._parsed = self._parsed
        return table

    def only(self, numbers: Iterable[int]) -> "Table":
        part = self.like({number: self.rows[number] for number in sorted(numbers)})
        part.whole = self if self.whole is None else self.whole
        return part

    def without(self, numbers: Iterable[int]) -> "Table":
        return self.only(self.rows.keys() - numbers)

    def where(self, conditions: tuple[Condition, ...]) -> "Table":
        """The rows that meet each condition. One for the value None is met by having no value."""
        return self._narrowed(conditions) if conditions else self

    @per_table
    def _narrowed(self, conditions: tuple[Condition, ...]) -> "Table":
        table, last = self.where(conditions[:-1]), conditions[-1]
        if last.values and last.values[0] is not None:
            cells = table.cells_by_value(last.path).get(last.values[0], ())
            return self.only({row_of(cell) for cell in cells})
        values = table.values(last.path)
        having = {row_of(cell) for cell, value in values.items() if value not in (None, "")}
        return table.without(having) if last.values else table.only(having)

    @column
    def values(self, path: str) -> Mapping[CellId, Any]:
        """Every value of a field, nulls too. An empty CSV cell is no value."""
        if not path:
            return self.rows
        holders, step = self.values(paths.parent(path)), paths.split(path)[-1]
        if not isinstance(step, str):
            return _inside(holders, step)
        found = {cell: h[step] for cell, h in holders.items() if type(h) is dict and step in h}
        if self.shape.is_cell(path):
            return {cell: text for cell, text in found.items() if str(text).strip()}
        return found

    @column
    def filled(self, path: str) -> Mapping[CellId, Any]:
        """A field's strings, numbers and booleans, but for the empty string."""
        values = self.values(path)
        found = {
            cell: value
            for cell, value in values.items()
            if type(value) in _SCALARS and value != "" and value == value
        }
        # Most fields are always filled, and then one copy will do.
        return values if len(found) == len(values) else found

    @per_table
    def cells_by_value(self, path: str) -> Mapping[Any, Sequence[CellId]]:
        found: dict[Any, list[CellId]] = {}
        for cell, value in self.filled(path).items():
            found.setdefault(value, []).append(cell)
        return found

    @column
    def numbers(self, path: str) -> Mapping[CellId, float]:
        """A field's numbers, also those that are written as text."""
        field = self.shape.fields[path]
        found = {}
        for cell, value in self.filled(path).items():
            if type(value) is str and field.format == "number":
                value = self._parse(_as_float, value, field.layout or ".")
            if type(value) in (int, float) and abs(value) < _MAX_NUMBER:
                found[cell] = value
        return found

    @column
    def moments(self, path: str) -> Mapping[CellId, datetime]:
        layout = self.shape.fields[path].layout or ""
        found = {}
        for cell, value in self.filled(path).items():
            if moment := self._parse(parse_time, value, layout):
                found[cell] = moment
        return found

    @column
    def seconds(self, path: str) -> Mapping[CellId, float]:
        """A field's times as numbers that sort them."""
        return {cell: seconds_of(moment) for cell, moment in self.moments(path).items()}

    def _parse(self, parse: Callable[[Any, str], Any], value: Any, layout: str) -> Any:
        known = self._parsed.setdefault(layout, {})
        if value not in known:
            known[value] = parse(value, layout)
        return known[value]

    def with_values(self, path: str, values: Mapping[CellId, Any]) -> "Table":
        """The table with other values, or ABSENT, in some cells of a field."""
        rows, steps = dict(self.rows), paths.split(path)
        is_column = self.shape.is_cell(path)
        for cell, value in values.items():
            indexes = iter(cell[1:] if type(cell) is tuple else ())
            address = tuple(
                next(indexes) if step in (Marker.ITEM, Marker.ANY_KEY) else step for step in steps
            )
            if is_column and value is ABSENT:
                value = ""
            number = row_of(cell)
            rows[number] = EditedRow.of(rows[number]).changed([(address, value)]).row
        return self.like(rows)

    def with_numbers(self, path: str, numbers: Mapping[CellId, float]) -> "Table":
        """The table with other numbers in some cells, written as the field writes them."""
        field, old = self.shape.fields[path], self.filled(path)
        model = next(iter(old.values()), field.maximum)
        values: dict[CellId, Any] = {}
        for cell, number in numbers.items():
            like = old.get(cell, model)
            if isinstance(like, str):
                values[cell] = write_number(number, field.layout or ".", like)
            elif type(like) is int and number == int(number):
                values[cell] = int(number)
            else:
                values[cell] = number
        return self.with_values(path, values)


def _as_float(text: str, layout: str) -> float | None:
    number = parse_number(text, layout)
    return None if number is None else float(number)


def _inside(holders: Mapping[CellId, Any], step: Marker) -> dict[CellId, Any]:
    """The items of arrays, the entries of maps, or the JSON within strings."""
    found = {}
    for cell, holder in holders.items():
        outer = cell if type(cell) is tuple else (cell,)
        if step is Marker.ITEM and type(holder) is list:
            for index, item in enumerate(holder):
                found[*outer, index] = item
        elif step is Marker.ANY_KEY and type(holder) is dict:
            for key, item in holder.items():
                found[*outer, key] = item
        elif step is Marker.INSIDE and type(holder) is str and (inner := parse_inside(holder)):
            found[cell] = inner
    return found
