"""What the shapes say could be written by mistake for a field or a value."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from fixturesmith._core import paths
from fixturesmith._fields.field import Field
from fixturesmith._rules.objects import plain_name
from fixturesmith._shape.model import Shape

_MAX_PARTNERS = 2
# Among more numbers than this, two are confused only if their names are alike.
_MAX_SIBLING_AMOUNTS = 4
# One field comes with another only if the commoner is less than this many times as common.
_MAX_PRESENCE_RATIO = 5


def fields_read(shape: Shape, words: set[str]) -> int:
    """How many of a shape's keys are among these words."""
    keys = {plain_name(paths.name(path)) for path in shape.fields}
    return len(keys.intersection(map(plain_name, words)))


class Lookalikes:
    """The fields of some shapes, by key and by value."""

    def __init__(self, shapes: Sequence[Shape]) -> None:
        self._by_key: dict[str, list[tuple[Shape, Field]]] = {}
        self._by_value: dict[object, list[Field]] = {}
        for shape in shapes:
            for path, field in shape.fields.items():
                for value, _ in field.values:
                    self._by_value.setdefault(value, []).append(field)
                if isinstance(key := paths.split(path)[-1], str):
                    self._by_key.setdefault(key, []).append((shape, field))
        self._by_plain_name = {plain_name(key): key for key in self._by_key}
        self._partners: dict[tuple[str, bool], list[str]] = {}

    def named(self, key: str) -> list[Field]:
        return [field for _, field in self._by_key.get(key, ())]

    def key_for(self, name: str) -> str:
        """The key that a Python name stands for: `Paid out` for `paid_out`."""
        return name if name in self._by_key else self._by_plain_name.get(plain_name(name), name)

    def is_amount(self, name: str) -> bool:
        return any(map(_is_amount, self.named(self.key_for(name))))

    def optional_keys(self, words: set[str]) -> list[str]:
        """Those of the words that name a field which some rows lack or leave null."""
        return [
            word
            for word in sorted(words)
            if any(f.present - f.null < shape.rows for shape, f in self._by_key.get(word, ()))
        ]

    def partners(self, key: str, *, by_presence: bool) -> list[str]:
        """The keys that could be confused with `key`, likeliest first.

        With `by_presence`, the code may only ask whether the field is there, so a field of any
        type will do if the two come together.
        """
        if (key, by_presence) not in self._partners:
            ranked: list[tuple[int, float, str]] = []
            for shape, field in self._by_key.get(key, ()):
                ranked += _ranked_siblings(shape, field, by_presence)
            best = min((rank for rank, _, _ in ranked), default=None)
            names = dict.fromkeys(name for rank, _, name in sorted(ranked) if rank == best)
            self._partners[key, by_presence] = list(names)[:_MAX_PARTNERS]
        return self._partners[key, by_presence]

    def attribute_partners(self, name: str, *, by_presence: bool) -> list[str]:
        """The same for an attribute, spelt as it is."""
        key = self.key_for(name)
        partners = self.partners(key, by_presence=by_presence)
        if key != name:
            partners = ["_".join(_words(each)) for each in partners]
        return [each for each in partners if each.isidentifier()]

    def other_value(self, value: str, words: set[str]) -> str | None:
        """The commonest other value of the field that has `value`, if the code reads that field."""
        for field in self._by_value.get(value, ()):
            if paths.name(field.path) in words:
                others = (v for v, _ in field.values if isinstance(v, str) and v and v != value)
                if other := next(others, None):
                    return other
        return None


def _ranked_siblings(
    shape: Shape, field: Field, by_presence: bool
) -> Iterator[tuple[int, float, str]]:
    """For each field beside this one that is like it: the kind of likeness, a distance, its key."""
    holder = paths.parent(field.path)
    siblings = [other for path, other in shape.fields.items() if paths.parent(path) == holder]
    has_few_amounts = sum(map(_is_amount, siblings)) <= _MAX_SIBLING_AMOUNTS
    own_words = set(_words(paths.name(field.path)))
    for other in siblings:
        key = paths.split(other.path)[-1]
        if other is field or not isinstance(key, str):
            continue
        words = set(_words(key))
        gap = abs(field.present - other.present)
        if by_presence and _come_together(shape, field, other):
            yield 0, gap, key
        elif _kind(field) != _kind(other):
            continue
        elif own_words & words:
            yield 1, len(own_words ^ words), key
        elif field.is_time or (
            _is_amount(field) and has_few_amounts and _meet(shape, field, other)
        ):
            yield 2, gap, key


def _come_together(shape: Shape, field: Field, other: Field) -> bool:
    """Whether both are optional, and one is there whenever the other is."""
    holders = _holders(shape)
    everywhere = holders.get(paths.parent(field.path), frozenset(range(len(shape.examples))))
    mine, theirs = (holders.get(each.path, frozenset()) for each in (field, other))
    if not mine or not theirs or everywhere in (mine, theirs):
        return False
    rarer, commoner = sorted((field.present, other.present))
    return (mine <= theirs or theirs <= mine) and commoner < rarer * _MAX_PRESENCE_RATIO


def _meet(shape: Shape, field: Field, other: Field) -> bool:
    """Whether they stand in one row. The columns of a table always do."""
    holders = _holders(shape)
    mine, theirs = (holders.get(each.path, frozenset()) for each in (field, other))
    return shape.is_cell(field.path) or bool(mine & theirs)


def _words(key: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key).lower())


def _is_amount(field: Field) -> bool:
    is_number = field.format == "number" or not {"integer", "number"}.isdisjoint(field.types)
    return is_number and not field.is_time


def _kind(field: Field) -> tuple[str | None, set[str]]:
    return field.format, {name.replace("integer", "number") for name in field.types} - {"null"}


@cache
def _holders(shape: Shape) -> dict[str, frozenset[int]]:
    """For each field, the examples in which it has a value."""
    found: dict[str, set[int]] = {}
    for number, row in enumerate(shape.examples):
        for path, value in shape.walk(row):
            if value is not None:
                found.setdefault(path, set()).add(number)
    return {path: frozenset(numbers) for path, numbers in found.items()}
