"""The strings and numbers that rules mention. They say which fields and values to try first."""

import ast
import dis
import math
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from functools import partial
from itertools import chain, islice
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from fixturesmith._core.python_code import parse

_MAX_ITEMS = 50
_MAX_VISITS = 2_000
_MAX_STRING_LENGTH = 200
_LIBRARY_FOLDERS = ("site-packages", "dist-packages")
# The parts of a query such as "chars > 100 and event == 'post'", or of a pattern.
_WORD = re.compile(r"""'([^']+)'|"([^"]+)"|`([^`]+)`|(\d+(?:\.\d+)?)|([^\W\d]\w+)""")


@dataclass(frozen=True)
class Hints:
    """Each tuple has the most relevant first."""

    strings: tuple[str, ...] = ()
    numbers: tuple[float, ...] = ()
    # Attribute names and the words in queries: they may name fields, but are seldom values.
    words: tuple[str, ...] = ()

    def __or__(self, other: "Hints") -> "Hints":
        return Hints(
            _distinct(self.strings + other.strings),
            _distinct(self.numbers + other.numbers),
            _distinct(self.words + other.words),
        )


class _Word(str):
    """A name in the code, as opposed to a string in it."""


def hints_of(function: object) -> Hints:
    """What a function mentions, with the helpers and module constants that it reaches."""
    return _as_hints(_HintCollector(function).values(function, ()))


def values_reached(function: object) -> list[object]:
    """The strings, numbers and objects that a function reaches, its helpers among them."""
    walk = _HintCollector(function)
    return [*walk.values(function, ()), *walk.visited.values()]


def is_library(module: str) -> bool:
    file = str(getattr(sys.modules.get(module), "__file__", ""))
    is_standard = module.partition(".")[0] in sys.stdlib_module_names
    return is_standard or any(folder in file for folder in _LIBRARY_FOLDERS)


def hints_in_source(source: str) -> Hints:
    try:
        nodes = list(ast.walk(parse(source.strip())))
    except (SyntaxError, ValueError):
        return _as_hints([source])
    prose = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
    constants = [n.value for n in nodes if isinstance(n, ast.Constant) and id(n) not in prose]
    names = [_Word(node.attr) for node in nodes if isinstance(node, ast.Attribute)]
    return _as_hints([*constants, *names])


def hints_in_query(sql: str) -> Hints:
    values: list[Any] = []
    for *quoted, number, word in _WORD.findall(sql):
        if number:
            values.append(float(number) if "." in number else int(number))
        else:
            values.append(_Word(word) if word else "".join(quoted))
    return _as_hints(values)


def _distinct(items: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(items))


def _as_hints(values: Iterable[Any]) -> Hints:
    strings: list[str] = []
    numbers: list[float] = []
    words: list[str] = []
    for value in values:
        if isinstance(value, _Word):
            words.append(str(value))
        elif isinstance(value, str) and len(value) <= _MAX_STRING_LENGTH:
            strings.append(value)
            is_query = bool(re.search("[<>=|]", value))
            for *quoted, number, word in _WORD.findall(value):
                strings += filter(None, quoted)
                words += filter(None, [word])
                if number and (is_query or number == value.lstrip("-")):
                    numbers.append(float(number) if "." in number else int(number))
        elif type(value) is int or (type(value) is float and math.isfinite(value)):
            numbers.append(value)
    return Hints(_distinct(strings), _distinct(numbers), _distinct(words))


class _HintCollector:
    """Follows the user's own code. It reads attributes, and calls nothing."""

    def __init__(self, root: object) -> None:
        self._package = str(getattr(root, "__module__", "")).partition(".")[0]
        self.visited: dict[int, object] = {}

    def values(self, value: Any, names: tuple[str, ...]) -> Iterator[Any]:
        """`names` are the attributes that the code at hand asks of anything."""
        if isinstance(value, Enum):
            value = value.value
        if isinstance(value, str | int | float):
            yield value
        elif (constant := _as_constant(value)) is not None:
            yield from constant
        elif isinstance(value, ModuleType) or self._is_new(value):
            for inner in self._inside(value, names):
                # Following names from module to module could go round in a circle.
                yield from self.values(inner, () if isinstance(value, ModuleType) else names)
            if isinstance(value, FunctionType) and self._is_own(value.__module__):
                yield from self._in_code(value.__code__, value)

    def _is_new(self, value: object) -> bool:
        if id(value) in self.visited or len(self.visited) > _MAX_VISITS:
            return False
        self.visited[id(value)] = value
        return True

    def _is_own(self, module: str | None) -> bool:
        package = (module or "").partition(".")[0]
        is_root_package = package == self._package and package not in ("", "functools")
        return is_root_package or not is_library(module or "")

    def _inside(self, value: Any, names: tuple[str, ...]) -> Iterable[Any]:
        if isinstance(value, Mapping):
            return list(chain.from_iterable(islice(value.items(), _MAX_ITEMS)))
        if isinstance(value, set | frozenset):
            return sorted(value, key=repr)[:_MAX_ITEMS]
        if isinstance(value, list | tuple):
            return value[:_MAX_ITEMS]
        if isinstance(value, range):
            return value.start, value.stop
        if isinstance(value, partial):
            return value.args, value.keywords, value.func
        if isinstance(value, MethodType):
            return value.__func__, value.__self__
        if isinstance(value, property):
            return (value.fget,)
        if isinstance(value, FunctionType):
            return value.__defaults__, value.__kwdefaults__, *_closed_over(value)
        return self._attributes(value, names)

    def _attributes(self, value: Any, names: tuple[str, ...]) -> Iterable[Any]:
        own = getattr(value, "__dict__", {})
        if isinstance(value, ModuleType):
            is_own = self._is_own(value.__name__)
            return [own[name] for name in names if name in own and is_own]
        if isinstance(value, staticmethod | classmethod) or "__wrapped__" in own:
            return (value.__wrapped__,)
        kind = value if isinstance(value, type) else type(value)
        if not self._is_own(kind.__module__):
            return ()
        members = [item for name, item in own.items() if callable(item) or name[:2] != "__"]
        return [*members, *kind.__mro__]

    def _in_code(self, code: CodeType, function: FunctionType) -> Iterator[Any]:
        for step in dis.get_instructions(code):
            if isinstance(step.argval, CodeType):
                yield from self._in_code(step.argval, function)
            elif step.opname == "KW_NAMES":
                yield from map(_Word, code.co_consts[step.arg or 0])
            elif step.opcode in dis.hasconst or step.opname == "LOAD_SMALL_INT":
                yield from self.values(step.argval, ())
            elif step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                yield from self.values(function.__globals__.get(step.argval), code.co_names)
            elif step.opcode in dis.hasname:
                yield _Word(step.argval)
                # A helper may be imported inside the function.
                if step.opname == "IMPORT_NAME":
                    yield from self.values(sys.modules.get(step.argval), code.co_names)


def _closed_over(function: FunctionType) -> Iterator[Any]:
    for cell in function.__closure__ or ():
        try:
            yield cell.cell_contents
        except ValueError:
            continue  # not assigned yet


def _as_constant(value: Any) -> list[Any] | None:
    if isinstance(value, Decimal):
        return [float(value)] if value.is_finite() else []
    if isinstance(value, timedelta):
        return [value.total_seconds()]
    if isinstance(value, date | time):
        return [value.isoformat()]
    if isinstance(value, re.Pattern):
        return [value.pattern]
    return None
