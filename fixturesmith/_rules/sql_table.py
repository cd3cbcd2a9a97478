"""The table `ledger`: its column types, and rows with their values written for those."""

from collections.abc import Sequence
from copy import copy
from typing import Any, Self

from fixturesmith._core import paths
from fixturesmith._core.numbers import parse_number
from fixturesmith._core.rows import Row
from fixturesmith._core.times import EPOCH_UNITS, parse_time
from fixturesmith._fields.field import Field
from fixturesmith._rules.sql_names import QueryNames
from fixturesmith._shape.model import Shape

_SCALAR_TYPES = {"string": "VARCHAR", "boolean": "BOOLEAN", "integer": "BIGINT", "number": "DOUBLE"}
# Stands for the type of a CSV column of numbers, until the rows are known.
_NUMBER = "number"
_MAX_BIGINT = 2**63 - 1
_MAX_DECIMAL_DIGITS = 38


class SqlTable:
    """Types come from the whole shape, so a column that a few rows lack is still there."""

    def __init__(self, shape: Shape, *, parses_times: bool) -> None:
        self._shape = shape
        self._parses_times = parses_times
        self._children: dict[str, list[Field]] = {}
        for field in shape.fields.values():
            self._children.setdefault(paths.parent(field.path), []).append(field)
        # A column that is blank throughout a CSV ledger is no field.
        blank = dict.fromkeys(shape.examples[0] if shape.is_tabular else (), "VARCHAR")
        self._columns: dict[str, Any] = blank | self._struct(paths.ROOT)

    def narrowed(self, names: QueryNames) -> Self:
        """The table with only the fields that a query can see."""
        table = copy(self)
        table._columns = names.narrowed(self._columns)
        return table

    def columns(self, rows: Sequence[Row]) -> dict[str, Any]:
        """The types, in the form that DuckDB's `from_json` takes."""
        columns = dict(self._columns)
        for name, kind in columns.items():
            if kind == _NUMBER:
                columns[name] = self._number_type(name, rows)
        return columns

    def _number_type(self, name: str, rows: Sequence[Row]) -> str:
        """Exact for these rows too, since a shape does not know the most decimals in a column."""
        field = self._shape.fields[paths.child(paths.ROOT, name)]
        cells = [row.get(name) for row in (*self._shape.examples, *rows)]
        digits = places = 0
        for cell in (*cells, field.minimum, field.maximum):
            number = parse_number(cell, field.layout or ".") if isinstance(cell, str) else None
            whole, _, fraction = f"{number or 0:f}".partition(".")
            digits, places = max(digits, len(whole)), max(places, len(fraction))
        if digits + places > _MAX_DECIMAL_DIGITS:
            return "DOUBLE"
        is_small_integer = not places and digits < len(str(_MAX_BIGINT))
        return "BIGINT" if is_small_integer else f"DECIMAL({_MAX_DECIMAL_DIGITS}, {places})"

    def rows(self, rows: Sequence[Row]) -> list[Row]:
        without_blanks = map(self._shape.without_blanks, rows)
        return [self._written(row, self._columns, paths.ROOT) for row in without_blanks]

    def _struct(self, path: str) -> dict[str, Any]:
        members = {}
        for field in self._children.get(path, ()):
            if isinstance(key := paths.split(field.path)[-1], str):
                members[key] = self._type(field)
        return members

    def _type(self, field: Field) -> Any:
        types = field.types.keys() - {"null"}
        if types == {"object"}:
            return self._object_type(field)
        if types == {"array"}:
            item = self._shape.fields.get(paths.child(field.path, paths.Marker.ITEM))
            return [self._type(item) if item else "JSON"]
        if types & {"object", "array"}:
            return "JSON"
        if types == {"string"} and not field.misfits:
            return self._text_type(field)
        if types == {"integer", "number"}:
            return "DOUBLE"
        if types == {"integer"} and _is_huge(field):
            return "HUGEINT"
        return _SCALAR_TYPES[types.pop()] if len(types) == 1 else "VARCHAR"

    def _object_type(self, field: Field) -> Any:
        entry = self._shape.fields.get(paths.child(field.path, paths.Marker.ANY_KEY))
        if entry is None:
            members = self._struct(field.path)
            # DuckDB's names ignore case, and are never empty.
            is_legal = len({key.lower() for key in members if key}) == len(members)
            return members if members and is_legal else "JSON"
        kind = self._type(entry)
        is_scalar = kind in _SCALAR_TYPES.values()
        return f"MAP(VARCHAR, {kind if is_scalar else 'JSON'})"

    def _text_type(self, field: Field) -> str:
        if field.format == "number" and field.layout and self._shape.is_cell(field.path):
            return _NUMBER
        moment = parse_time(field.minimum, field.layout) if field.is_time and field.layout else None
        if moment is None or not self._parses_times or field.layout in EPOCH_UNITS:
            return "VARCHAR"
        if field.format == "date":
            return "DATE"
        return "TIMESTAMPTZ" if moment.tzinfo else "TIMESTAMP"

    def _written(self, value: Any, kind: Any, path: str) -> Any:
        if isinstance(kind, dict) and isinstance(value, dict):
            known = (key for key in value if key in kind)
            return {k: self._written(value[k], kind[k], paths.child(path, k)) for k in known}
        if isinstance(kind, list) and isinstance(value, list):
            inside = paths.child(path, paths.Marker.ITEM)
            return [self._written(item, kind[0], inside) for item in value]
        field = self._shape.fields.get(path)
        if not isinstance(value, str) or kind == "VARCHAR" or not (field and field.layout):
            return value
        if not field.is_time:
            number = parse_number(value, field.layout)
            return value if number is None else f"{number:f}"
        moment = parse_time(value, field.layout)
        return moment.isoformat() if moment else value


def _is_huge(field: Field) -> bool:
    ends = (field.minimum, field.maximum)
    return any(isinstance(end, int) and abs(end) > _MAX_BIGINT for end in ends)
