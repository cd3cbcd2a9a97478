"""Rows split into one column for each field of a shape."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from fixturesmith._core import paths
from fixturesmith._core.rows import Row, Scalar, parse_inside
from fixturesmith._fields.field import Field
from fixturesmith._invariants.invariant import Condition
from fixturesmith._shape.allow import parse_allow
from fixturesmith._shape.model import Shape


class Sign(NamedTuple):
    """Something that a row can show: a field that is not null, or one value of a field."""

    path: str
    values: tuple[Scalar, ...] = ()

    def __str__(self) -> str:
        return str(Condition(self.path, values=self.values))


class Column:
    """One field's values, each with the number of its row."""

    def __init__(self, field: Field, *, decides: bool = False) -> None:
        self.field = field
        # Whether what a row breaks can depend on this field's value, and not only on its type.
        self.decides = decides
        self.rows: list[int] = []
        self.values: list[Any] = []
        # The columns one step inside: by key, and of items, map entries and JSON in a string.
        self.keys: dict[str, Column] = {}
        self.inner: dict[paths.Marker, Column] = {}

    def add(self, value: Any, row: int) -> object:
        """Take in a value and what it holds. Return its outline."""
        self.rows.append(row)
        self.values.append(value)
        kind = type(value)
        if self.inner and (held := self._add_inside(value, row)) is not None:
            return kind, held
        if kind is dict:
            keys = self.keys
            return tuple([(k, k in keys and keys[k].add(item, row)) for k, item in value.items()])
        return (kind, value) if self.decides and kind is not list else kind

    def _add_inside(self, value: Any, row: int) -> object:
        if type(value) is list and (column := self.inner.get(paths.Marker.ITEM)):
            return frozenset([column.add(item, row) for item in value])
        if type(value) is dict and (column := self.inner.get(paths.Marker.ANY_KEY)):
            return frozenset([column.add(item, row) for item in value.values()])
        if type(value) is str and (column := self.inner.get(paths.Marker.INSIDE)):
            inside = parse_inside(value)
            return None if inside is None else (column.add(inside, row), self.decides and value)
        return None

    def pairs(self) -> Iterator[tuple[int, Any]]:
        return zip(self.rows, self.values, strict=True)

    def signs(self) -> dict[Sign, list[int]]:
        """The rows that show each of this field's signs."""
        field = self.field
        found = {Sign(field.path): self.rows}
        if None in self.values:
            found[Sign(field.path)] = [row for row, value in self.pairs() if value is not None]
            found[Sign(field.path, (None,))] = [row for row, value in self.pairs() if value is None]
        if field.values and not field.masked:
            rows_with: dict[Scalar, list[int]] = defaultdict(list)
            for row, value in self.pairs():
                if type(value) not in (dict, list):
                    rows_with[value].append(row)
            found |= {Sign(field.path, (value,)): rows_with[value] for value, _ in field.values}
        return {sign: rows for sign, rows in found.items() if rows}


class Columns:
    """The columns of a shape's fields, nested as the fields are."""

    def __init__(self, shape: Shape, only: Iterable[str] | None = None) -> None:
        """With `only`, there are columns just for those fields and the ones that hold them."""
        self._shape = shape
        wanted = set(shape.fields if only is None else only)
        for path in only or ():
            wanted.update(paths.ancestors(path))
        allowed: set[str] = set()
        for each in parse_allow(shape):
            allowed.update(side.path for side in (each.when, each.subject) if side and side.values)
        self.by_path = {
            path: Column(field, decides=field.tag or path in allowed)
            for path, field in shape.fields.items()
            if path in wanted
        }
        self._root = Column(Field(paths.ROOT, shape.rows))
        for path, column in self.by_path.items():
            holder = self.by_path.get(paths.parent(path), self._root)
            step = paths.split(path)[-1]
            if isinstance(step, str):
                holder.keys[step] = column
            else:
                holder.inner[step] = column

    def add(self, row: Row, number: int) -> object:
        """Take in a row, and return its outline. Rows with one outline break the same things."""
        return self._root.add(self._shape.without_blanks(row), number)

    def add_all(self, rows: Sequence[Row], first: int) -> None:
        """Take in rows, numbered from `first`. With few columns, this is quicker than `add`."""
        rows = list(map(self._shape.without_blanks, rows))
        for key, column in self._root.keys.items():
            for number, row in enumerate(rows, first):
                if key in row:
                    column.add(row[key], number)

    def clear(self) -> None:
        for column in (self._root, *self.by_path.values()):
            column.rows, column.values = [], []

    def signs(self) -> dict[Sign, list[int]]:
        found: dict[Sign, list[int]] = {}
        for column in self.by_path.values():
            found |= column.signs()
        return found
