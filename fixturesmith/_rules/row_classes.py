"""The user's classes for rows: dataclasses, NamedTuples, attrs, pydantic and msgspec classes."""

import dataclasses
import inspect
import re
import sys
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from datetime import date
from enum import Enum
from functools import cache
from importlib import import_module
from itertools import chain
from numbers import Number
from pathlib import PurePath
from types import UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin, get_type_hints
from uuid import UUID

_MAX_DEPTH = 8


class Attribute(NamedTuple):
    """One argument of a class's constructor."""

    # As an instance has it, and as the constructor takes it.
    name: str
    keyword: str
    annotation: Any
    is_required: bool
    default: Any


def is_row_class(kind: object) -> bool:
    if not isinstance(kind, type) or kind.__module__ == "builtins":
        return False
    marks = ("_fields", "__attrs_attrs__", "model_fields", "__struct_fields__")
    return dataclasses.is_dataclass(kind) or any(hasattr(kind, mark) for mark in marks)


def item_class(annotation: Any, function: Any) -> type | None:
    """The class in an annotation such as `Iterable[Post]`, if rows can be made into it."""
    home = inspect.unwrap(getattr(function, "func", function))
    module = sys.modules.get(getattr(home, "__module__", ""))
    names = getattr(home, "__globals__", None) or getattr(module, "__dict__", {})
    if isinstance(annotation, str):
        # Only the item is looked up: `Iterable` itself is often imported for type checkers alone.
        match = re.fullmatch(r"""[\w.]+\[['"]?([\w.]+)['"]?(?:, \.\.\.)?\].*""", annotation)
        item: Any = match[1] if match else None
    else:
        collection = allowed_types(annotation)[0]
        origin = get_origin(collection)
        is_iterable = isinstance(origin, type) and issubclass(origin, Iterable)
        item = next(iter(get_args(collection)), None) if is_iterable else None
    item = getattr(item, "__forward_arg__", item)
    if isinstance(item, str):
        first, *rest = item.split(".")
        item = names.get(first) or _loaded_class(first, module)
        for name in rest:
            item = getattr(item, name, None)
    return item if is_row_class(item) else None


def _loaded_class(name: str, module: Any) -> type | None:
    """A class that `module` imports only under TYPE_CHECKING."""
    with suppress(OSError, TypeError, ImportError):
        line = re.search(
            rf"from ([\w.]+) import (?:\([^)]*|.*)\b{name}\b", inspect.getsource(module)
        )
        if line:
            return getattr(import_module(line[1], module.__package__), name, None)
    return None


@cache
def attributes_of(kind: type) -> tuple[Attribute, ...]:
    if model_fields := getattr(kind, "model_fields", None):
        return tuple(
            Attribute(
                name, field.alias or name, field.annotation, field.is_required(), field.default
            )
            for name, field in model_fields.items()
        )
    try:
        hints = get_type_hints(kind)
    except (NameError, TypeError):
        hints = {}  # the values then stay as the ledger has them
    found = []
    for keyword, parameter in inspect.signature(kind).parameters.items():
        # attrs drops the underscore of a private name from the constructor's.
        name = f"_{keyword}" if f"_{keyword}" in hints else keyword
        is_required = parameter.default is parameter.empty
        found.append(Attribute(name, keyword, hints.get(name, Any), is_required, parameter.default))
    return tuple(found)


def allowed_types(annotation: Any) -> tuple[Any, ...]:
    """The types that an annotation allows."""
    if get_origin(annotation) is Annotated:
        return allowed_types(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return tuple(chain.from_iterable(map(allowed_types, get_args(annotation))))
    return (annotation,)


def plain_values(value: Any, depth: int = 0) -> Any:
    """An object's attributes as JSON values. Those that are None are left out, as if absent."""
    if isinstance(value, Enum):
        return value.value if isinstance(value.value, str) else value.name
    if value is None or type(value) in (bool, int, float, str):
        return value
    if depth > _MAX_DEPTH:
        return None
    if is_row_class(type(value)):
        kind: type = type(value)
        held = {each.keyword: getattr(value, each.name, None) for each in attributes_of(kind)}
        value = {name: inner for name, inner in held.items() if inner is not None}
    if isinstance(value, Mapping):
        return {str(key): plain_values(inner, depth + 1) for key, inner in value.items()}
    if isinstance(value, list | tuple | Set):
        return [plain_values(item, depth + 1) for item in value]
    if isinstance(value, date):
        return value.isoformat()
    return str(value) if isinstance(value, str | Number | UUID | PurePath) else None
