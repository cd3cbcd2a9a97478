"""Telling maps, whose keys are data, from records, whose keys are fields.

A record mistaken for a map loses fields, and a map mistaken for a record only makes a longer
fixture. So an object is a record unless there is evidence.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterator, Sequence
from itertools import chain
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.rows import Row

_DATA = re.compile(
    r"[^\s@]++@[^\s@]++|[a-zA-Z][\w+.-]*+://.*|/.*/.*|[A-Z]:\\.*"  # addresses, URLs and paths
    r"|\+?\d[\d .:/T+Z-]*+|[0-9a-fA-F]*+:[0-9a-fA-F]*+:[0-9a-fA-F:]++"  # numbers, dates and IPs
    r"|(?:[A-Za-z]{1,8}+[_-])?(?=[a-zA-Z-]*+\d)(?:0x)?[0-9a-fA-F-]{12,}+",  # ids
    re.DOTALL,
)
# Countries and states; currencies and airports; languages and locales.
_CODES = tuple(map(re.compile, ("[A-Z]{2}", "[A-Z]{3}", "[a-z]{2}(?:[-_][A-Z]{2})?")))
_MAX_KEY_LENGTH = 500
_MAX_TAGS_TRIED = 60
_TAG_TYPES = (str, int)


# A value, and the objects around it, outermost first.
_Found = tuple[Any, tuple[Row, ...]]


def find_maps(rows: Sequence[Row], maps: Container[str], records: Container[str]) -> frozenset[str]:
    """The paths of the maps. `maps` and `records` are settled already."""
    found = set()
    pending: list[tuple[str, list[_Found]]] = [(paths.ROOT, [(row, ()) for row in rows])]
    while pending:
        path, column = pending.pop()
        objects = [each for each in column if isinstance(each[0], dict)]
        if objects and path and path not in records and (path in maps or _is_map(objects)):
            found.add(path)
        inner = defaultdict(list)
        for value, holders in column:
            around = (*holders, value) if isinstance(value, dict) else holders
            for inner_path, child in paths.children(value, path, found):
                kind = type(child)
                if kind is dict or kind is list or (kind is str and child[:1] in "{["):
                    inner[inner_path].append((child, around))
        pending += inner.items()
    return frozenset(found)


def _is_map(objects: list[_Found]) -> bool:
    values = [value for value, _ in objects if value]
    keys = Counter(chain.from_iterable(values))
    if not keys:
        return False
    data = sum(len(key) > _MAX_KEY_LENGTH or bool(_DATA.fullmatch(key)) for key in keys)
    is_steady = keys.total() == len(keys) * len(values) > 2 * len(keys)
    # Short numbers that are always there, such as percentiles or status codes, name fields.
    if 2 * data > len(keys) and not (is_steady and all(len(key) <= 4 for key in keys)):
        return True
    return _has_stray_keys(keys, values) and not _tag_decides(objects)


def _has_stray_keys(keys: Counter[str], objects: list[Row]) -> bool:
    """Whether keys come and go as data does: many of them, each in few objects, or all codes."""
    if len(keys) < 8:
        return False
    # The share of all the keys that the average object has.
    fullness = keys.total() / (len(keys) * len(objects))
    is_uniform = _is_uniform([child for each in objects for child in each.values()])
    if is_uniform and len(keys) >= 12 and fullness <= 0.75 and _are_codes(keys):
        return True
    if fullness > 0.25:
        return False
    numbered = max(Counter(re.sub(r"\d+", "0", key) for key in keys).values()) > 0.8 * len(keys)
    one_offs = sum(times == 1 for times in keys.values()) > 0.8 * len(keys)
    if is_uniform:
        return len(keys) >= 60 or (len(keys) >= 20 and (numbered or one_offs))
    return len(keys) >= 200 and (numbered or one_offs)


def _are_codes(keys: Collection[str]) -> bool:
    return any(sum(map(bool, map(code.fullmatch, keys))) >= 0.9 * len(keys) for code in _CODES)


def _is_uniform(values: list[Any]) -> bool:
    kinds = Counter(float if type(v) is int else type(v) for v in values if v is not None)
    return max(kinds.values(), default=0) >= 0.98 * kinds.total()


def _tag_decides(objects: list[_Found]) -> bool:
    """Whether, given the value of some nearby field, the keys are those of the time before."""
    contexts = [dict(_nearby(*each)) for each in objects]
    candidates = Counter(chain.from_iterable(contexts))
    for candidate, _ in candidates.most_common(_MAX_TAGS_TRIED):
        latest: dict[Any, Row] = {}
        followers = foreseen = total = 0
        for (found, _), context in zip(objects, contexts, strict=True):
            if candidate not in context:
                continue
            if (before := latest.get(context[candidate])) is not None:
                own = found.keys() - {candidate[-1]}
                followers += 1
                foreseen += len(own & before.keys())
                total += len(own)
            latest[context[candidate]] = found
        if len(latest) > 1 and followers >= len(objects) / 4 and foreseen >= 0.4 * total > 0:
            return True
    return False


def _nearby(found: Row, holders: tuple[Row, ...]) -> Iterator[tuple[tuple[int | str, ...], Any]]:
    """The strings and integers in an object, in those around it, and in their other children."""
    for level, holder in enumerate((*holders, found)):
        for key, value in holder.items():
            # A string that holds the object would foretell its keys every time.
            if isinstance(value, _TAG_TYPES) and not str(value).startswith(("{", "[")):
                yield (level, key), value
            elif isinstance(value, dict) and value is not found and len(value) <= 20:
                scalars = ((k, v) for k, v in value.items() if isinstance(v, _TAG_TYPES))
                yield from (((level, key, inner), v) for inner, v in scalars)
