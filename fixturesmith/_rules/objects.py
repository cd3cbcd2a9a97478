"""Rows as instances of the user's dataclass, NamedTuple, attrs class, pydantic model or Struct."""

import dataclasses
import inspect
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from enum import Enum
from functools import cache
from importlib import import_module
from numbers import Number
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin, get_type_hints

from fixturesmith._core import paths
from fixturesmith._core.numbers import parse_number
from fixturesmith._core.rows import Row
from fixturesmith._core.times import ISO, parse_time
from fixturesmith._core.words import listed
from fixturesmith._ledger.formats import format_named
from fixturesmith._rules.errors import UnusableRule
from fixturesmith._shape.model import Shape

_ABSENT = object()
_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class Attribute(NamedTuple):
    """One argument of a class's constructor."""

    # As an instance has it, and as the constructor takes it.
    name: str
    keyword: str
    annotation: Any
    is_required: bool


def is_row_class(kind: object) -> bool:
    if not isinstance(kind, type):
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
        collection = _members(annotation)[0]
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
            Attribute(name, field.alias or name, field.annotation, field.is_required())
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
        found.append(Attribute(name, keyword, hints.get(name, Any), is_required))
    return tuple(found)


class ObjectBuilder:
    """Matches attributes to fields by name, and reads text as the type that is annotated."""

    def __init__(self, shape: Shape | None) -> None:
        self._shape = shape
        self._routes: dict[tuple[type, str], dict[str, tuple[str, ...]]] = {}

    def build(self, kind: type, rows: Sequence[Row]) -> list[Any]:
        if self._shape:
            rows = [self._shape.without_blanks(row) for row in rows]
        return [self._object(kind, row, paths.ROOT) for row in rows]

    def routes(self, kind: type, holder: str = paths.ROOT) -> dict[str, tuple[str, ...]]:
        """For each attribute's name, the keys that lead to its value from the object `holder`."""
        if (kind, holder) not in self._routes:
            known = _routes_by_name(self._shape, holder) if self._shape else {}
            routes = {}
            for each in attributes_of(kind):
                if route := known.get(plain_name(each.keyword)) or known.get(plain_name(each.name)):
                    routes[each.name] = route
            if known and holder == paths.ROOT:
                _require_fields(kind, routes)
            self._routes[kind, holder] = routes
        return self._routes[kind, holder]

    def _object(self, kind: Any, row: Row, holder: str) -> Any:
        routes = self.routes(kind, holder)
        is_model = hasattr(kind, "model_validate")
        # A model's own validators may want keys that are none of its fields.
        arguments = dict(row) if is_model else {}
        for each in attributes_of(kind):
            route = routes.get(each.name, (each.keyword,))
            value = _follow(row, route)
            if value is _ABSENT:
                if each.is_required:
                    arguments[each.keyword] = self._blank(each)
                continue
            if is_model and len(route) == 1:
                arguments.pop(route[0], None)
            path = paths.join([*paths.split(holder), *route])
            try:
                arguments[each.keyword] = self._converted(value, each.annotation, path)
            except ValueError:
                if not is_model:
                    raise
                arguments[each.keyword] = value  # its validator may know how to read it
        return kind.model_validate(arguments) if is_model else kind(**arguments)

    def _blank(self, attribute: Attribute) -> Any:
        """What a required attribute holds when the row lacks its field."""
        is_tabular = self._shape is not None and format_named(self._shape.kind).is_tabular
        return "" if is_tabular and _members(attribute.annotation) == (str,) else None

    def _converted(self, value: Any, annotation: Any, path: str) -> Any:
        members = _members(annotation)
        if value is None or type(value) in members:
            return value
        for member in members:
            with suppress(ValueError, KeyError, ArithmeticError):
                return self._as_type(value, member, path)
        # Text in place of an enum would equal none of its members, and be miscounted silently.
        if isinstance(value, str) and all(map(_is_never_text, members)):
            raise ValueError(f"{path} has a value that is no {members[0].__name__}")
        return value

    def _as_type(self, value: Any, kind: Any, path: str) -> Any:
        """Raises ValueError if the value is not of that type, however it is written."""
        origin, items = get_origin(kind) or kind, get_args(kind)
        if isinstance(value, dict) and is_row_class(kind):
            return self._object(kind, value, path)
        if isinstance(value, dict) and len(items) == 2:
            inside = paths.child(path, paths.Marker.ANY_KEY)
            return {key: self._converted(item, items[1], inside) for key, item in value.items()}
        if isinstance(value, list) and items:
            inside = paths.child(path, paths.Marker.ITEM)
            container = origin if origin in (tuple, set, frozenset) else list
            return container(self._converted(item, items[0], inside) for item in value)
        if isinstance(kind, type) and issubclass(kind, Enum):
            return _as_member(value, kind)
        field = self._shape.fields.get(path) if self._shape else None
        if kind in (datetime, date):
            layout = field.layout if field and field.is_time else None
            moment = parse_time(value, layout or ISO)
            if moment is not None:
                return moment if kind is datetime else moment.date()
        if kind in (int, float, Decimal):
            mark = field.layout if field and field.format == "number" else None
            return _as_number(value, kind, mark or ".")
        if kind is bool and isinstance(value, str):
            return _BOOLEANS[value.lower()]
        raise ValueError


