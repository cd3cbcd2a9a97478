"""The Shape: all that was learned from a ledger."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.rows import Row
from fixturesmith._fields.field import Field, Variant
from fixturesmith._invariants.invariant import Invariant
from fixturesmith._ledger.formats import format_named
from fixturesmith._ledger.records import Skip
from fixturesmith._shape.traits import StoredTrait


@dataclass(frozen=True, eq=False, repr=False)
class Shape:
    """All that was learned from a ledger. Users see it only through `fixturesmith.Shape`."""

    # The ledger's NAME, which selects its table in the settings.
    name: str
    # The name of its format.
    kind: str
    rows: int
    # By path: top-level fields in the order in which rows write them, each before its children.
    fields: Mapping[str, Field]
    invariants: tuple[Invariant, ...]
    # Most common first.
    variants: tuple[Variant, ...]
    # Whole real rows in ledger order. They show every field, type and tag value.
    examples: tuple[Row, ...]
    # The field that says when a row happened.
    clock: str | None = None
    skipped: tuple[Skip, ...] = ()
    # One sentence for each thing that was capped, estimated or ambiguous.
    notes: tuple[str, ...] = ()
    # What can trip a count, the likeliest first.
    traits: tuple[StoredTrait, ...] = ()
    # The settings that read its fixture, unless they are the plain ones.
    reading: Mapping[str, str | int] = field(default_factory=dict)
    # The `allow` setting. It comes from pyproject.toml and is not stored in the shape file.
    allow: tuple[str, ...] = ()

    @cached_property
    def is_tabular(self) -> bool:
        """Whether every row has every column as a string, and a blank one means absent."""
        return format_named(self.kind).is_tabular

    @cached_property
    def maps(self) -> frozenset[str]:
        """The paths of the objects whose keys are data."""
        entries = [path for path in self.fields if paths.split(path)[-1] is paths.Marker.ANY_KEY]
        return frozenset(map(paths.parent, entries))

    def is_cell(self, path: str) -> bool:
        """Whether a field is a column of a CSV ledger, and so always a string, empty if absent."""
        return self.is_tabular and not paths.parent(path)

    def without_blanks(self, row: Row) -> Row:
        """The row without the cells that, in a CSV ledger, mean "not there"."""
        if not self.is_tabular:
            return row
        return {k: cell for k, cell in row.items() if not isinstance(cell, str) or cell.strip()}

    def walk(self, row: Row) -> Iterator[tuple[str, Any]]:
        """Every (path, value) pair that a row has, parents first."""
        return paths.walk(self.without_blanks(row), self.maps)

    def variant_of(self, row: Row) -> frozenset[tuple[str, bool]]:
        """A row's (path, is null) pairs."""
        return frozenset((path, value is None) for path, value in self.walk(row))


def field_path(shape: Shape, path: str) -> str:
    """The field that a path falls in: `labels.*` for `labels.red`, if `labels` is a map."""
    found = paths.ROOT
    for step in paths.split(path):
        is_entry = found in shape.maps and isinstance(step, str)
        found = paths.child(found, paths.Marker.ANY_KEY if is_entry else step)
    return found
