"""Facts that follow from a field's own counts, so that no shape file lists them.

They are made only to say what a value breaks.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from fixturesmith._core.rows import Scalar
from fixturesmith._fields.field import Field
from fixturesmith._invariants.entries import Entry
from fixturesmith._invariants.invariant import MIN_ROWS, Condition, Invariant, show_value
from fixturesmith._invariants.on_values import Memory, ValueInvariant

_SENTENCES = {
    "field": "no real row has {then}",
    "variant": "no real row has this set of fields",
    "type": "{then} keeps its types",
    "filled": "{then} is never empty",
    "values": "the only values seen are {then}",
    "format": "{then} keeps its format",
}


class FieldFact(Invariant):
    """A fact about the field `then`. For `values` and `range`, `then` has the values or ends."""

    @classmethod
    def about(cls, field: Field, kind: str, *values: Scalar) -> "FieldFact":
        return cls(kind, field.count, field.count, then=Condition(field.path, values=values))

    def __str__(self) -> str:
        if self.kind == "range" and self.then:
            return f"{self.then.path} stays within {' to '.join(map(show_value, self.then.values))}"
        return _SENTENCES[self.kind].format(then=self.then)


def broken_fact(field: Field, value: Any, *, is_bounded: bool) -> FieldFact | None:
    """What a value breaks on its own: its field's types, set of values or range."""
    if not field.takes_type_of(value):
        return FieldFact.about(field, "type")
    if value is None or isinstance(value, dict | list):
        return None
    if field.values and not field.has_value(value):
        return FieldFact.about(field, "values", *(seen for seen, _ in field.values))
    if is_bounded and field.is_outside_range(value):
        return FieldFact.about(field, "range", field.minimum, field.maximum)
    return None


class KeepsLayout(FieldFact, ValueInvariant):
    """Text that always read as a time or a number still does."""

    def holds(self, entry: Entry, memory: Memory) -> bool:
        path = self.paths[0]
        value = entry.value(path)
        return type(value) is not str or entry.fields[path].magnitude(value) is not None


def layout_invariants(fields: Mapping[str, Field]) -> Iterator[KeepsLayout]:
    for path, field in fields.items():
        texts = field.types.get("string", 0)
        if field.layout and texts >= MIN_ROWS and not field.misfits:
            yield KeepsLayout("format", texts, texts, then=Condition(path))
