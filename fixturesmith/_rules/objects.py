"""Rows as instances of the user's own classes, and back."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from enum import Enum
from numbers import Number
from types import NoneType
from typing import Any, get_args, get_origin

from fixturesmith._core import paths
from fixturesmith._core.numbers import parse_number
from fixturesmith._core.rows import Row
from fixturesmith._core.times import ISO, parse_time
from fixturesmith._core.words import listed
from fixturesmith._rules.errors import UnusableRule
from fixturesmith._rules.row_classes import Attribute, allowed_types, attributes_of, is_row_class
from fixturesmith._shape.model import Shape

_ABSENT = object()
_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class ObjectBuilder:
    """Matches attributes to fields by name, and reads text as the type that is annotated."""

    def __init__(self, shape: Shape | None) -> None:
        self._shape = shape
        self._routes: dict[tuple[type, str], dict[str, tuple[str, ...]]] = {}

    def build(self, kind: type, rows: Sequence[Row]) -> list[Any]:
        if self._shape:
            _require_fields(kind, self.routes(kind))
            rows = [self._shape.without_blanks(row) for row in rows]
        return [self._object(kind, row, paths.ROOT) for row in rows]

    def build_like(self, example: Any, row: Row) -> Any:
        """An object of the example's class. What the ledger has no field for is the example's."""
        row = self._shape.without_blanks(row) if self._shape else row
        return self._object(type(example), row, paths.ROOT, example)

    def routes(self, kind: type, holder: str = paths.ROOT) -> dict[str, tuple[str, ...]]:
        """For each attribute's name, the keys that lead to its value from the object `holder`."""
        if (kind, holder) not in self._routes:
            known = _routes_by_name(self._shape, holder) if self._shape else {}
            routes = {}
            for each in attributes_of(kind):
                if route := known.get(plain_name(each.keyword)) or known.get(plain_name(each.name)):
                    routes[each.name] = route
            self._routes[kind, holder] = routes
        return self._routes[kind, holder]

    def _object(self, kind: Any, row: Row, holder: str, example: Any = None) -> Any:
        routes = self.routes(kind, holder)
        is_model = hasattr(kind, "model_validate")
        # A model's own validators may want keys that are none of its fields.
        arguments = dict(row) if is_model else {}
        for each in attributes_of(kind):
            route = routes.get(each.name, (each.keyword,))
            value = _follow(row, route)
            if value is _ABSENT:
                if each.is_required and example is not None and each.name not in routes:
                    arguments[each.keyword] = getattr(example, each.name, None)
                elif each.is_required:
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
        is_tabular = self._shape is not None and self._shape.is_tabular
        return "" if is_tabular and allowed_types(attribute.annotation) == (str,) else None

    def _converted(self, value: Any, annotation: Any, path: str) -> Any:
        members = allowed_types(annotation)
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
        and NoneType not in allowed_types(each.annotation)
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


def as_ledger_row(shape: Shape, attributes: Row) -> Row:
    """An object's plain values under the names and in the places that the ledger has for them."""
    routes = _routes_by_name(shape, paths.ROOT)
    row: Row = {}
    for name, value in attributes.items():
        if route := routes.get(plain_name(name)):
            holder = row
            for key in route[:-1]:
                holder = holder.setdefault(key, {})
            holder[route[-1]] = value
    if shape.is_tabular and row:
        return {name: str(row.get(name, "")) for name in shape.examples[0]}
    return row
