"""How deep in a value a row lies, and what loops and well-known functions make of that."""

from collections.abc import Iterable

# What a value may hold: ROW is the row, 1 a list or dict of rows, 2 one of those, and so on.
Depths = frozenset[int]
NOTHING: Depths = frozenset()
ROW, TEXT, _MAX_DEPTH = 0, -1, 5

_KEEPS_TEXT = {"dumps", "join", "strip", "rstrip", "splitlines", "encode", "decode", "dedent"}
_KEEPS_TEXT |= {"format", "StringIO"}
# A frame is like a row, in that only looking up a named column is safe.
_MAKES_ROW = {"loads", "load", "DataFrame"}
_COPIES = {"copy", "deepcopy", "cast", "dict"}
_GIVES_ITEMS = {"list", "tuple", "sorted", "reversed", "iter", "filter", "chain", "values"}
GIVES_PAIRS = {"enumerate", "items"}
_GIVES_ITEM = {"next", "min", "max"}
_FILLS_MODEL = {"model_validate", "model_validate_json"}
_HARMLESS = {"isinstance", "bool", "close", "flush", "assertTrue", "assertIsNotNone"}


class UsedWhole(Exception):
    """The row gets to a place where a new field may show."""


def result_of(name: str, depths: Depths) -> Depths | None:
    """What a well-known function makes of its arguments. None for any other function."""
    if name in _KEEPS_TEXT:
        refuse(name == "join" and ROW in depths)
        return as_text(depths)
    if name in _MAKES_ROW:
        return as_row(depths)
    if name == "DictReader":
        return wrapped(as_row(depths))
    if name in _COPIES:
        return depths
    if name in _GIVES_ITEMS | GIVES_PAIRS:
        return wrapped(items_of(depths))
    if name in _GIVES_ITEM:
        return items_of(depths)
    if name in ("len", "sort"):
        refuse(depths & {ROW, TEXT})
        return NOTHING
    if name in _FILLS_MODEL:
        # A model's definition says which fields it reads. One that holds rows may keep them whole.
        refuse(depths - {ROW, TEXT})
        return NOTHING
    return NOTHING if name in _HARMLESS else None


def refuse(is_used_whole: object) -> None:
    if is_used_whole:
        raise UsedWhole


def union(each: Iterable[Depths]) -> Depths:
    return NOTHING.union(*each)


def as_row(holds_row: object) -> Depths:
    return frozenset({ROW}) if holds_row else NOTHING


def as_text(holds_row: object) -> Depths:
    return frozenset({TEXT}) if holds_row else NOTHING


def wrapped(depths: Depths) -> Depths:
    """What a list of such values holds. Lines of text are still text."""
    refuse(_MAX_DEPTH in depths)
    return frozenset(depth if depth == TEXT else depth + 1 for depth in depths)


def items_of(depths: Depths) -> Depths:
    """What a loop over such a value gets. A loop over a row gets its keys."""
    refuse(ROW in depths)
    return frozenset(depth if depth == TEXT else depth - 1 for depth in depths)
