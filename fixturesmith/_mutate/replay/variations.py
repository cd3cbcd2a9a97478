"""Rows that are like the test's own but for one value.

The ledger's rows are of no use to a call that refuses them all: it may want a rate for each day, a
purchase before each sale, or an attribute that the ledger lacks. The test's rows have all that.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.numbers import parse_number
from fixturesmith._core.rows import Row
from fixturesmith._edit.constraints import ABSENT
from fixturesmith._edit.edited_row import EditedRow, find
from fixturesmith._rules.hints import Hints
from fixturesmith._rules.objects import plain_name
from fixturesmith._search.candidates.turns import round_robin
from fixturesmith._shape.model import Shape

_MAX_OWN_ROWS = 6
_MAX_REAL_VALUES = 2


def variations(
    own: Sequence[Row], shape: Shape, change: str, hints: Hints
) -> Iterator[tuple[int, Row]]:
    """The last rows again, and then with another value in a field that the code names.

    Each comes with the index of the row that it is like.
    """
    distinct = [index for index, row in enumerate(own) if row not in own[index + 1 :]]
    latest = distinct[::-1][:_MAX_OWN_ROWS]
    yield from ((index, own[index]) for index in latest)
    in_change = {*map(plain_name, re.findall(r"\w+", change))}
    in_code = {*map(plain_name, (*hints.strings, *hints.words))}
    for names in (in_change, in_code - in_change):
        fields = [path for path in shape.fields if plain_name(paths.name(path)) in names]
        streams = []
        for index in latest:
            for path in fields:
                streams.append(zip(repeat(index), _with_other_values(own[index], path, shape)))
        # In turns, so that a small budget reaches every field.
        yield from round_robin(*streams)


def _with_other_values(row: Row, path: str, shape: Shape) -> Iterator[Row]:
    for address, value in find(row, path)[:1]:
        if isinstance(value, dict | list) or value == "":
            continue
        real = (each for each in paths.values_in(list(shape.examples), path) if each != value)
        others = [each for each in real if type(each) is type(value) and each != ""]
        others = [*dict.fromkeys(others)][:_MAX_REAL_VALUES]
        blank = "" if shape.is_tabular else ABSENT
        for other in (*_edge_values(value), blank, *others):
            if other != value:
                yield EditedRow.of(row).changed([(address, other)]).row


def _edge_values(value: Any) -> list[Any]:
    number = parse_number(value, ".") if isinstance(value, str) else value
    if number is None or isinstance(number, bool):
        return []
    return [type(value)(each) for each in (0, -number, 2 * number)]
