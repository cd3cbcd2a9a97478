"""Rows that share a key or a day, without which a distinct count equals a row count."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from fixturesmith._core import paths
from fixturesmith._sample.needs import Candidate
from fixturesmith._shape.model import Shape


class Repeat(NamedTuple):
    # A field, or None for the day.
    path: str | None
    key: Callable[[Candidate], Hashable]

    def is_in(self, rows: Sequence[Candidate]) -> bool:
        keys = [key for key in map(self.key, rows) if key is not None]
        return len(set(keys)) < len(keys)

    def rows_to_add(
        self, chosen: Sequence[Candidate], pool: Sequence[Candidate]
    ) -> list[Candidate]:
        """One row that repeats a chosen one if there is any, and otherwise the earliest pair."""
        numbers, held = {each.number for each in chosen}, set(map(self.key, chosen))
        first: dict[Hashable, Candidate] = {}
        pair: list[Candidate] = []
        for candidate in pool:
            if candidate.number in numbers or (key := self.key(candidate)) is None:
                continue
            if key in held:
                return [candidate]
            if first.setdefault(key, candidate) is not candidate:
                pair = pair or [first[key], candidate]
        return pair


def repeats(shape: Shape) -> Iterator[Repeat]:
    if shape.clock:
        yield Repeat(None, lambda candidate: candidate.day)
    for invariant in shape.invariants:
        if invariant.kind == "repeats":
            path = invariant.conditions[0].path
            yield Repeat(path, partial(_value, path))


def _value(path: str, candidate: Candidate) -> Hashable:
    values = paths.values_at(candidate.row, path)
    return values[0] if values and values[0] is not None and str(values[0]).strip() else None
