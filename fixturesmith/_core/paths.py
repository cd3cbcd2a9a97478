"""Paths name fields: `metrics.likes`, `items[].sku`, `labels.*`, `"id.orig_h"`, `stats().n`."""

import json
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from enum import Enum
from functools import lru_cache
from typing import Any

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row, parse_inside, to_json


class Marker(Enum):
    ITEM = "[]"
    ANY_KEY = "*"
    INSIDE = "()"

    # Enum's own is written in Python, and markers are looked up for every value.
    __hash__ = object.__hash__


Step = str | Marker
# Where one value is. Unlike a path, it says which item of an array and which key of a map.
Address = tuple[str | int | Marker, ...]
ROOT = ""
_HOLDERS = (dict, list, str)

_PLAIN_KEY = re.compile(r'[^.\[\]()*"]+')
_KEY = re.compile(rf'"(?:[^"\\]|\\.)*"|\*|{_PLAIN_KEY.pattern}')


@lru_cache(maxsize=1 << 16)
def child(path: str, step: Step) -> str:
    if step is Marker.ITEM or step is Marker.INSIDE:
        return f"{path}{step.value}"
    name = "*" if step is Marker.ANY_KEY else _quoted(step)
    return f"{path}.{name}" if path else name


def _quoted(key: str) -> str:
    return key if _PLAIN_KEY.fullmatch(key) else to_json(key)


def join(steps: Iterable[Step]) -> str:
    path = ROOT
    for step in steps:
        path = child(path, step)
    return path


@lru_cache(maxsize=1 << 16)
def split(path: str) -> tuple[Step, ...]:
    steps: list[Step] = []
    at = 0
    while at < len(path):
        if steps and path.startswith(("[]", "()"), at):
            steps.append(Marker(path[at : at + 2]))
            at += 2
            continue
        if steps:
            if path[at] != ".":
                raise _bad_path(path)
            at += 1
        key = _KEY.match(path, at)
        if key is None:
            raise _bad_path(path)
        try:
            steps.append(_step(key[0]))
        except ValueError:
            raise _bad_path(path) from None
        at = key.end()
    return tuple(steps)


def _step(text: str) -> Step:
    if text == "*":
        return Marker.ANY_KEY
    return str(json.loads(text)) if text.startswith('"') else text


def _bad_path(path: str) -> Error:
    return Error(
        "bad-path",
        f"{path} is not a path. Write a.b, a[].b, a.* or a().b, and quote a key that holds . [ ] ( "
        f') * or " as JSON: {to_json(path)}.',
    )


@lru_cache(maxsize=1 << 16)
def parent(path: str) -> str:
    return join(split(path)[:-1])


def ancestors(path: str) -> Iterator[str]:
    """The fields that hold `path`, nearest first."""
    while path := parent(path):
        yield path


def innermost(fields: Sequence[str]) -> list[str]:
    """Each of the fields once, but for those that hold another of them."""
    holders: set[str] = set()
    for path in fields:
        holders.update(ancestors(path))
    return [path for path in dict.fromkeys(fields) if path not in holders]


def top_key(path: str) -> str:
    """The key of the row under which a field lies."""
    return str(split(path)[0])


def is_under(path: str, ancestor: str) -> bool:
    """Whether `path` is `ancestor` or lies inside it."""
    steps = split(ancestor)
    return split(path)[: len(steps)] == steps


@lru_cache(maxsize=1 << 16)
def scope(path: str) -> str:
    """The nearest array item or map entry around `path`, or ROOT if a row has it at most once."""
    steps = split(path)
    while steps and steps[-1] not in (Marker.ITEM, Marker.ANY_KEY):
        steps = steps[:-1]
    return join(steps)


def name(path: str) -> str:
    """The last key in a path: `sku` for `items[].sku`, and `tags` for `tags[]`."""
    return next((step for step in reversed(split(path)) if isinstance(step, str)), "")


def children(value: Any, path: str, maps: Container[str]) -> Iterator[tuple[str, Any]]:
    """The (path, value) pairs one step inside a value."""
    if isinstance(value, dict):
        is_map = path in maps
        for key, item in value.items():
            yield child(path, Marker.ANY_KEY if is_map else key), item
    elif isinstance(value, list):
        for item in value:
            yield child(path, Marker.ITEM), item
    elif isinstance(value, str) and (inside := parse_inside(value)) is not None:
        yield child(path, Marker.INSIDE), inside


def walk(value: Any, maps: Container[str] = (), path: str = ROOT) -> Iterator[tuple[str, Any]]:
    """Every (path, value) pair inside a value, parents first."""
    found: list[tuple[str, Any]] = []
    _gather(value, maps, path, found)
    return iter(found)


def _gather(value: Any, maps: Container[str], path: str, found: list[tuple[str, Any]]) -> None:
    # A list, because generators within generators take twice as long.
    for pair in children(value, path, maps):
        found.append(pair)
        inner = pair[1]
        if inner[:1] in "{[" if type(inner) is str else isinstance(inner, _HOLDERS):
            _gather(inner, maps, pair[0], found)


def values_at(row: Row, path: str) -> list[Any]:
    """The values of a field in a row: none if absent, several in arrays and maps."""
    return values_in([row], path)


def values_in(rows: list[Row], path: str) -> list[Any]:
    """The values of a field in all of the rows."""
    found: list[Any] = rows
    for step in split(path):
        if isinstance(step, str):
            found = [value[step] for value in found if isinstance(value, dict) and step in value]
        else:
            found = [inner for value in found for inner in _step_into(value, step)]
    return found


def _step_into(value: Any, step: Marker) -> Iterable[Any]:
    if step is Marker.ITEM:
        return value if isinstance(value, list) else ()
    if step is Marker.INSIDE:
        inside = parse_inside(value) if isinstance(value, str) else None
        return () if inside is None else (inside,)
    return value.values() if isinstance(value, dict) else ()
