"""A few rows, cut to the fields that matter."""

from collections.abc import Sequence

from fixturesmith._core import paths
from fixturesmith._core.rows import Row, to_json
from fixturesmith._core.words import counted, cut
from fixturesmith._invariants.invariant import show_value
from fixturesmith._report.terminal import table

_WIDTH = 100
_MAX_VALUE = 44


def row_lines(rows: Sequence[Row], fields: Sequence[str], labels: Sequence[str] = ()) -> list[str]:
    """Rows cut to some of their fields, aligned, each after its label if there are labels."""
    cells = []
    for row in rows:
        cells.append([_cell(row, path) for path in fields] or [cut(to_json(row), _WIDTH)])
    if labels:
        cells = [[label, *row] for label, row in zip(labels, cells, strict=True)]
    return table(cells)


def _cell(row: Row, path: str) -> str:
    values = paths.values_at(row, path)
    if not values:
        return f"no {path}"
    if isinstance(values[0], list):
        return f"{path}=[{counted(len(values[0]), 'item')}]"
    shown = (to_json(value) if isinstance(value, dict) else show_value(value) for value in values)
    return f"{path}={cut(','.join(shown), _MAX_VALUE)}"
