"""`fixturesmith.Shape` and `load_shape`: the part of a shape that users can rely on.

Every step works on `model.Shape`, which is free to change. It is wrapped on its way out of a public
function, and unwrapped with `model_of` on its way in.
"""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, final

from fixturesmith._core.rows import Row
from fixturesmith._core.words import counted
from fixturesmith._edit.constraints import as_mapping
from fixturesmith._edit.requested import requested_ledger, requested_row
from fixturesmith._shape import model
from fixturesmith._shape.file import read_shape

if TYPE_CHECKING:
    from pandas import DataFrame


@final
class Shape:
    """All that was learned from a ledger. Get one from `infer` or `load_shape`."""

    __module__ = "fixturesmith"
    __slots__ = ("_model",)
    _model: model.Shape

    def __init__(self) -> None:
        raise TypeError("A Shape comes from fixturesmith.infer or fixturesmith.load_shape.")

    @property
    def name(self) -> str:
        """The ledger's name, which selects its table in the settings."""
        return self._model.name

    @property
    def rows(self) -> int:
        """How many rows the ledger had."""
        return self._model.rows

    def row(self, values: Mapping[str, Any] | None = None, /, **named: Any) -> Row:
        """A whole real row with these values. Paths go in the mapping.

        What follows from them, such as a total, is derived.
        """
        if values is None:
            values = {}
        return requested_row(self._model, {**as_mapping(values), **named})

    def ledger(self, *rows: Mapping[str, Any]) -> list[Row]:
        """One whole row for each mapping, with keys distinct, times in order and relations kept."""
        return requested_ledger(self._model, rows)

    def field_table(self) -> "DataFrame":
        """One row for each field: its counts, types, format, range and values."""
        from fixturesmith._shape.frames import field_table

        return field_table(self._model)

    def cooccurrence(self) -> "DataFrame":
        """For each two fields, how many rows have both."""
        from fixturesmith._shape.frames import cooccurrence

        return cooccurrence(self._model)

    def __repr__(self) -> str:
        shape = self._model
        counts = {"row": shape.rows, "field": len(shape.fields), "variant": len(shape.variants)}
        size = ", ".join(counted(count, noun) for noun, count in counts.items())
        return f"<Shape of {shape.name}: {size}>"

    def _repr_html_(self) -> str:
        from fixturesmith._report.page import notebook_html

        return notebook_html(self._model)


def load_shape(path: str | PathLike[str]) -> Shape:
    """Open a shape file, with the `allow` setting of the project that holds it."""
    return public_shape(read_shape(Path(path)))


def public_shape(shape: model.Shape) -> Shape:
    public = object.__new__(Shape)
    public._model = shape
    return public


def model_of(shape: Shape) -> model.Shape:
    return shape._model
