"""Whether some rows are of another sort than the rest, as merges are among commits.

A rule that counts both sorts alike may have been written with only one of them in mind.
"""

from collections.abc import Collection
from itertools import islice

from fixturesmith._core import paths
from fixturesmith._traits.table import Table, per_table, row_of

_MAX_FIELDS = 100
_MIN_ROWS = 3
# The shares of rows that are taken for all, and for a part that is still unlike all.
_NEARLY_ALL, _AT_MOST = 0.95, 0.4


def marks_of_another_sort(table: Table, numbers: Collection[int], path: str) -> int:
    """How many fields, beside the one that picked them, only these rows have or only they lack."""
    some = set(numbers)
    rest = table.rows.keys() - some
    if min(len(some), len(rest)) < _MIN_ROWS:
        return 0
    marks = 0
    for other in islice(table.shape.fields, _MAX_FIELDS):
        if paths.is_under(other, path) or paths.is_under(path, other):
            continue
        having = _rows_with_something(table, other)
        low, high = sorted(len(having & part) / len(part) for part in (some, rest))
        marks += (high >= _NEARLY_ALL and low <= _AT_MOST) or (low == 0 and high >= 1 - _AT_MOST)
    return marks


@per_table
def _rows_with_something(table: Table, path: str) -> set[int]:
    """The rows in which a field is neither missing nor 0, or an array has several items."""
    numbers, found = table.numbers(path), set()
    for cell, value in table.values(path).items():
        if type(value) is list:
            is_something = len(value) > 1
        else:
            is_something = numbers.get(cell, value) not in (None, "", 0)
        if is_something:
            found.add(row_of(cell))
    return found
