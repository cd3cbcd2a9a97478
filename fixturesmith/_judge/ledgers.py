"""What rows break in their values: keys, order and relations. It takes one row at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from fixturesmith._core.rows import Row
from fixturesmith._invariants.checker import Checker
from fixturesmith._invariants.on_values import Memory, ValueInvariant
from fixturesmith._judge.rows import Violation, on_values, row_violations
from fixturesmith._shape.model import Shape


def ledger_violations(shape: Shape, rows: Sequence[Row]) -> list[Violation]:
    """All that the rows break: each in its fields, and then in their values."""
    found = []
    for index, row in enumerate(rows):
        found += [replace(violation, row=index) for violation in row_violations(shape, row)]
    return [*found, *value_violations(shape, rows)]


def value_violations(
    shape: Shape,
    rows: Iterable[Row],
    invariants: Sequence[ValueInvariant] | None = None,
    new_memory: Callable[[], Memory] = Memory,
) -> Iterator[Violation]:
    """Where the rows break `invariants`, which are by default the shape's binding ones."""
    if invariants is None:
        invariants = on_values(shape)
    if not invariants:
        return  # without reading the rows
    checker = Checker(shape.fields, invariants, new_memory)
    for number, row in enumerate(rows):
        for invariant, entry in checker.add(row, number):
            path = invariant.paths[0]
            value = entry.value(path)
            yield Violation(invariant, path, invariant.allow_line, value=value, row=number)
