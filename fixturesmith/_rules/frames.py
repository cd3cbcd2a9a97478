"""Rows as a DataFrame, and a DataFrame as rows."""

import json
import sys
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any

from fixturesmith._core import paths
from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._shape.model import Shape

if TYPE_CHECKING:
    import pandas

_MAX_EXACT_FLOAT = 2**53


def is_frame(value: object) -> bool:
    pandas = sys.modules.get("pandas")  # whoever made a frame has imported it
    return isinstance(value, getattr(pandas, "DataFrame", ()))


def rows_of_frame(frame: Any) -> Iterator[Row]:
    """A frame can't tell null from absent, so its missing values are read as absent."""
    if any(name is not None for name in frame.index.names):
        frame = frame.reset_index(drop=frame.index.names[0] in frame.columns)
    if not frame.columns.is_unique:
        raise Error("bad-row", "two columns of the DataFrame have one name. Rename one of them.")
    for row, gaps in zip(frame.to_dict("records"), frame.isna().to_numpy(), strict=True):
        yield {key: value for (key, value), gap in zip(row.items(), gaps, strict=True) if not gap}


def to_frame(shape: Shape | None, rows: Sequence[Row]) -> "pandas.DataFrame":
    """A frame with all of the ledger's columns, also those that these rows lack.

    pandas parses nothing here: each cell is the row's own value.
    """
    import pandas

    columns = columns_of(shape, rows)
    frame = pandas.DataFrame(rows, columns=columns)
    for name in object_columns(shape, rows):
        frame[name] = pandas.Series([row.get(name) for row in rows], dtype=object)
    return frame


def columns_of(shape: Shape | None, rows: Sequence[Row]) -> list[str]:
    """The ledger's top-level keys, and then any others that the rows have."""
    known: list[str] = []
    if shape:
        if shape.is_tabular:
            known += shape.examples[0]  # a column that is blank throughout may be no field
        first_steps = (paths.split(path)[0] for path in shape.fields)
        known += [step for step in first_steps if isinstance(step, str)]
    return list(dict.fromkeys(chain(known, *rows)))


def object_columns(shape: Shape | None, rows: Sequence[Row]) -> list[str]:
    """The columns whose cells pandas would change, or would fill otherwise in another version."""
    cells: dict[str, list[object]] = {name: [] for name in columns_of(shape, rows)}
    for row in rows:
        for name, value in row.items():
            if value is not None:
                cells[name].append(value)

    def needs_objects(name: str, values: list[object]) -> bool:
        types, has_gaps = set(map(type, values)), len(values) < len(rows)
        if not values:
            # A column of text stays one when these rows lack it, so that `.str` works.
            field = shape.fields.get(paths.child(paths.ROOT, name)) if shape and rows else None
            return field is not None and "string" in field.types
        if str in types:
            return has_gaps  # pandas 2 leaves a null among texts None, and pandas 3 makes it NaN
        is_inexact = any(type(value) is int and abs(value) > _MAX_EXACT_FLOAT for value in values)
        return is_inexact and (has_gaps or float in types)

    return [name for name, values in cells.items() if needs_objects(name, values)]


def ledger_rows_of_frame(shape: Shape, frame: Any) -> list[Row]:
    """The rows of a frame that a test built, as the ledger would have written them."""
    rows = json.loads(json.dumps(list(rows_of_frame(frame)), default=_as_text))
    if shape.is_tabular:
        blank = dict.fromkeys(map(str, frame.columns), "")
        return [blank | {name: str(cell) for name, cell in row.items()} for row in rows]
    return [_nested(row) for row in rows]


def _as_text(cell: Any) -> Any:
    if hasattr(cell, "isoformat"):
        return cell.isoformat()
    return cell.tolist() if hasattr(cell, "tolist") else str(cell)


def _nested(flat: Row) -> Row:
    """Undo `json_normalize`."""
    row: Row = {}
    for name, cell in flat.items():
        *outer, last = name.split(".")
        inner = row
        for key in outer:
            inner = inner.setdefault(key, {})
        inner[last] = cell
    return row


def frame_like(model: Any, shape: Shape, rows: Sequence[Row]) -> "pandas.DataFrame":
    """A frame with at least the columns of `model`, and with their types."""
    import pandas

    if shape.is_tabular and not model.isin([""]).any(axis=None):
        rows = [shape.without_blanks(row) for row in rows]
    is_flat = not shape.is_tabular and any("." in str(name) for name in model.columns)
    frame = pandas.json_normalize(list(rows)) if is_flat else to_frame(None, rows)
    for name, dtype in model.dtypes.items():
        if name not in frame:
            nullable = float if dtype.kind in "iub" else dtype
            frame[name] = pandas.Series(index=frame.index, dtype=nullable)
        elif dtype.kind == "M":
            times = pandas.to_datetime(frame[name], format="mixed", utc=True)
            frame[name] = times.dt.tz_convert(getattr(dtype, "tz", None))
        elif dtype.kind in "iuf" and model[name].notna().any():
            frame[name] = pandas.to_numeric(frame[name])
    index = [name for name in model.index.names if name in frame and name not in model]
    return frame.set_index(index) if index else frame
