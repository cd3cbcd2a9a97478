"""What is new in a row that breaks nothing: an empty value, another time zone, a new variant.

No finding rests on these, but a made row that has one is not like the ledger's rows.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.rows import Row
from fixturesmith._fields.field import Field
from fixturesmith._fields.formats import PATTERNS
from fixturesmith._invariants.invariant import Condition, Invariant
from fixturesmith._judge.rows import is_bounded
from fixturesmith._shape.model import Shape


class Novelty:
    def __init__(self, shape: Shape, real: Sequence[Row], allowed: Sequence[Row]) -> None:
        """`real` rows add to the shape's examples. `allowed` rows show what `allow` permits."""
        self._shape = shape
        self._real = real
        self._allowed = allowed
        self._zones: dict[str, set[Any]] = {}

    def of_row(self, row: Row, base: Row) -> list[Invariant]:
        """What is new in a row that was made from the real row `base`."""
        shape = self._shape
        old = {(path, repr(value)) for path, value in shape.walk(base)}
        found: list[Invariant] = []
        for path, value in shape.walk(row):
            if path in shape.fields and (path, repr(value)) not in old:
                found += self.of_value(shape.fields[path], value)
        variant = shape.variant_of(row)
        if not found and variant != shape.variant_of(base) and variant not in self._variants:
            return [Invariant("variant", shape.rows, shape.rows)]
        return found

    def of_value(self, field: Field, value: Any) -> Iterator[Invariant]:
        """The way, if any, in which a value is unlike every value that its field had."""

        def fact(kind: str, *values: Any) -> Invariant:
            then = Condition(field.path, values=values)
            return Invariant(kind, field.count, field.count, then=then)

        if value is None or field.has_value(value) or self._is_allowed(field, value):
            return
        if not field.takes_type_of(value):
            yield fact("type")
        elif value in ("", [], {}):
            if not field.empty:
                yield fact("filled")
        elif isinstance(value, dict | list):
            return
        elif field.values:
            yield fact("values", *(seen for seen, _ in field.values))
        elif not self._is_in_format(field, value):
            yield replace(fact("format"), support=field.count - field.misfits)
        elif is_bounded(self._shape, field) and field.is_outside_range(value):
            yield fact("range", field.minimum, field.maximum)

    def _is_allowed(self, field: Field, value: Any) -> bool:
        rows = map(self._shape.without_blanks, self._allowed)
        return any(value in paths.values_at(row, field.path) for row in rows)

    def _is_in_format(self, field: Field, value: Any) -> bool:
        if field.is_time:
            moment = field.moment(value)
            return moment is not None and moment.utcoffset() in self._zones_of(field)
        if field.format == "number":
            return field.magnitude(value) is not None
        pattern = PATTERNS.get(field.format or "")
        return not (pattern and isinstance(value, str)) or bool(re.fullmatch(pattern, value))

    def _zones_of(self, field: Field) -> set[Any]:
        if field.path not in self._zones:
            values = [field.minimum, field.maximum]
            for row in (*self._shape.examples, *self._real):
                values += paths.values_at(row, field.path)
            moments = filter(None, map(field.moment, values))
            self._zones[field.path] = {moment.utcoffset() for moment in moments}
        return self._zones[field.path]

    @cached_property
    def _variants(self) -> set[frozenset[tuple[str, bool]]]:
        return set(map(self._shape.variant_of, (*self._shape.examples, *self._allowed)))
