"""Turning the values that a module makes into candidates for rows."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any

from fixturesmith._check.candidates import Candidate, Helper
from fixturesmith._check.python.context import Module
from fixturesmith._check.python.json_strings import json_candidates
from fixturesmith._check.python.positions import CodePosition, location_of
from fixturesmith._check.python.prefilter import may_hold_csv
from fixturesmith._check.python.runner import follow_module
from fixturesmith._check.python.values import (
    Dict,
    List,
    Role,
    Text,
    Tracked,
    Value,
    is_scalar,
    is_strings,
    reachable,
)
from fixturesmith._check.recognise import Recogniser
from fixturesmith._core import paths
from fixturesmith._core.source_text import Location, SourceText
from fixturesmith._ledger.positions import HOLE, UNKNOWN, Route, RowPosition

_MAX_DEPTH = 30


def python_candidates(
    source: SourceText, tree: ast.Module, recogniser: Recogniser
) -> Iterator[Candidate]:
    module, made = Module(source, tree), follow_module(tree)
    _set_fields_aside(made, recogniser)
    lists, keys_above = _lists_of(made), _keys_above_lists(made)
    lines_of_text = _dumped_lines(made)
    expected = _expected_items(made)
    fixture_location = cache(partial(_fixture_location, source))
    for value in made:
        if not value.stands_alone:
            continue
        found = []
        for candidate in _candidates(module, value, recogniser):
            lines = {each.location.first for each in (candidate, candidate.helper) if each}
            purpose = ". ".join(filter(None, map(module.purpose_at, sorted(lines))))
            items = _scalar_items(candidate.row)
            is_echoed = bool(items) and any(items <= each for each in expected)
            found.append(replace(candidate, purpose=purpose, is_echoed=is_echoed))
        if len(found) == 1 and value in lists:
            for holder in lists[value]:
                fixture, key = fixture_location(holder), keys_above.get(holder)
                yield replace(found[0], group=holder, fixture=fixture, listed_under=key)
        elif value in lines_of_text:
            yield from (replace(each, group=lines_of_text[value]) for each in found)
        else:
            yield from found


def _candidates(module: Module, value: Tracked, recogniser: Recogniser) -> list[Candidate]:
    source = module.source
    if isinstance(value, Dict):
        may_be_row = not value.is_open and not recogniser.known.names.isdisjoint(value.items)
        return [_dict_candidate(module, value)] if may_be_row else []
    if isinstance(value, Text):
        return _text_candidates(source, value, recogniser)
    # `csv.reader` takes a list of lines.
    if is_strings(value) and len(value.items) > 1 and not value.is_arguments:
        return _text_candidates(source, Text(value.node, text="\n".join(value.items)), recogniser)
    if isinstance(value, List) and _has_header(value, recogniser):
        from fixturesmith._check.python.csv_lists import list_candidates

        return list(list_candidates(source, value))
    return []


def _has_header(table: List, recogniser: Recogniser) -> bool:
    header = table.items[0] if table.items and not table.is_arguments else None
    return is_strings(header) and header.exact and recogniser.known.columns_among(header.items) > 1


def _text_candidates(source: SourceText, made: Text, recogniser: Recogniser) -> list[Candidate]:
    found = list(json_candidates(source, made, recogniser))
    if not found and may_hold_csv(made.text, recogniser):
        from fixturesmith._check.python.csv_strings import csv_candidates

        found = list(csv_candidates(source, made, recogniser))
    return found


def _set_fields_aside(made: list[Tracked], recogniser: Recogniser) -> None:
    """What a row holds in one of its fields is judged with the row, not as another row."""
    known = recogniser.known
    for each in made:
        if not isinstance(each, Dict) or known.containers.isdisjoint(each.items):
            continue
        is_row_like = 2 * len(known.names.intersection(each.items)) >= len(each.items)
        if is_row_like:
            for key in known.containers.intersection(each.items):
                for inner in reachable(each.items[key]):
                    inner.roles.add(Role.NEVER)


def _lists_of(made: list[Tracked]) -> dict[Tracked, list[List]]:
    """The lists that each value is written in."""
    lists: dict[Tracked, list[List]] = defaultdict(list)
    for each in made:
        if isinstance(each, List) and each.stands_alone and not each.is_arguments:
            for item in dict.fromkeys(i for i in each.items if isinstance(i, Dict | Text)):
                lists[item].append(each)
    return lists


def _dumped_lines(made: list[Tracked]) -> dict[Tracked, Text]:
    """The dicts that become lines of a text, as in `json.dumps(row) + "\\n"`, each with it."""
    found: dict[Tracked, Text] = {}
    for each in made:
        if isinstance(each, Text) and "\n" in each.text:
            rows = (row for row in reachable(each, into_dicts=False) if isinstance(row, Dict))
            found |= dict.fromkeys(rows, each)
    return found


def _keys_above_lists(made: list[Tracked]) -> dict[List, str]:
    """The lists that are values of a dict, each with its key. Keywords of a call don't count."""
    keys: dict[List, str] = {}
    for each in made:
        if isinstance(each, Dict) and isinstance(each.node, ast.Dict):
            keys |= {value: key for key, value in each.items.items() if isinstance(value, List)}
    return keys