def _require_fields(kind: type, routes: Mapping[str, object]) -> None:
    """Refuse a class that was not made for this ledger."""
    lacking = [
        each.name
        for each in attributes_of(kind)
        if each.is_required
        and each.name not in routes
        and NoneType not in _members(each.annotation)
    ]
    # A model's validators may work a field out from others.
    if not routes or (lacking and not hasattr(kind, "model_validate")):
        raise UnusableRule(
            "bad-rule",
            f"The ledger has no field named like {listed(lacking) or 'any attribute'} of "
            f"{kind.__name__}. Name the function that reads the file with --via module:loader.",
        )


def _is_never_text(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Enum | Number | date | NoneType)


def _as_member(value: Any, kind: type[Enum]) -> Enum:
    with suppress(ValueError):
        return kind(value)
    for name, member in kind.__members__.items():
        if plain_name(str(value)) in (plain_name(name), plain_name(str(member.value))):
            return member
    raise ValueError


def _as_number(value: Any, kind: type, decimal_mark: str) -> Any:
    if isinstance(value, str):
        number = parse_number(value, decimal_mark)
    else:
        number = Decimal(repr(value)) if type(value) in (int, float) else None
    if number is None or (kind is int and number != int(number)):
        raise ValueError
    return kind(number)


def _members(annotation: Any) -> tuple[Any, ...]:
    """The types that an annotation allows."""
    if get_origin(annotation) is Annotated:
        return _members(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return tuple(member for each in get_args(annotation) for member in _members(each))
    return (annotation,)


def plain_name(name: str) -> str:
    """`Paid out`, `paidOut` and `paid_out` are one name."""
    return re.sub(r"[\W_]", "", name).casefold()


def _routes_by_name(shape: Shape, holder: str) -> dict[str, tuple[str, ...]]:
    """The fields under `holder` by plain name: `likes` and `metrics_likes` name `metrics.likes`."""
    depth = len(paths.split(holder))
    whole: dict[str, tuple[str, ...]] = {}
    by_last_key: dict[str, list[tuple[str, ...]]] = {}
    for path in sorted(shape.fields, key=lambda path: len(paths.split(path))):
        steps = paths.split(path)[depth:]
        keys = tuple(step for step in steps if isinstance(step, str))
        if keys and keys == steps and (not holder or paths.is_under(path, holder)):
            whole.setdefault(plain_name("".join(keys)), keys)
            by_last_key.setdefault(plain_name(keys[-1]), []).append(keys)
    unambiguous = {name: found[0] for name, found in by_last_key.items() if len(found) == 1}
    return unambiguous | whole


def _follow(value: Any, keys: tuple[str, ...]) -> Any:
    for key in keys:
        value = value.get(key, _ABSENT) if isinstance(value, Mapping) else _ABSENT
    return value
