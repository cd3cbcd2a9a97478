"""Rows and their JSON values."""

import json
from typing import Any

Row = dict[str, Any]
Scalar = str | int | float | bool | None

TYPE_NAMES: dict[type, str] = {
    type(None): "null",
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
}
# Past this, raising --max-depth might not be enough to read the ledger at all.
_MAX_DEPTH_INSIDE = 200
_NESTED = frozenset({dict, list})
# On a short text, `json.loads` spends longer around this call than in it.
_decode_start = json.JSONDecoder().raw_decode


def parse_inside(text: str) -> Row | list[Any] | None:
    """The object or array that a string holds as JSON, or None."""
    if not text.startswith(("{", "[")):
        return None
    try:
        value, end = _decode_start(text)
    except (ValueError, RecursionError):
        return None
    return None if text[end:].strip(" \t\r\n") or is_too_deep_inside(value, text) else value


def is_too_deep_inside(value: Any, text: str) -> bool:
    """Whether JSON in a string must stay text. The parser's own limit varies with the stack."""
    if len(text) <= 2 * _MAX_DEPTH_INSIDE:
        return False
    brackets = text.count("[") + text.count("{")
    return brackets > _MAX_DEPTH_INSIDE and nests_deeper([value], _MAX_DEPTH_INSIDE)


def nests_deeper(values: list[Any], max_depth: int) -> bool:
    """Whether any value nests past the limit. A flat row has depth 1."""
    for _ in range(max_depth):
        values = [
            child
            for value in values
            for child in (value.values() if type(value) is dict else value)
            if type(child) in _NESTED
        ]
        if not values:
            return False
    return True


def dump_like(value: Any, model: str) -> str:
    """`value` as JSON, spaced and escaped as the JSON text `model` is."""
    spaced = '": ' in model if '":' in model else ", " in model
    separators = (", ", ": ") if spaced else (",", ":")
    text = json.dumps(value, separators=separators, ensure_ascii=model.isascii() and "\\u" in model)
    return _encodable(text)


def to_json(value: Any) -> str:
    """Readable JSON that can always be encoded as UTF-8."""
    return _encodable(json.dumps(value, ensure_ascii=False))


def _encodable(text: str) -> str:
    # Python's escape for a lone surrogate is also JSON's.
    return text.encode("utf-8", "backslashreplace").decode("utf-8")


def fresh(value: Any) -> Any:
    """A deep copy of a JSON value; much quicker than `copy.deepcopy`."""
    # The search copies every ledger that it tries, so a scalar is spared the call.
    if type(value) is dict:
        return {key: fresh(each) if type(each) in _NESTED else each for key, each in value.items()}
    if type(value) is list:
        return [fresh(each) if type(each) in _NESTED else each for each in value]
    return value


def same(a: object, b: object) -> bool:
    """Equality of JSON scalars, in which true is not 1."""
    return a == b and isinstance(a, bool) == isinstance(b, bool)
