"""A file that is one object, with its rows in an array inside: `{"Records": [...]}`."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._core.words import listed
from fixturesmith._ledger.files.text_file import TextFile
from fixturesmith._ledger.json.stream import CutShort, JsonStream

Keys = tuple[str, ...]

# The --rows-at that says that there is no wrapper.
NO_WRAPPER = "."
_MAX_DEPTH = 10
_MAX_ITEMS_KEPT = 20
# The longest array is the rows only if it is this many times as long as the next.
_CLEAR_LEAD = 5


@dataclass
class Wrapper:
    """A file's first object, with its arrays of objects and its long arrays left empty."""

    members: Row = field(default_factory=dict)
    # How many objects each of the emptied arrays held.
    arrays: dict[Keys, int] = field(default_factory=dict)
    is_whole_file: bool = True


def read_wrapper(file: TextFile) -> Wrapper | None:
    """None if the file does not start with a sound object. Reading its rows then says why."""
    wrapper, stream = Wrapper(), JsonStream(file)
    try:
        if stream.peek() != "{":
            return None
        _read_members(stream, (), wrapper.members, wrapper.arrays)
        wrapper.is_whole_file = not stream.peek()
    except CutShort:
        pass
    except (Error, ValueError):
        return None
    return wrapper


def _read_members(stream: JsonStream, keys: Keys, members: Row, arrays: dict[Keys, int]) -> None:
    for key in stream.keys():  # noqa: SIM118
        start = stream.peek()
        if start == "{" and len(keys) < _MAX_DEPTH:
            members[key] = {}
            _read_members(stream, (*keys, key), members[key], arrays)
        elif start == "[":
            members[key] = []
            members[key] = _read_array(stream, (*keys, key), arrays)
        else:
            members[key] = json.loads(stream.value())


def _read_array(stream: JsonStream, keys: Keys, arrays: dict[Keys, int]) -> list[Any]:
    arrays[keys] = 0
    others: list[str] = []
    for _ in stream.items():
        text = stream.value()
        if text.startswith("{"):
            arrays[keys] += 1
        elif len(others) <= _MAX_ITEMS_KEPT:
            others.append(text)
    if arrays[keys] or len(others) > _MAX_ITEMS_KEPT:
        return []
    return list(map(json.loads, others))


def guess_rows_at(label: str, wrappers: Sequence[Wrapper]) -> Keys:
    """The array that every file has and that holds most objects by far; () if there is none."""
    lengths: Counter[Keys] = Counter()
    for keys in wrappers[0].arrays:
        if all(keys in each.arrays for each in wrappers):
            lengths[keys] = sum(each.arrays[keys] for each in wrappers)
    ranked = (+lengths).most_common()
    if len(ranked) > 1 and ranked[0][1] < _CLEAR_LEAD * ranked[1][1]:
        arrays = listed((f"{paths.join(keys)} ({count:,})" for keys, count in ranked), 3)
        raise Error(
            "ambiguous-rows",
            f"{label} is one object with several arrays of objects: {arrays}. Name the one that "
            f"holds the rows with --rows-at PATH, or use --rows-at {NO_WRAPPER} if it is one row.",
        )
    if ranked:
        return ranked[0][0]
    # `{"Records": []}` has no rows, rather than being one.
    is_empty_page = all(list(each.members.values()) == [[]] for each in wrappers)
    return next(iter(lengths), ()) if is_empty_page else ()


def given_rows_at(path: str) -> Keys:
    steps = () if path == NO_WRAPPER else paths.split(path.removesuffix("[]"))
    keys = tuple(step for step in steps if isinstance(step, str))
    if keys != steps:
        raise Error("bad-settings", f"--rows-at takes keys, such as data.items, not {path}.")
    return keys
