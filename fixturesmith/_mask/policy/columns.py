"""Rows turned on their side, which is the cheap way to look at many values."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from fixturesmith._core import paths
from fixturesmith._core.paths import Marker
from fixturesmith._core.rows import Row, parse_inside
from fixturesmith._mask.text.hints import hint_of_key
from fixturesmith._mask.text.labels import item_labels, may_be_label
from fixturesmith._mask.text.spans import Kind

_NAME_KEYS = ("name", "Name", "key", "Key", "field", "label", "type", "k")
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


# Gives the place of a map's entry.
Entry = Callable[[Place, str], Place]


def columns(rows: Sequence[Row], maps: Container[str], entry: Entry) -> Iterator[Column]:
    """Every place with its values, parents first."""
    pending: list[tuple[Place, Sequence[Any]]] = [(Place(paths.ROOT), rows)]
    while pending:
        place, values = pending.pop()
        by_type = _by_type(values)
        texts, inside = _split_texts(by_type[str])
        by_key = _by_key(by_type[dict])
        yield Column(place, texts, by_type[int] + by_type[float], list(by_key))

        inner: defaultdict[Place, list[Any]] = defaultdict(list)
        for key, found in by_key.items():
            if place.path in maps:
                inner[entry(place, key)] += found
            elif key in VALUE_KEYS:
                for holder in (each for each in by_type[dict] if key in each):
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
    labels = item_labels(array, is_nested=place.path.endswith(Marker.ITEM.value))
    for at, item in enumerate(array):
        yield Place(inner.path, labels[at]) if at in labels else inner, item


def value_place(place: Place, key: str, holder: Row) -> Place:
    """In {"name": "password", "value": ...}, the name acts as the value's key."""
    for name in map(holder.get, _NAME_KEYS):
        if isinstance(name, str) and len(name) <= 60 and isinstance(hint_of_key(name), Kind):
            return Place(paths.child(place.path, key), name)
    return step(place, key)


def _by_type(values: Sequence[Any]) -> defaultdict[type, list[Any]]:
    types = set(map(type, values))
    if len(types) == 1:
        return defaultdict(list, {types.pop(): list(values)})
    return defaultdict(list, {each: [v for v in values if type(v) is each] for each in types})


def _by_key(objects: list[Row]) -> dict[str, list[Any]]:
    by_key = defaultdict(list)
    for each in objects:
        for key, value in each.items():
            by_key[key].append(value)
    return by_key


def _items_by_place(place: Place, arrays: list[list[Any]]) -> Iterator[tuple[Place, list[Any]]]:
    all_items = list(chain.from_iterable(arrays))
    if any(map(may_be_label, {item for item in all_items if type(item) is str})):
        yield from ((inner, [item]) for array in arrays for inner, item in items(place, array))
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
