"""A shape as pandas DataFrames, for notebooks."""

import warnings
from typing import Any

import numpy as np
import pandas as pd

from fixturesmith._shape.model import Shape

_COLUMNS = ("present", "null", "empty", "format", "minimum", "maximum", "tag", "map", "masked")
_WHEN = ("first_row", "last_row", "first_day", "last_day")


def field_table(shape: Shape) -> pd.DataFrame:
    fields = shape.fields.values()
    columns: dict[str, list[Any]] = {"types": [tuple(field.types) for field in fields]}
    for name in (*_COLUMNS, *_WHEN):
        columns[name] = [getattr(field, name) for field in fields]
    columns["values"] = [dict(field.values) for field in fields]
    index = pd.Index(shape.fields, name="field")
    # As objects, the ends of a range keep their own types and long integers stay exact.
    ends = {name: pd.Series(columns[name], index, object) for name in ("minimum", "maximum")}
    return pd.DataFrame(columns | ends, index)


def cooccurrence(shape: Shape) -> pd.DataFrame:
    places = {path: place for place, path in enumerate(shape.fields)}
    has = np.zeros((len(shape.variants), len(places)))
    for row, variant in zip(has, shape.variants, strict=True):
        row[[places[path] for path, _ in shape.walk(shape.examples[variant.example])]] = 1
    rows = np.array([variant.rows or 1 for variant in shape.variants])
    if rows.sum() < shape.rows:
        warnings.warn(
            f"{shape.name} has more variants than its shape keeps, so these counts rest on "
            f"{rows.sum():,} of its {shape.rows:,} rows.",
            stacklevel=3,
        )
    index = pd.Index(places, name="field")
    return pd.DataFrame(((has.T * rows) @ has).astype("int64"), index, index.copy())
