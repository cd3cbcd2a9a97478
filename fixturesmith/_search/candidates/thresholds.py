"""Finding, by bisection, the value of a field at which the right rule changes its answer.

A rule such as `end - start > 5000` or `price / 100 > 20` names no value of any one field, and a
wrong rule often differs from it only there.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Any

from fixturesmith._generate.drafts import Address, Draft
from fixturesmith._generate.times import DAY, SECOND, moment_of, time_like
from fixturesmith._generate.values import number_like, range_of, step_of
from fixturesmith._search.candidates.editor import Editor
from fixturesmith._search.candidates.turns import Ledgers
from fixturesmith._search.rules.comparer import Comparison
from fixturesmith._shape.fields import Field

Compare = Callable[[Sequence[Draft]], Comparison]
# A field's values, numbered: the lowest, a row's own and the highest, and the value of any number.
_Scale = tuple[list[int], Callable[[int], Any]]

_MOST_TEMPLATES = 6
_MOST_OTHER_ROWS = 12
_TIME_STEP = SECOND / 1000
_FARTHEST_TIME = 400 * DAY


def threshold_rows(editor: Editor, compare: Compare, *, after_twin: bool = False) -> Ledgers:
    """Rows on a threshold. `after_twin` puts the unchanged row first, for gaps and totals."""
    focus, stock = editor.focus, editor.stock
    fields = [f for f in focus.scalars if not f.values and not stock.is_fixed(f.path)]
    # A ratio of whole numbers meets its threshold exactly only in some rows.
    rows = [*focus.templates[:_MOST_TEMPLATES], *focus.distinct[:_MOST_OTHER_ROWS]]
    for template in dict.fromkeys(rows):
        before = [template] if after_twin else []
        for field in fields:
            for address, like in stock.find(template.row, field.path)[:1]:
                if scale := _scale(field, like):
                    yield from _Bisection(before, template, address, scale, compare).ledgers()


def _scale(field: Field, like: Any) -> _Scale | None:
    if moment := moment_of(field, like):
        farthest = _FARTHEST_TIME // _TIME_STEP
        return [-farthest, 0, farthest], lambda n: time_like(field, moment + n * _TIME_STEP, like)
    size, ends = field.magnitude(like), range_of(field)
    if field.is_time or size is None or ends is None or not ends[0] <= size <= ends[1]:
        return None
    step = step_of(field, like)
    own = round(Decimal(str(size)) / step)
    landmarks = [math.ceil(ends[0] / step), own, math.floor(ends[1] / step)]
    return landmarks, lambda n: number_like(field, n * step, like)


class _Bisection:
    def __init__(
        self, before: list[Draft], row: Draft, address: Address, scale: _Scale, compare: Compare
    ) -> None:
        self._before, self._row, self._address = before, row, address
        self._landmarks, self._value_at = scale
        self._compare = compare
        # By value, since a coarse layout writes many numbers alike.
        self._tried: dict[Any, Comparison] = {}

    def ledgers(self) -> Ledgers:
        """The ledgers on each side of every threshold that is found."""
        for low, high in pairwise(self._landmarks):
            # The answer may be steady on either side only, as that of a sum of large values is.
            sides = dict.fromkeys([*self._edge(low, high), *self._edge(high, low)])
            yield from map(self._ledger, sides)

    def _edge(self, start: int, end: int) -> Iterator[int]:
        """The last number that gives the answer of `start`, and the first that does not."""
        answer = self._at(start).a
        if answer.agrees_with(self._at(end).a):
            return
        while abs(end - start) > 1:
            middle = (start + end) // 2
            if answer.agrees_with(self._at(middle).a):
                start = middle
            else:
                end = middle
        yield from (start, end)

    def _at(self, number: int) -> Comparison:
        value = self._value_at(number)
        if value not in self._tried:
            self._tried[value] = self._compare(self._ledger(number))
        return self._tried[value]

    def _ledger(self, number: int) -> list[Draft]:
        return [*self._before, self._row.changed([(self._address, self._value_at(number))])]