def _expected_items(made: list[Tracked]) -> set[frozenset[Any]]:
    """The plain items of each dict that the file compares with a result."""
    expected = set()
    for each in made:
        is_expected = not each.stands_alone and each.roles & {Role.ASIDE, Role.NEVER}
        is_literal = isinstance(each.node, ast.Dict)
        if isinstance(each, Dict) and is_expected and is_literal:
            expected.add(_scalar_items(each.items))
    return expected - {frozenset()}


def _scalar_items(items: Mapping[str, Value]) -> frozenset[Any]:
    return frozenset((key, value) for key, value in items.items() if is_scalar(value))


def _fixture_location(source: SourceText, holder: List) -> Location | None:
    """Where the list stands, if it is all rows that will be judged, each once."""
    items = holder.items
    is_plain = all(isinstance(i, Text) or (isinstance(i, Dict) and not i.is_open) for i in items)
    is_fixture = holder.exact and is_plain and len(set(items)) == len(items)
    return location_of(source, holder.node) if is_fixture else None


def _dict_candidate(module: Module, made: Dict) -> Candidate:
    unsure: set[str] = set()
    row = _as_json(made, paths.ROOT, unsure)
    if made.is_converted:  # there, None is how a row lacks a field
        unsure.update(paths.child(paths.ROOT, key) for key in row if row[key] is None)
        row = {key: value for key, value in row.items() if value is not None}
    return Candidate(
        row,
        location_of(module.source, (made.caller or made).node),
        partial(_position, module, made),
        is_converted=made.is_converted,
        is_logged=made.is_logged,
        unsure=frozenset(unsure),
        helper=_helper(module, made) if made.caller else None,
        bases=frozenset(CodePosition.of(module, base.caller or base) for base in made.bases),
    )


def _helper(module: Module, made: Dict) -> Helper:
    literal = _helpers_literal(made)
    location, position = location_of(module.source, literal.node), CodePosition.of(module, literal)
    return Helper(location, position, frozenset(made.given_keys), frozenset(made.given_values))


def _helpers_literal(made: Dict) -> Dict:
    """Where a helper writes its fields: `base`, in `base = {...}; return base | changes`."""
    own = made.items.keys() - made.given_keys
    for base in made.bases:
        is_shared = base.is_argument or base.is_returned or base.overrides_caller
        if base.depth == made.depth and not is_shared and own <= base.items.keys():
            return base
    return made


def _position(module: Module, value: Value, route: Route) -> RowPosition | None:
    for step in route:
        value = value.items[step]
    return CodePosition.of(module, value.caller or value)


def _as_json(value: Value, path: str, unsure: set[str], within: tuple[Value, ...] = ()) -> Any:
    if is_scalar(value):
        return value
    if isinstance(value, Text):
        return HOLE if HOLE in value.text else value.text
    if not isinstance(value, Dict | List) or value in within or len(within) > _MAX_DEPTH:
        return UNKNOWN
    within = (*within, value)
    if isinstance(value, List):
        inner = paths.child(path, paths.Marker.ITEM)
        items = [_as_json(item, inner, unsure, within) for item in value.items]
        return items if value.exact else [*items, UNKNOWN]
    if value.is_open:
        return UNKNOWN
    unsure.update(paths.child(path, key) for key in value.unsure)
    return {k: _as_json(v, paths.child(path, k), unsure, within) for k, v in value.items.items()}
