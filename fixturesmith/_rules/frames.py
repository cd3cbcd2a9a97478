"""A ledger as a DataFrame. pandas parses nothing here: each cell is the row's own value."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from fixturesmith._core import paths
from fixturesmith._core.rows import Row
from fixturesmith._shape.model import Shape

if TYPE_CHECKING:
    import pandas

_LARGEST_EXACT_FLOAT = 2**53


def to_frame(shape: Shape | None, rows: Sequence[Row]) -> "pandas.DataFrame":
    """A frame with all of the ledger's columns, also those that these rows lack."""
    import pandas

    columns = columns_of(shape, rows)
    frame = pandas.DataFrame(rows, columns=columns)
    for name in object_columns(shape, rows):
        frame[name] = pandas.Series([row.get(name) for row in rows], dtype=object)
    return frame


def columns_of(shape: Shape | None, rows: Sequence[Row]) -> list[str]:
    first_steps = (paths.split(path)[0] for path in (shape.fields if shape else ()))
    known = [step for step in first_steps if isinstance(step, str)]
    # A column that is blank throughout a CSV ledger may be no field.
    example = shape.examples[0] if shape and shape.kind == "csv" else {}
    return list(dict.fromkeys([*example, *known, *(key for row in rows for key in row)]))


def object_columns(shape: Shape | None, rows: Sequence[Row]) -> list[str]:
    """The columns that pandas would spoil by making them floats."""
    cells: dict[str, list[object]] = {name: [] for name in columns_of(shape, rows)}
    for row in rows:
        for name, value in row.items():
            if value is not None:
                cells[name].append(value)

    def is_spoilt(name: str, values: list[object]) -> bool:
        if values:
            is_mixed = len(values) < len(rows) or any(type(value) is float for value in values)
            return is_mixed and any(
                type(value) is int and abs(value) > _LARGEST_EXACT_FLOAT for value in values
            )
        # A column of text stays one when these rows lack it, so that `.str` works.
        field = shape.fields.get(paths.child(paths.ROOT, name)) if shape and rows else None
        return field is not None and "string" in field.types

    return [name for name, values in cells.items() if is_spoilt(name, values)]
