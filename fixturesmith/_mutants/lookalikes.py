"""What the shapes say could be written by mistake for a field or a value."""

import re
from collections.abc import Sequence
from functools import cache

from fixturesmith._core import paths
from fixturesmith._fields.field import Field
from fixturesmith._rules.objects import plain_name
from fixturesmith._shape.model import Shape

_MAX_COMPANIONS = 2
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
            # A rare namesake deep in a row is seldom the field that is meant.
            named = self._by_key.get(key, ())
            shape, field = max(named, key=lambda each: each[1].present, default=(None, None))
            found: list[Field] = []
            if shape and field:
                found = (by_presence and _companions(shape, field)) or _look_alike(shape, field)
            self._partners[key, by_presence] = [paths.name(each.path) for each in found]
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


def _siblings(shape: Shape, field: Field) -> list[Field]:
    holder = paths.parent(field.path)
    return [
        other
        for path, other in shape.fields.items()
        if other is not field and path == paths.child(holder, paths.name(path))
    ]


def _companions(shape: Shape, field: Field) -> list[Field]:
    """The few fields that come with this one. If many do, they only mark a kind of row."""
    found = [other for other in _siblings(shape, field) if _come_together(shape, field, other)]
    if len(found) > _MAX_COMPANIONS:
        found = [other for other in found if _words_of(field) & _words_of(other)]
    return sorted(found, key=lambda other: abs(field.present - other.present))[:_MAX_COMPANIONS]


def _look_alike(shape: Shape, field: Field) -> list[Field]:
    """The one field of the same type whose value is likeliest to be taken for this one's."""
    siblings = _siblings(shape, field)
    has_few_amounts = sum(map(_is_amount, siblings)) < _MAX_SIBLING_AMOUNTS
    own = _words_of(field)

    def is_confusable(other: Field) -> bool:
        if _kind(field) != _kind(other):
            return False
        if field.tag and not any(other.has_value(value) for value, _ in field.values):
            return False
        is_rival_amount = (
            _is_amount(field) and has_few_amounts and _share_a_row(shape, field, other)
        )
        return bool(own & _words_of(other)) or field.is_time or is_rival_amount

    def distance(other: Field) -> tuple[bool, int, int]:
        words = _words_of(other)
        return not own & words, len(own ^ words), abs(field.present - other.present)

    return sorted(filter(is_confusable, siblings), key=distance)[:1]


def _words_of(field: Field) -> set[str]:
    return set(_words(paths.name(field.path)))


def _come_together(shape: Shape, field: Field, other: Field) -> bool:
    """Whether both are optional, and one is there whenever the other is."""
    holders = _holders(shape)
    everywhere = holders.get(paths.parent(field.path), frozenset(range(len(shape.examples))))
    mine, theirs = (holders.get(each.path, frozenset()) for each in (field, other))
    if not mine or not theirs or everywhere in (mine, theirs):
        return False
    rarer, commoner = sorted((field.present, other.present))
    return (mine <= theirs or theirs <= mine) and commoner < rarer * _MAX_PRESENCE_RATIO


def _share_a_row(shape: Shape, field: Field, other: Field) -> bool:
    """Whether they stand in one row. The columns of a table always do."""
    holders = _holders(shape)
    mine, theirs = (holders.get(each.path, frozenset()) for each in (field, other))
    return shape.is_cell(field.path) or bool(mine & theirs)


def _words(key: str) -> list[str]:
    """Unlike `words_of`, with the digits, which an attribute's name needs."""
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
