"""Entries: a row, or one item of an array or map in it, as a flat table of values by path."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.paths import Address, Marker
from fixturesmith._core.rows import Row, parse_inside
from fixturesmith._fields.field import Field

# Numbers are exact, so that 0.1 + 0.2 is 0.3. A time is its seconds since 1970.
Number = int | Decimal


def size_of(number: Number) -> Number:
    """`abs`, with a type that stays a Number."""
    return -number if number < 0 else number


class Entry:
    """The scalars of one row or item. An item also sees those of the row around it."""

    __slots__ = ("_numbers", "address", "fields", "items", "outer", "row", "scope", "values")

    def __init__(
        self,
        fields: Mapping[str, Field],
        row: int,
        scope: str = paths.ROOT,
        address: Address = (),
        outer: "Entry | None" = None,
    ) -> None:
        self.fields = fields
        # The number of its row, from 0.
        self.row = row
        self.scope = scope
        self.address = address
        self.outer = outer
        # Null and blank text are both None here.
        self.values: dict[str, Any] = {}
        # All the items of the row, by scope. The row and its items share this.
        self.items: dict[str, list[Entry]] = outer.items if outer else {}
        self._numbers: dict[str, Number | None] = {}

    @property
    def root(self) -> "Entry":
        return self.outer.root if self.outer else self

    def at(self, scope: str) -> list["Entry"]:
        """The row's entries in a scope."""
        return self.items.get(scope, []) if scope else [self.root]

    def holder_of(self, path: str) -> "Entry | None":
        """This entry or the one around it that has the field, null or not."""
        if path in self.values:
            return self
        return self.outer.holder_of(path) if self.outer else None

    def last_with(self, path: str) -> "Entry | None":
        """As `holder_of`; but for a field of items, the row's last item that has it."""
        items = reversed(self.items.get(paths.scope(path), []))
        return self.holder_of(path) or next((each for each in items if path in each.values), None)

    def value(self, path: str) -> Any:
        if path in self.values or self.outer is None:
            return self.values.get(path)
        return self.outer.value(path)

    def number(self, path: str) -> Number | None:
        if path in self._numbers:
            return self._numbers[path]
        if path not in self.values:
            return self.outer.number(path) if self.outer else None
        number = self._numbers[path] = self.fields[path].exact_number(self.values[path])
        return number

    def set(self, path: str, value: Any) -> None:
        self.values[path] = value
        self._numbers.pop(path, None)

    def address_of(self, path: str) -> Address:
        return (*self.address, *paths.split(path)[len(self.address) :])


class _Step:
    """A field that an EntryReader reads or passes through."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.keys: dict[str, _Step] = {}
        self.markers: dict[Marker, _Step] = {}

    def child(self, step: paths.Step) -> "_Step":
        new = _Step(paths.child(self.path, step))
        if isinstance(step, str):
            return self.keys.setdefault(step, new)
        return self.markers.setdefault(step, new)


class EntryReader:
    """Makes entries of rows, looking only at the `wanted` paths."""

    def __init__(self, fields: Mapping[str, Field], wanted: Iterable[str]) -> None:
        self._fields = fields
        self._root = _Step(paths.ROOT)
        for path in wanted:
            step = self._root
            for each in paths.split(path):
                step = step.child(each)

    def read(self, row: Row, number: int) -> Entry:
        entry = Entry(self._fields, number)
        self._read(row, self._root, entry, ())
        return entry

    def _read(self, value: Any, step: _Step, entry: Entry, address: Address) -> None:
        if isinstance(value, dict):
            if each_key := step.markers.get(Marker.ANY_KEY):
                self._read_items(value.items(), each_key, entry, address)
            for key, inner in value.items():
                if key in step.keys:
                    self._read(inner, step.keys[key], entry, (*address, key))
        elif isinstance(value, list):
            if each_item := step.markers.get(Marker.ITEM):
                self._read_items(enumerate(value), each_item, entry, address)
        elif isinstance(value, str):
            entry.values[step.path] = value if value.strip() else None
            if Marker.INSIDE in step.markers and (inside := parse_inside(value)) is not None:
                self._read(inside, step.markers[Marker.INSIDE], entry, (*address, Marker.INSIDE))
        else:
            entry.values[step.path] = value if value == value else None  # NaN equals nothing

    def _read_items(
        self, items: Iterable[tuple[Any, Any]], step: _Step, outer: Entry, address: Address
    ) -> None:
        in_scope = outer.items.setdefault(step.path, [])
        for key, value in items:
            entry = Entry(self._fields, outer.row, step.path, (*address, key), outer)
            in_scope.append(entry)
            self._read(value, step, entry, entry.address)
