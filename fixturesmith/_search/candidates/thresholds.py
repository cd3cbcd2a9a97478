"""Finding, by bisection, the value of a field at which the right rule changes its answer.

A rule such as `end - start > 5000` or `price / 100 > 20` names no value of any one field, and a
wrong rule often differs from it only there.
"""

import dataclasses
import math
from collections.abc import Callable, Generator
from decimal import Decimal
from itertools import pairwise, product
from typing import Any

from fixturesmith._core.paths import Address
from fixturesmith._edit.edited_row import EditedRow
from fixturesmith._edit.times import DAY, SECOND, time_like
from fixturesmith._edit.values import number_like, range_of, step_of
from fixturesmith._fields.field import Field
from fixturesmith._rules.caller import Answer
from fixturesmith._search.candidates.editor import Editor
from fixturesmith._search.candidates.turns import Ledgers

# A field's values, numbered: the lowest, a row's own and the highest, and the value of any number.
_Scale = tuple[list[int], Callable[[int], Any]]

_MAX_TEMPLATES = 6
_MAX_OTHER_ROWS = 12
_TIME_STEP = SECOND / 1000
_MAX_TIME_SHIFT = 400 * DAY


def threshold_rows(
    editor: Editor, last_answer: Callable[[], Answer], *, after_twin: bool = False
) -> Ledgers:
    """Single rows. `after_twin` puts the unchanged row first, for gaps and totals."""
    focus, index = editor.focus, editor.index
    fields = [f for f in focus.scalars if not f.values and not index.is_fixed(f.path)]
    # A ratio of whole numbers meets its threshold exactly only in some rows.
    rows = [*focus.templates[:_MAX_TEMPLATES], *focus.distinct[:_MAX_OTHER_ROWS]]
    for row, field in product(dict.fromkeys(rows), fields):
        found = index.find(row.row, field.path)
        if not found or (scale := _scale(field, found[0][1])) is None:
            continue
        landmarks, value_at = scale
        bisection = _Bisection([row] if after_twin else [], row, found[0][0], value_at, last_answer)
        for low, high in pairwise(landmarks):
            # The answer may be steady on either side only, as that of a sum of large values is.
            yield from bisection.between(low, high)
            yield from bisection.between(high, low)


def _scale(field: Field, like: Any) -> _Scale | None:
    if moment := field.moment(like):
        farthest = _MAX_TIME_SHIFT // _TIME_STEP
        return [-farthest, 0, farthest], lambda n: time_like(field, moment + n * _TIME_STEP, like)
    size, ends = field.magnitude(like), range_of(field)
    if field.is_time or size is None or ends is None or not ends[0] <= size <= ends[1]:
        return None
    step = step_of(field, like)
    own = round(Decimal(str(size)) / step)
    landmarks = [math.ceil(ends[0] / step), own, math.floor(ends[1] / step)]
    return landmarks, lambda n: number_like(field, n * step, like)


@dataclasses.dataclass
class _Bisection:
    """Its generators yield the ledgers to try, and read the right rule's answer after each."""

    before: list[EditedRow]
    row: EditedRow
    address: Address
    value_at: Callable[[int], Any]
    last_answer: Callable[[], Answer]
    # By value, since a coarse layout writes many numbers alike.
    answers: dict[Any, Answer] = dataclasses.field(default_factory=dict)

    def between(self, start: int, end: int) -> Ledgers:
        """Close in on the last number that gives the answer of `start`."""
        first = yield from self._answer(start)
        if first.agrees_with((yield from self._answer(end))):
            return
        while abs(end - start) > 1:
            middle = (start + end) // 2
            if first.agrees_with((yield from self._answer(middle))):
                start = middle
            else:
                end = middle

    def _answer(self, number: int) -> Generator[list[EditedRow], None, Answer]:
        value = self.value_at(number)
        if value not in self.answers:
            yield [*self.before, self.row.changed([(self.address, value)])]
            self.answers[value] = self.last_answer()
        return self.answers[value]
