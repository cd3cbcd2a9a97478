"""The fields that tell rows apart, and so must not get one value in several rows."""

from functools import lru_cache

from fixturesmith._fields.meaning import words_in_name
from fixturesmith._shape.model import Shape

_ID_WORDS = frozenset({"id", "uuid", "guid", "uid"})


@lru_cache(maxsize=1 << 12)
def is_identifier(shape: Shape, path: str) -> bool:
    """Whether a field is unique, or is an id that a few rows share."""
    field = shape.fields.get(path)
    if field is None or field.values or field.is_time or field.types.keys() & {"object", "array"}:
        return False
    for invariant in shape.invariants:
        if invariant.kind in ("unique", "repeats") and invariant.conditions[0].path == path:
            # When nearly every value repeats, it names a group of rows, such as a session.
            return invariant.kind == "unique" or invariant.support < 0.8 * invariant.of
    return field.format == "uuid" or not _ID_WORDS.isdisjoint(words_in_name(path)[-1:])
