"""A real row with a few changes, each of which can be taken back."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.paths import Address, Marker
from fixturesmith._core.rows import Row, dump_like, parse_inside
from fixturesmith._edit.constraints import ABSENT

# The value may be ABSENT.
Change = tuple[Address, Any]


@dataclass(frozen=True, eq=False)
class EditedRow:
    """`base` with its `changes`, as `row`. The two share structure, so neither may be changed."""

    base: Row
    row: Row
    # Where `base` stands in the ledger, if it is a row of the ledger.
    position: int | None = None
    changes: Mapping[Address, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, row: Row, position: int | None = None) -> "EditedRow":
        return cls(row, row, position)

    def changed(self, changes: Iterable[Change]) -> "EditedRow":
        new = dict(changes)
        if not new:
            return self
        row = dict(self.row)
        for address, value in new.items():
            _put(row, address, value)
        kept = {address: value for address, value in self.changes.items() if address not in new}
        return EditedRow(self.base, row, self.position, kept | new)

    def unchanged(self) -> "EditedRow":
        return EditedRow.of(self.base, self.position) if self.changes else self

    def undoing(self, address: Address) -> "EditedRow":
        if address not in self.changes:
            return self
        return self.unchanged().changed(each for each in self.changes.items() if each[0] != address)


def in_order(rows: Iterable[EditedRow]) -> list[EditedRow]:
    """In the order in which their real rows stand in the ledger."""
    return sorted(rows, key=lambda edited: edited.position or 0)


def _put(holder: Any, address: Address, value: Any) -> None:
    """Change `holder` in place, copying what lies between it and the address."""
    step, rest = address[0], address[1:]
    is_key = isinstance(holder, dict) and isinstance(step, str)
    is_index = isinstance(holder, list) and isinstance(step, int) and step < len(holder)
    is_there = is_index or (is_key and step in holder)
    if rest and is_there:
        holder[step] = _with(holder[step], rest, value)
    elif value is ABSENT and is_there:
        del holder[step]
    elif not rest and value is not ABSENT and (is_key or is_index):
        holder[step] = value


def _with(old: Any, address: Address, value: Any) -> Any:
    """A copy of `old` with a value at the address; `old` itself if it has no such place."""
    if address[0] is Marker.INSIDE:
        inside = parse_inside(old) if isinstance(old, str) else None
        if inside is None or (value is ABSENT and len(address) == 1):
            return old
        if address[1:]:
            value = _with(inside, address[1:], value)
        return dump_like(value, old)
    if not isinstance(old, dict | list):
        return old
    copy = old.copy()
    _put(copy, address, value)
    return copy


def value_at(row: Row, address: Address) -> Any:
    value: Any = row
    for step in address:
        value = parse_inside(value) if step is Marker.INSIDE else value[step]
    return value


def find(row: Row, path: str) -> list[Change]:
    """The address and value of each occurrence of a field in a row."""
    found: list[Change] = [((), row)]
    for step in paths.split(path):
        holders, found = found, []
        for address, holder in holders:
            for key, value in _step_into(holder, step):
                found.append(((*address, key), value))
    return found


def _step_into(value: Any, step: paths.Step) -> Iterable[tuple[Any, Any]]:
    if isinstance(step, str):
        return ((step, value[step]),) if isinstance(value, dict) and step in value else ()
    if step is Marker.ITEM:
        return enumerate(value) if isinstance(value, list) else ()
    if step is Marker.ANY_KEY:
        return value.items() if isinstance(value, dict) else ()
    inside = parse_inside(value) if isinstance(value, str) else None
    return () if inside is None else ((step, inside),)


def members(value: Any) -> Iterator[Any]:
    """The address steps that lead one level into a value, in the order of `paths.children`."""
    if isinstance(value, dict):
        yield from value
    elif isinstance(value, list):
        yield from range(len(value))
    else:
        yield Marker.INSIDE
