"""What is new in a row that breaks nothing: an empty value, another time zone, a new variant.

No finding rests on these, but a made row that has one is not like the ledger's rows.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.rows import Row
from fixturesmith._fields.field import Field
from fixturesmith._fields.formats import PATTERNS
from fixturesmith._invariants.invariant import Invariant
from fixturesmith._invariants.of_fields import FieldFact, broken_fact
from fixturesmith._judge.rows import is_bounded
from fixturesmith._shape.model import Shape


class Novelty:
    """Finds what a row has that no real row has, beyond what the invariants say."""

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
            is_new = path in shape.fields and (path, repr(value)) not in old
            if is_new and (broken := self.of_value(shape.fields[path], value)):
                found.append(broken)
        variant = shape.variant_of(row)
        if not found and variant != shape.variant_of(base) and variant not in self._variants:
            return [FieldFact("variant", shape.rows, shape.rows)]
        return found

    def of_value(self, field: Field, value: Any) -> Invariant | None:
        """The way, if any, in which a value is unlike every value that its field had."""
        if value is None or field.has_value(value) or self._is_allowed(field, value):
            return None
        if field.takes_type_of(value) and value in ("", [], {}):
            return None if field.empty else FieldFact.about(field, "filled")
        broken = broken_fact(field, value, is_bounded=is_bounded(self._shape, field))
        if broken or isinstance(value, dict | list) or self._is_in_format(field, value):
            return broken
        return replace(FieldFact.about(field, "format"), support=field.count - field.misfits)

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
