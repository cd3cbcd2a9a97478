"""Rows turned on their side, which is the cheap way to look at many values."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple

from fixturesmith._core import paths
from fixturesmith._core.paths import Marker
from fixturesmith._core.rows import Row, parse_inside
from fixturesmith._mask.hints import hint_of_key
from fixturesmith._mask.kinds import Kind
from fixturesmith._mask.labels import item_labels

_NAME_KEYS = ("name", "Name", "key", "Key", "field", "type", "k")
VALUE_KEYS = frozenset(("value", "Value", "v", "old", "new", "old_value", "new_value"))


class Place(NamedTuple):
    """A field. In a map, an entry with a telling key such as `password` is a place of its own."""

    path: str
    key: str = ""


class Column(NamedTuple):
    place: Place
    texts: list[str]
    numbers: list[int | float]
    # The keys of the objects here.
    keys: list[str]


PlaceOf = Callable[[Place, str], Place]


def columns(rows: Sequence[Row], maps: Container[str], entry: PlaceOf) -> Iterator[Column]:
    """Every place with its values, in order. `entry` gives the place of a map's entry."""
    pending: list[tuple[Place, Sequence[Any]]] = [(Place(paths.ROOT), rows)]
    while pending:
        place, values = pending.pop()
        types = set(map(type, values))
        texts, inside = _split_texts(_of_type(values, types, str))
        numbers = _of_type(values, types, int) + _of_type(values, types, float)
        by_key: defaultdict[str, list[Any]] = defaultdict(list)
        objects = _of_type(values, types, dict)
        for each in objects:
            for key, value in each.items():
                by_key[key].append(value)
        yield Column(place, texts, numbers, list(by_key))

        inner: defaultdict[Place, list[Any]] = defaultdict(list)
        for key, found in by_key.items():
            if place.path in maps:
                inner[entry(place, key)] += found
            elif key in VALUE_KEYS:
                for each in (each for each in objects if key in each):
                    inner[member(place, key, each)].append(each[key])
            else:
                inner[step(place, key)] += found
        for each in _of_type(values, types, list):
            if not _may_have_labels(each):
                inner[step(place, Marker.ITEM)] += each
                continue
            for item_place, item in items(place, each):
                inner[item_place].append(item)
        if inside:
            inner[step(place, Marker.INSIDE)] = inside
        pending += reversed(inner.items())


@lru_cache(maxsize=1 << 14)
def step(place: Place, into: paths.Step) -> Place:
    """One step further in. The items of an array still belong to the key that holds it."""
    return Place(paths.child(place.path, into), place.key)


def items(place: Place, values: list[Any]) -> Iterator[tuple[Place, Any]]:
    """An array's items with their places. In ["--password", ...], the flag acts as a key."""
    inner = step(place, Marker.ITEM)
    if not _may_have_labels(values):
        return zip(repeat(inner), values)
    labels = item_labels(values, is_nested=place.path.endswith(Marker.ITEM.value))
    return ((Place(inner.path, labels.get(at, inner.key)), item) for at, item in enumerate(values))


def member(place: Place, key: str, holder: Row) -> Place:
    """A field's place. In {"name": "password", "value": ...}, the name acts as the value's key."""
    for name in map(holder.get, _NAME_KEYS) if key in VALUE_KEYS else ():
        if isinstance(name, str) and len(name) <= 60 and isinstance(hint_of_key(name), Kind):
            return Place(paths.child(place.path, key), name)
    return step(place, key)


def _may_have_labels(values: list[Any]) -> bool:
    return len(values) > 1 and str in map(type, values)


def _of_type(values: Sequence[Any], types: set[type], wanted: type) -> list[Any]:
    if wanted not in types:
        return []
    return list(values) if len(types) == 1 else [each for each in values if type(each) is wanted]


def _split_texts(texts: list[str]) -> tuple[list[str], list[Any]]:
    """Plain strings, and the values of the strings that hold JSON."""
    if {text[:1] for text in texts}.isdisjoint("[{"):
        return texts, []
    parsed = {text: parse_inside(text) for text in dict.fromkeys(texts)}
    plain = [text for text in texts if parsed[text] is None]
    return plain, [parsed[text] for text in texts if parsed[text] is not None]
