"""Rows that share a key or a day, without which a distinct count equals a row count."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from fixturesmith._core import paths
from fixturesmith._fields.field import Field
from fixturesmith._sample.candidates import Candidate
from fixturesmith._sample.counts import FixtureCounts
from fixturesmith._shape.model import Shape

# Fields that are no known key, but that someone may group by, get a bounded effort.
_MAX_POSSIBLE_KEYS = 30
_ROWS_LOOKED_AT = 500
_MAX_ADDED = 4


class Repeat(NamedTuple):
    """Something that two rows of the fixture should share."""

    # A field, or None for the day.
    path: str | None
    key: Callable[[Candidate], Hashable]

    def keys(self, rows: Collection[Candidate]) -> Iterator[Hashable]:
        return (key for key in map(self.key, rows) if key is not None)

    def is_in(self, rows: Collection[Candidate]) -> bool:
        seen = set()
        for key in self.keys(rows):
            if key in seen:
                return True
            seen.add(key)
        return False

    def rows_to_add(
        self, chosen: Collection[Candidate], pool: Sequence[Candidate]
    ) -> list[Candidate]:
        """One row that repeats a chosen one if there is any, and otherwise the earliest pair."""
        held = set(self.keys(chosen))
        first: dict[Hashable, Candidate] = {}
        pair: list[Candidate] = []
        for candidate in pool:
            if candidate in chosen or (key := self.key(candidate)) is None:
                continue
            if key in held:
                return [candidate]
            if first.setdefault(key, candidate) is not candidate:
                pair = pair or [first[key], candidate]
        return pair


def known_repeats(shape: Shape) -> Iterator[Repeat]:
    """The day, and each key that the shape knows to repeat."""
    if shape.clock:
        yield Repeat(None, lambda candidate: candidate.day)
    for invariant in shape.invariants:
        if invariant.kind == "repeats":
            yield _of_field(invariant.conditions[0].path)


def likely_repeats(
    shape: Shape, chosen: Collection[Candidate], pool: Sequence[Candidate], counts: FixtureCounts
) -> Iterator[tuple[Candidate, list[Repeat]]]:
    """A few more rows, for customer numbers, logins and whatever else often recurs.

    Each comes with the repeats that it gives, and is added to `counts`. None brings a tie back.
    """
    early, rows = pool[:_ROWS_LOOKED_AT], set(chosen)
    fields = sorted(filter(_may_be_a_key, shape.fields.values()), key=lambda each: -each.present)
    possible = (_of_field(field.path) for field in islice(fields, _MAX_POSSIBLE_KEYS))
    wanted = [each for each in possible if not each.is_in(rows) and _often_recurs(each, early)]
    for _ in range(_MAX_ADDED):
        held = [(each, set(each.keys(rows))) for each in wanted if not each.is_in(rows)]
        gives = {
            row: given
            for row in early
            if row not in rows and (given := [each for each, keys in held if each.key(row) in keys])
        }
        most_giving = sorted(gives, key=lambda row: -len(gives[row]))
        best = next(filter(counts.is_harmless, most_giving), None)
        if best is None:
            return
        counts.add(best)
        rows.add(best)
        yield best, gives[best]


def _may_be_a_key(field: Field) -> bool:
    is_shallow = len(paths.split(field.path)) <= 2 and not paths.scope(field.path)
    is_plain = not field.is_time and field.format != "json"
    return is_shallow and is_plain and field.types.keys() <= {"string", "integer", "null"}


def _often_recurs(repeat: Repeat, rows: Collection[Candidate]) -> bool:
    keys = list(repeat.keys(rows))
    return len(keys) >= 10 and 1 < len(set(keys)) <= 0.5 * len(keys)


def _of_field(path: str) -> Repeat:
    return Repeat(path, partial(_value, path))


def _value(path: str, candidate: Candidate) -> Hashable:
    values = paths.values_at(candidate.row, path)
    return values[0] if values and values[0] is not None and str(values[0]).strip() else None
