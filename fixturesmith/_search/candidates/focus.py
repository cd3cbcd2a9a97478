"""The fields that the rules read, and the classes of row that those fields tell apart."""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any

from fixturesmith._core import paths
from fixturesmith._edit.edited_row import EditedRow
from fixturesmith._edit.templates import TemplateIndex
from fixturesmith._fields.field import Field
from fixturesmith._rules.hints import Hints
from fixturesmith._search.candidates.keys_asked import KeyAsked

# For each field in focus, the buckets of a row's values.
Signature = tuple[frozenset[Hashable], ...]

_MAX_FIELDS = 12
_MAX_HINTS = 16
_MAX_TEMPLATES = 60


class Focus:
    """What to vary, for rules that mention `hints` and have `asked` rows for these keys.

    A row's signature is what conditions on those fields could tell about it. The real rows with
    one signature are a class.
    """

    def __init__(
        self,
        index: TemplateIndex,
        real: Sequence[EditedRow],
        hints: Hints,
        asked: Sequence[KeyAsked],
    ) -> None:
        shape = index.shape
        self.template_index = index
        self.real = real
        self.hints = hints = hints | Hints(tuple(key for _, key in asked))
        read = []
        # Keys that a rule looks for although no real row has them.
        self.unknown: list[KeyAsked] = []
        for holder, key in asked:
            path = paths.child(holder, paths.Marker.ANY_KEY if holder in shape.maps else key)
            if path in shape.fields:
                read.append(path)
            else:
                self.unknown.append((holder, key))
        mentioned = list(dict.fromkeys([*read, *_named(shape.fields, hints)]))
        # The paths that the rules read or name. `fields` adds what lies inside those.
        self.mentioned = mentioned[: max(len(set(read)), _MAX_FIELDS)]
        chosen = [*self.mentioned, *_contents(shape.fields, self.mentioned)]
        # Rules that name no field may still look at whole rows.
        fallback = list(shape.fields)[: 1 if asked else _MAX_FIELDS]
        self.fields = [shape.fields[path] for path in chosen or fallback]
        keys = {paths.name(field.path) for field in self.fields}
        # A string that names a field is seldom also a value, so it comes last.
        self.strings = sorted(hints.strings, key=lambda text: text in keys)[:_MAX_HINTS]
        # The strings that may be values, or parts of values.
        self.parts = [text for text in self.strings if text and text not in keys]
        # Small numbers are mostly indexes and increments.
        self.numbers = sorted(hints.numbers, key=lambda number: abs(number) < 2)[:_MAX_HINTS]
        self._bounds = sorted({0, *self.numbers})

    def values(self, edited: EditedRow, field: Field) -> list[Any]:
        return [value for _, value in self.template_index.find(edited.row, field.path)]

    def is_named(self, field: Field, value: Any) -> bool:
        """Whether a rule spells out this value of the field."""
        return value in self.parts or field.magnitude(value) in self.numbers

    @cached_property
    def scalars(self) -> list[Field]:
        """The fields in focus that hold numbers or text."""
        return [f for f in self.fields if f.types.keys() & {"string", "integer", "number"}]

    @cached_property
    def distinct(self) -> list[EditedRow]:
        """The real rows, but only the first of those that look the same to the rules."""
        firsts: dict[str, EditedRow] = {}
        for edited in self.real:
            seen = [self.values(edited, field) for field in self.fields]
            firsts.setdefault(repr([list(map(_outline, values)) for values in seen]), edited)
        return list(firsts.values())

    @cached_property
    def classes(self) -> list[list[EditedRow]]:
        """The real rows, grouped by what the rules' conditions can tell; likeliest first."""
        return self._classes_of(self.real)

    @cached_property
    def class_of(self) -> dict[EditedRow, int]:
        numbers: dict[EditedRow, int] = {}
        for number, rows in enumerate(self.classes):
            numbers |= dict.fromkeys(rows, number)
        return numbers

    @cached_property
    def index_of(self) -> dict[EditedRow, int]:
        return {edited: index for index, edited in enumerate(self.real)}

    @cached_property
    def templates(self) -> list[EditedRow]:
        """One row of each class, then rows that bring other tag values, to build ledgers from."""
        more = self._classes_of(
            [*self.template_index.templates, *(rows[0] for rows in self.classes)]
        )
        real = {self.signature_of(rows[0]): rows[0] for rows in self.classes}
        templates = [real.get(self.signature_of(rows[0]), rows[0]) for rows in more]
        closed = [field for field in self.fields if field.values]
        firsts: dict[str, EditedRow] = {}
        for edited in (*templates, *self.distinct):
            firsts.setdefault(repr([self.values(edited, field) for field in closed]), edited)
        return list(dict.fromkeys([*templates, *firsts.values()]))[:_MAX_TEMPLATES]

    def _classes_of(self, rows: Iterable[EditedRow]) -> list[list[EditedRow]]:
        groups: dict[Signature, list[EditedRow]] = {}
        for edited in rows:
            groups.setdefault(self.signature_of(edited), []).append(edited)

        return [groups[signature] for signature in sorted(groups, key=_interest, reverse=True)]

    def signature_of(self, edited: EditedRow) -> Signature:
        signature = []
        for field in self.fields:
            values = self.values(edited, field)
            signature.append(frozenset(self._bucket(field, value) for value in values))
        return tuple(signature)

    def _bucket(self, field: Field, value: Any) -> Hashable:
        """What a value has in common with all that the rules' constants can't tell from it."""
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, dict | list):
            return "size", min(len(value), 1 if isinstance(value, dict) else 2)
        if value in self.strings or (field.values and value in self.numbers):
            return "is", value
        if field.is_time:
            return "time"
        if (size := field.magnitude(value)) is not None:
            return "between", bisect_left(self._bounds, size), bisect_right(self._bounds, size)
        if not isinstance(value, str):
            return "other"
        folded = value.casefold()
        return "has", bool(value), *(part for part in self.parts if part.casefold() in folded)


def _interest(signature: Signature) -> int:
    """A point for each field that is filled, and two more for each value that a rule names."""
    points = 0
    for buckets in signature:
        named = sum(isinstance(bucket, tuple) and bucket[0] == "is" for bucket in buckets)
        points += bool(buckets - {None}) + 2 * named
    return points


def _outline(value: Any) -> Any:
    """What an object or array holds is told by the fields inside it."""
    if isinstance(value, list):
        return len(value)
    return bool(value) if isinstance(value, dict) else value


def _named(fields: Iterable[str], hints: Hints) -> list[str]:
    """The fields whose every key is mentioned, or failing those, whose last key is."""
    ranks = {name: rank for rank, name in enumerate((*hints.strings, *hints.words))}
    whole, partly = [], []
    for path in fields:
        keys = [step for step in paths.split(path) if isinstance(step, str)]
        if path in ranks or all(key in ranks for key in keys):
            whole.append(path)
        elif keys[-1] in hints.strings:
            partly.append(path)
    found = {paths.name(path) for path in whole}
    named = whole + [path for path in partly if paths.name(path) not in found]
    return sorted(named, key=lambda path: ranks.get(paths.name(path), 0))


def _contents(fields: Iterable[str], mentioned: list[str]) -> list[str]:
    """What is inside the mentioned objects whose keys no rule names: it may loop over them."""
    unopened = set(mentioned) - {paths.parent(path) for path in mentioned}
    inside = [path for path in fields if paths.parent(path) in unopened]
    return inside[: _MAX_FIELDS // 2]
