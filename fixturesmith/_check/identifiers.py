"""The fields that tell rows apart, and so must not get one value in several rows."""

from functools import lru_cache

from fixturesmith._fields.meaning import words_in_name
from fixturesmith._shape.model import Shape

_ID_WORDS = frozenset({"id", "uuid", "guid", "uid"})
_ID_FORMATS = ("id", "uuid", "hex")


@lru_cache(maxsize=1 << 12)
def is_identifier(shape: Shape, path: str) -> bool:
    """Whether a field is unique, or is an id that a few rows share."""
    field = shape.fields.get(path)
    if field is None or field.values or field.is_time or field.types.keys() & {"object", "array"}:
        return False
    is_named = not _ID_WORDS.isdisjoint(words_in_name(path)[-1:])
    for invariant in shape.invariants:
        if invariant.kind == "unique" and invariant.conditions[0].path == path:
            return True
        if invariant.kind == "repeats" and invariant.conditions[0].path == path:
            # When nearly every value repeats, it names a group of rows, such as a session.
            is_group = invariant.support >= 0.8 * invariant.of
            return (is_named or field.format in _ID_FORMATS) and not is_group
    return is_named or field.format == "uuid"


def is_id_value(shape: Shape, path: str, value: object) -> bool:
    """A sentence may be unique too, but nothing is looked up by it."""
    return is_identifier(shape, path) and " " not in str(value)
