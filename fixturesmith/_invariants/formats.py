"""`format`: text that always read as a time or a number still does."""

from collections.abc import Iterator, Mapping

from fixturesmith._fields.field import Field
from fixturesmith._invariants.entries import Entry
from fixturesmith._invariants.invariant import MIN_ROWS, Condition
from fixturesmith._invariants.on_values import Memory, ValueInvariant


class KeepsLayout(ValueInvariant):
    """It follows from the field `then`, so no shape file lists it."""

    def holds(self, entry: Entry, memory: Memory) -> bool:
        path = self.paths[0]
        value = entry.value(path)
        return type(value) is not str or entry.fields[path].magnitude(value) is not None


def layout_invariants(fields: Mapping[str, Field]) -> Iterator[KeepsLayout]:
    for path, field in fields.items():
        texts = field.types.get("string", 0)
        if field.layout and texts >= MIN_ROWS and not field.misfits:
            yield KeepsLayout("format", texts, texts, then=Condition(path))
