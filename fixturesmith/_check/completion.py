"""The fields that make a thin row whole, with values from the nearest real example."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from fixturesmith._check.faults import faults_of
from fixturesmith._check.recognise import FakeRow
from fixturesmith._core import paths
from fixturesmith._core.rows import Row, fresh
from fixturesmith._edit.builder import best_examples
from fixturesmith._edit.constraints import PRESENT
from fixturesmith._judge.rows import Violation
from fixturesmith._ledger.positions import Route, is_unknown
from fixturesmith._shape.model import Shape

_EXAMPLES_TRIED = 12


class Addition(NamedTuple):
    # To the object that gets the key.
    route: Route
    key: str
    value: Any
    violation: Violation


def completion(fake: FakeRow) -> list[Addition]:
    """What to add. The nearest example that leaves the row sound gives the values."""
    shape = fake.shape
    constraints = {}
    for path, value in shape.walk(fake.candidate.row):
        if path in shape.fields and not paths.scope(path):
            is_scalar = not is_unknown(value) and not isinstance(value, dict | list)
            constraints[path] = value if is_scalar else PRESENT
    examples = best_examples(shape, constraints)
    tries = []
    for example in examples[:_EXAMPLES_TRIED]:
        row = fresh(fake.candidate.row)
        additions = list(_complete(fake, row, [example, *examples]))
        order = {path: place for place, (path, _) in enumerate(shape.walk(example))}
        additions.sort(key=lambda each: order.get(each.violation.path, len(order)))
        faults_left = len(list(faults_of(fake, row)))
        if not faults_left:
            return additions
        tries.append((faults_left, additions))
    return min(tries, key=lambda each: each[0], default=(0, []))[1]


def _complete(fake: FakeRow, row: Row, donors: Sequence[Row]) -> Iterator[Addition]:
    """Add to `row` until it lacks nothing, since an added field can bring others."""
    shape, tried = fake.shape, set()
    added: set[Route] = set()
    while lacking := [
        fault.violation
        for fault in faults_of(fake, row)
        if fault.violation.missing and fault.violation.path not in tried
    ]:
        for violation in lacking:
            tried.add(violation.path)
            *above, key = paths.split(violation.path)
            value = _donated(shape, violation.path, donors)
            for route, holder in _holders(shape.without_blanks(row), above):
                if not isinstance(key, str) or key in holder:
                    continue
                # In a CSV row the outermost holder is a copy, without the blank cells.
                target = holder if route else row
                target[key] = own = fresh(value)
                is_in_new_value = any(route[:depth] in added for depth in range(len(route) + 1))
                if not is_in_new_value:
                    added.add((*route, key))
                    yield Addition(route, key, own, violation)


def _donated(shape: Shape, path: str, donors: Sequence[Row]) -> Any:
    """The first donor's value; or, if it has none, the next value that is not null."""
    found = (paths.values_at(shape.without_blanks(donor), path) for donor in donors)
    if own := next(found):
        return own[0]
    return next((value for value in chain.from_iterable(found) if value is not None), None)


def _holders(
    value: Any, steps: Sequence[paths.Step], route: Route = ()
) -> Iterator[tuple[Route, Row]]:
    """The objects at a path. JSON inside a string is the author's value, so it is left out."""
    if not steps:
        if isinstance(value, dict):
            yield route, value
    elif isinstance(value, list) and steps[0] is paths.Marker.ITEM:
        for index, item in enumerate(value):
            yield from _holders(item, steps[1:], (*route, index))
    elif isinstance(value, dict):
        for key, item in value.items():
            if steps[0] in (key, paths.Marker.ANY_KEY):
                yield from _holders(item, steps[1:], (*route, key))
