"""Turning the values that a module makes into candidates for rows."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from typing import Any

from fixturesmith._check.candidates import HOLE, UNKNOWN, Candidate, Helper, Lines, Route, Spot
from fixturesmith._check.mentions import may_hold_csv
from fixturesmith._check.python.module import follow_module
from fixturesmith._check.python.spots import CodeSpot
from fixturesmith._check.python.strings import json_candidates
from fixturesmith._check.python.values import (
    Dict,
    List,
    Role,
    Text,
    Tracked,
    Value,
    is_scalar,
    reachable,
)
from fixturesmith._check.recognise import Recogniser
from fixturesmith._check.source import Source
from fixturesmith._core import paths

_DEEPEST = 30


def python_candidates(source: Source, tree: ast.Module, known: Recogniser) -> Iterator[Candidate]:
    made = follow_module(tree)
    _set_fields_aside(made, known)
    lists = _lists_of(made)
    as_fixture = cache(_as_fixture)
    for each in made:
        if not each.stands_alone:
            continue
        if isinstance(each, Text):
            found = _text_candidates(source, each, known)
        elif isinstance(each, List):
            found = _lines_candidates(source, each, known)
        elif isinstance(each, Dict) and not each.open and not known.names.isdisjoint(each.items):
            found = [_dict_candidate(source, each)]
        else:
            continue
        for candidate in found:
            holders = lists.get(each, []) if len(found) == 1 else []
            for holder in holders:
                yield replace(candidate, group=holder, fixture=as_fixture(holder))
            if not holders:
                yield candidate


def _text_candidates(source: Source, made: Text, known: Recogniser) -> list[Candidate]:
    found = list(json_candidates(source, made, known))
    if not found and may_hold_csv(made.text, known):
        from fixturesmith._check.python.csv_strings import csv_candidates

        found = list(csv_candidates(source, made, known))
    return found


def _lines_candidates(source: Source, made: List, known: Recogniser) -> list[Candidate]:
    """`csv.reader` takes a list of lines."""
    lines = made.items
    if len(lines) > 1 and all(isinstance(each, str) for each in lines):
        return _text_candidates(source, Text(made.node, text="\n".join(lines)), known)
    return []


def _set_fields_aside(made: list[Tracked], known: Recogniser) -> None:
    """What a row holds in one of its fields is judged with the row, not as another row."""
    for each in made:
        if isinstance(each, Dict) and not known.containers.isdisjoint(each.items):
            is_row_like = len(known.names.intersection(each.items)) * 2 >= len(each.items)
            for key in known.containers.intersection(each.items) if is_row_like else ():
                for inner in reachable(each.items[key]):
                    inner.roles.add(Role.NEVER)


def _lists_of(made: list[Tracked]) -> dict[Tracked, list[List]]:
    """The lists that each value is written in. A call's arguments are not a list."""
    lists: dict[Tracked, list[List]] = defaultdict(list)
    for each in made:
        if isinstance(each, List) and each.stands_alone and not isinstance(each.node, ast.Call):
            for item in dict.fromkeys(i for i in each.items if isinstance(i, Dict | Text)):
                lists[item].append(each)
    return lists


def _as_fixture(holder: List) -> Lines | None:
    """Where the list stands, if it is all rows that will be judged, each once."""
    items = holder.items
    is_plain = all(isinstance(i, Text) or (isinstance(i, Dict) and not i.open) for i in items)
    return _lines(holder) if holder.exact and is_plain and len(set(items)) == len(items) else None


def _dict_candidate(source: Source, made: Dict) -> Candidate:
    unsure: set[str] = set()
    row = _as_json(made, paths.ROOT, unsure)
    helper = None
    if made.origin:
        literal = _helpers_literal(made)
        spot = CodeSpot.of(source, literal)
        helper = Helper(_lines(literal), spot, frozenset(made.given), frozenset(made.passed))
    return Candidate(
        row,
        _lines(made.origin or made),
        partial(_spot, source, made),
        unsure=frozenset(unsure),
        helper=helper,
        bases=frozenset(CodeSpot.of(source, base.origin or base) for base in made.bases),
    )


def _helpers_literal(made: Dict) -> Dict:
    """Where a helper writes its fields: `base`, in `base = {...}; return base | changes`."""
    own = made.items.keys() - made.given
    local = (
        base
        for base in made.bases
        if base.depth == made.depth and not (base.is_argument or base.is_returned)
    )
    return next((base for base in local if own <= base.items.keys()), made)


def _lines(made: Tracked) -> Lines:
    return Lines(made.node.lineno, made.node.end_lineno or 0, made.node.col_offset)


def _spot(source: Source, value: Value, route: Route) -> Spot | None:
    for step in route:
        value = value.items[step]
    return CodeSpot.of(source, value.origin or value)


def _as_json(value: Value, path: str, unsure: set[str], within: tuple[Value, ...] = ()) -> Any:
    if is_scalar(value):
        return value
    if isinstance(value, Text):
        return HOLE if HOLE in value.text else value.text
    if not isinstance(value, Dict | List) or value in within or len(within) > _DEEPEST:
        return UNKNOWN
    within = (*within, value)
    if isinstance(value, List):
        inner = paths.child(path, paths.Marker.ITEM)
        items = [_as_json(item, inner, unsure, within) for item in value.items]
        return items if value.exact else [*items, UNKNOWN]
    if value.open:
        return UNKNOWN
    unsure.update(paths.child(path, key) for key in value.unsure)
    return {k: _as_json(v, paths.child(path, k), unsure, within) for k, v in value.items.items()}
