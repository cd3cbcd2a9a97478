"""The Shape: all that was learned from a ledger."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from fixturesmith._core import paths
from fixturesmith._core.rows import Row
from fixturesmith._core.words import counted
from fixturesmith._ledger.records import Skip
from fixturesmith._shape.fields import Field, Variant
from fixturesmith._shape.invariants import Invariant

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, eq=False, repr=False)
class Shape:
    """All that was learned from a ledger. Get one from `infer` or `load_shape`."""

    # The ledger's NAME, which selects its table in the settings.
    name: str
    # "jsonl" or "csv". In a CSV ledger every row has every column, and "" means absent.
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
    # The `allow` setting. It comes from pyproject.toml and is not stored in the shape file.
    allow: tuple[str, ...] = ()

    def __repr__(self) -> str:
        counts = {"row": self.rows, "field": len(self.fields), "variant": len(self.variants)}
        return (
            f"<Shape of {self.name}: {', '.join(counted(n, noun) for noun, n in counts.items())}>"
        )

    def row(self, values: Mapping[str, Any] | None = None, /, **named: Any) -> Row:
        """A whole real row with these values. Paths go in the mapping."""
        from fixturesmith._shape.builder import build_row

        return build_row(self, {**(values or {}), **named})

    def ledger(self, *rows: Mapping[str, Any]) -> list[Row]:
        """One whole row for each mapping, with unique keys distinct and times in order."""
        from fixturesmith._shape.builder import build_ledger

        return build_ledger(self, rows)

    def field_table(self) -> "DataFrame":
        """One row for each field: its counts, types, format, range and values."""
        from fixturesmith._shape.frames import field_table

        return field_table(self)

    def cooccurrence(self) -> "DataFrame":
        """For each two fields, how many rows have both."""
        from fixturesmith._shape.frames import cooccurrence

        return cooccurrence(self)

    def _repr_html_(self) -> str:
        from fixturesmith._report.page import notebook_html

        return notebook_html(self)

    @cached_property
    def maps(self) -> frozenset[str]:
        inside_maps = (
            path for path in self.fields if paths.split(path)[-1] is paths.Marker.ANY_KEY
        )
        return frozenset(map(paths.parent, inside_maps))

    def without_blanks(self, row: Row) -> Row:
        """The row without the cells that, in a CSV ledger, mean "not there"."""
        if self.kind != "csv":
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
    field = paths.ROOT
    for step in paths.split(path):
        is_entry = field in shape.maps and isinstance(step, str)
        field = paths.child(field, paths.Marker.ANY_KEY if is_entry else step)
    return field
