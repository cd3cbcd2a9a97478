"""How real a ledger is, and what it breaks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._edit.edited_row import EditedRow
from fixturesmith._edit.templates import TemplateIndex
from fixturesmith._edit.times import moment_of
from fixturesmith._fields.field import Field
from fixturesmith._fields.formats import PATTERNS
from fixturesmith._invariants.invariant import Condition, Invariant
from fixturesmith._judge.violations import cross_row_violations, row_violations
from fixturesmith._shape.model import Shape

REAL, RECOMBINED, UNSEEN = LEVELS = ("real", "recombined", "unseen")


def checked_level(realism: object) -> str:
    if not isinstance(realism, str) or realism not in LEVELS:
        raise Error("bad-argument", f"realism is real, recombined or unseen, not {realism!r}.")
    return realism


@dataclass(frozen=True)
class Label:
    realism: str
    breaks: tuple[Invariant, ...] = ()


class Labeller:
    """Labels ledgers. A weak invariant counts here: what breaks one was never seen either."""

    def __init__(self, shape: Shape, real: Sequence[Row] = (), fixture: Sequence[Row] = ()) -> None:
        self.shape = shape
        strict = tuple(replace(invariant, weak=False) for invariant in shape.invariants)
        # Its shape holds weak invariants as binding as the others.
        self.template_index = TemplateIndex(replace(shape, invariants=strict))
        self._originals = dict(zip(strict, shape.invariants, strict=True))
        self._real = real
        self._fixture = fixture
        self._breaks: WeakKeyDictionary[EditedRow, list[Invariant]] = WeakKeyDictionary()
        self._zones: dict[str, set[Any]] = {}

    def label(self, edited_rows: Sequence[EditedRow], *, at_end: bool = False) -> Label:
        """Label rows that are to be added to the fixture, whose own faults are not theirs."""
        positions = [d.position for d in edited_rows if not d.changes and d.position is not None]
        is_real = len(positions) == len(edited_rows) and positions == sorted(set(positions))
        if is_real and not self._fixture:
            return Label(REAL)
        broken = [each for edited_row in edited_rows for each in self.row_breaks(edited_row)]
        broken += self.across_breaks([edited_row.row for edited_row in edited_rows], at_end=at_end)
        if broken:
            return Label(UNSEEN, tuple(dict.fromkeys(broken)))
        return Label(REAL if is_real else RECOMBINED)

    def row_breaks(self, edited_row: EditedRow) -> list[Invariant]:
        if not edited_row.changes:
            return []
        if edited_row not in self._breaks:
            self._breaks[edited_row] = self.breaks_of(edited_row.row, edited_row.base)
        return self._breaks[edited_row]

    def breaks_of(self, row: Row, base: Row) -> list[Invariant]:
        """What a row that was made from the real row `base` breaks."""
        shape = self.shape
        if violations := row_violations(shape, row):
            return [violation.invariant for violation in violations]
        if violations := row_violations(self.template_index.shape, row):
            return [replace(violation.invariant, weak=True) for violation in violations]
        # The rest is legal, in that no finding rests on it, but it is new.
        old = {(path, repr(value)) for path, value in shape.walk(base)}
        novel = [
            novelty
            for path, value in shape.walk(row)
            if path in shape.fields and (path, repr(value)) not in old
            for novelty in self.value_breaks(shape.fields[path], value)
        ]
        variant = shape.variant_of(row)
        if not novel and variant != shape.variant_of(base) and variant not in self._variants:
            return [Invariant("variant", shape.rows, shape.rows)]
        return novel

    def value_breaks(self, field: Field, value: Any) -> Iterator[Invariant]:
        """The ways in which a value is unlike every value that its field had."""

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
        elif self._is_bounded(field) and field.is_outside_range(value):
            yield fact("range", field.minimum, field.maximum)

    def _is_allowed(self, field: Field, value: Any) -> bool:
        found = (
            self.template_index.find(edited_row.row, field.path)
            for edited_row in self.template_index.allowed
        )
        return any(value == allowed for pairs in found for _, allowed in pairs)

    def _is_bounded(self, field: Field) -> bool:
        """Times and counters are expected to outgrow their range."""
        return not field.is_time and field.path not in self.template_index.across

    def _is_in_format(self, field: Field, value: Any) -> bool:
        if field.is_time:
            moment = moment_of(field, value)
            return moment is not None and moment.utcoffset() in self._zones_of(field)
        if field.format == "number":
            return field.magnitude(value) is not None
        pattern = PATTERNS.get(field.format or "")
        return not (pattern and isinstance(value, str)) or bool(re.fullmatch(pattern, value))

    def _zones_of(self, field: Field) -> set[Any]:
        if field.path not in self._zones:
            rows = (*self.shape.examples, *self._real)
            values = [
                value for row in rows for _, value in self.template_index.find(row, field.path)
            ]
            moments = (moment_of(field, v) for v in (field.minimum, field.maximum, *values))
            self._zones[field.path] = {moment.utcoffset() for moment in moments if moment}
        return self._zones[field.path]

    @cached_property
    def _variants(self) -> set[frozenset[tuple[str, bool]]]:
        return {self.shape.variant_of(template.row) for template in self.template_index.templates}

    def across_breaks(self, rows: list[Row], *, at_end: bool = False) -> list[Invariant]:
        strict = self.template_index.shape
        faults = cross_row_violations(strict, rows)
        if self._fixture:
            # Rows that are placed by time can clash with the fixture in their keys only.
            both = cross_row_violations(strict, [*self._fixture, *rows])
            added = (fault for fault in both if fault.row >= len(self._fixture))
            faults += [fault for fault in added if at_end or fault.invariant.kind == "unique"]
        return [self._originals[fault.invariant] for fault in faults]
