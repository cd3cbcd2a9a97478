"""Rows as columns, which is the cheap way to look at many values."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from fixturesmith._core import paths
from fixturesmith._core.paths import Marker
from fixturesmith._core.rows import Row, parse_inside
from fixturesmith._mask.text.field_names import hint_of_key
from fixturesmith._mask.text.spans import Kind

_NAME_KEYS = ("name", "Name", "key", "Key", "field", "label", "type", "k")
_MAX_LABEL_LENGTH = 60
VALUE_KEYS = frozenset(("value", "Value", "v", "old", "new", "old_value", "new_value"))

# The key of the place at which a map's keys are judged, as the texts of a field are.
MAP_KEYS = "*"


class Place(NamedTuple):
    """A field. In a map, an entry with a private key such as `password` is a place of its own."""

    path: str
    key: str = ""


class ColumnTexts(NamedTuple):
    """The values at one place."""

    place: Place
    texts: list[str]
    numbers: list[int | float]
    # The keys of the objects here.
    keys: list[str]


# Gives the place of a map's entry.
EntryPlace = Callable[[Place, str], Place]


def columns(rows: Sequence[Row], maps: Container[str], entry: EntryPlace) -> Iterator[ColumnTexts]:
    """Every place with its values, parents first."""
    pending: list[tuple[Place, Sequence[Any]]] = [(Place(paths.ROOT), rows)]
    while pending:
        place, values = pending.pop()
        by_type = _by_type(values)
        texts, inside = _split_texts(by_type[str])
        by_key = _by_key(by_type[dict])
        yield ColumnTexts(place, texts, by_type[int] + by_type[float], list(by_key))
        if by_key and place.path in maps:
            yield ColumnTexts(Place(place.path, MAP_KEYS), list(chain(*by_type[dict])), [], [])

        inner: defaultdict[Place, list[Any]] = defaultdict(list)
        for key, found in by_key.items():
            if place.path in maps:
                inner[entry(place, key)] += found
            elif key in VALUE_KEYS:
                for holder in by_type[dict]:
                    if key in holder:
                        inner[value_place(place, key, holder)].append(holder[key])
            else:
                inner[step(place, key)] += found
        for item_place, found in _items_by_place(place, by_type[list]):
            inner[item_place] += found
        if inside:
            inner[step(place, Marker.INSIDE)] = inside
        pending += reversed(inner.items())


@lru_cache(maxsize=1 << 14)
def step(place: Place, into: paths.Step) -> Place:
    """One step further in. The items of an array still belong to the key that holds it."""
    return Place(paths.child(place.path, into), place.key)


def items(place: Place, array: list[Any]) -> Iterator[tuple[Place, Any]]:
    """An array's items with their places. In ["--password", ...], the flag acts as a key."""
    inner = step(place, Marker.ITEM)
    label = ""
    for item in array:
        is_flag = isinstance(item, str) and item.startswith("-")
        if label and not is_flag:
            yield Place(inner.path, label), item
        else:
            yield inner, item
        label = item if _is_label(item) and (is_flag or len(array) == 2) else ""


def _is_label(item: Any) -> bool:
    """`--user` in a command line, or `Authorization` in a pair."""
    if not isinstance(item, str) or len(item) > _MAX_LABEL_LENGTH or "=" in item:
        return False
    return is_private_key(item) if item.startswith("-") else hint_of_key(item) is Kind.SECRET


def value_place(place: Place, key: str, holder: Row) -> Place:
    """In {"name": "password", "value": ...}, the name acts as the value's key."""
    for name in map(holder.get, _NAME_KEYS):
        if isinstance(name, str) and len(name) <= _MAX_LABEL_LENGTH and is_private_key(name):
            return Place(paths.child(place.path, key), name)
    return step(place, key)


def is_private_key(key: str) -> bool:
    hint = hint_of_key(key)
    return isinstance(hint, Kind) and hint is not Kind.TEXT


def _by_type(values: Sequence[Any]) -> defaultdict[type, list[Any]]:
    types = set(map(type, values))
    if len(types) == 1:
        return defaultdict(list, {types.pop(): list(values)})
    by_type = defaultdict(list)
    for value in values:
        by_type[type(value)].append(value)
    return by_type


def _by_key(objects: list[Row]) -> dict[str, list[Any]]:
    by_key = defaultdict(list)
    for each in objects:
        for key, value in each.items():
            by_key[key].append(value)
    return by_key


def _items_by_place(place: Place, arrays: list[list[Any]]) -> Iterator[tuple[Place, list[Any]]]:
    all_items = list(chain.from_iterable(arrays))
    if any(map(_is_label, {item for item in all_items if type(item) is str})):
        for array in arrays:
            for inner, item in items(place, array):
                yield inner, [item]
    elif arrays:
        yield step(place, Marker.ITEM), all_items


def _split_texts(texts: list[str]) -> tuple[list[str], list[Any]]:
    """Plain strings, and the values of the strings that hold JSON."""
    joined = "".join(texts)
    if "{" not in joined and "[" not in joined:
        return texts, []
    parsed = {text: parse_inside(text) for text in dict.fromkeys(texts)}
    plain = [text for text in texts if parsed[text] is None]
    return plain, [parsed[text] for text in texts if parsed[text] is not None]
