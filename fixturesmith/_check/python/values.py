"""What is known about a Python value without running the code.

A value is a JSON scalar, or an instance of one of the classes here.
"""

import ast
from collections import ChainMap
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, TypeGuard

from fixturesmith._ledger.positions import HOLE

Value = Any
Scope = ChainMap[str, Value]
Node = ast.expr | ast.stmt


class Role(Enum):
    """What the code does with a value. One that is only a PART or set ASIDE is not judged."""

    INPUT = "handed to other code"
    PART = "merged into something else"
    ASIDE = "compared with a result, sent as a request, or expected to be rejected"
    NEVER = "known to be something else: an expected result, a setting, a field of a row"


@dataclass(eq=False)
class Tracked:
    """A value that may be or hold rows, with the code that made it."""

    node: Node
    # The stretch of straight-line code that made it. A change from elsewhere may not happen.
    branch: int = 0
    roles: set[Role] = field(default_factory=set)

    @property
    def stands_alone(self) -> bool:
        """Whether it is to be judged: the code uses it as it is, or not at all."""
        return not self.roles or (Role.INPUT in self.roles and Role.NEVER not in self.roles)


@dataclass(eq=False)
class Dict(Tracked):
    items: dict[str, Value] = field(default_factory=dict)
    # It may have any other key.
    is_open: bool = False
    # It may or may not have these.
    unsure: set[str] = field(default_factory=set)
    # The dicts that were merged into it.
    bases: list["Dict"] = field(default_factory=list)
    # It is the arguments of a call as they were written: `**kwargs`, or a literal among them.
    is_argument: bool = False
    # If a helper made it: what its caller wrote, and which keys came from there.
    caller: "Dict | None" = None
    given_keys: set[str] = field(default_factory=set)
    # The keys that the helper wrote, with a value that was one of its arguments.
    given_values: set[str] = field(default_factory=set)
    # How many helpers deep it was made, and whether that helper has returned it.
    depth: int = 0
    is_returned: bool = False
    # Whether `node` is a call whose keywords become keys.
    takes_keywords: bool = False
    # Whether it goes into a DataFrame or a CSV writer.
    is_converted: bool = False
    # Whether it is handed alone to what looks like a logger.
    is_logged: bool = False
    # The keys of the dicts that it is merged over.
    overridden: set[str] = field(default_factory=set)
    # Whether it is merged over what a caller passed, which may have any key.
    overrides_caller: bool = False


@dataclass(eq=False)
class List(Tracked):
    items: list[Value] = field(default_factory=list)
    # Whether `items` is all that it holds.
    exact: bool = True
    # Whether it stands for a CSV writer or a DataFrame, with the header as its first item.
    is_table: bool = False

    @property
    def is_arguments(self) -> bool:
        """The arguments of a call are followed as a list, but the code makes none."""
        return isinstance(self.node, ast.Call) and not self.is_table


@dataclass(eq=False)
class Text(Tracked):
    """A string that may hold rows as JSON or CSV."""

    text: str = ""
    # "%" or "{}" if it was written as a template and then filled.
    template: str | None = None
    # The values that went into its holes.
    pieces: tuple[Value, ...] = ()
    # If a helper returned it: the call, whose arguments may be its lines.
    call: ast.Call | None = None


@dataclass(eq=False)
class Unknown:
    """An unknown value, which may be or hold any of `sources`."""

    sources: tuple[Value, ...] = ()


@dataclass(eq=False)
class Closure:
    node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
    scope: Scope
    owner: "Class | None" = None

    @property
    def name(self) -> str:
        return getattr(self.node, "name", "")

    @property
    def decorators(self) -> list[ast.expr]:
        return getattr(self.node, "decorator_list", [])


@dataclass(eq=False)
class Class:
    """A class, standing for its instances too."""

    attributes: Scope
    decorators: list[ast.expr] = field(default_factory=list)
    is_typed_dict: bool = False


ANYTHING = Unknown()
# A pytest fixture that the file does not define.
FOREIGN_FIXTURE = Unknown()


def is_scalar(value: Value) -> bool:
    return value is None or isinstance(value, str | int | float)


def is_key(value: Value) -> bool:
    """Whether it is a plain string, with no part unknown."""
    return isinstance(value, str) and HOLE not in value


def is_strings(value: Value) -> TypeGuard[List]:
    return isinstance(value, List) and all(isinstance(each, str) for each in value.items)


def either(*values: Value) -> Value:
    """One of these, but it is not known which."""
    if values and all(value is values[0] for value in values):
        return values[0]
    bare = (ANYTHING, FOREIGN_FIXTURE)
    sources = tuple(value for value in values if not is_scalar(value) and value not in bare)
    return Unknown(sources) if sources else ANYTHING


def reachable(value: Value, *, into_dicts: bool = True) -> Iterator[Tracked]:
    """The tracked values that `value` may be or hold."""
    seen, pending = set(), [value]
    while pending:
        value = pending.pop()
        if not isinstance(value, Tracked | Unknown) or value in seen:
            continue
        seen.add(value)
        if isinstance(value, Unknown):
            pending += value.sources
            continue
        yield value
        if isinstance(value, List):
            pending += value.items
        elif isinstance(value, Text):
            pending += value.pieces
        elif isinstance(value, Dict) and into_dicts:
            pending += value.items.values()


def give_role(value: Value, role: Role) -> None:
    for tracked in reachable(value):
        tracked.roles.add(role)


def name_of(node: ast.AST) -> str:
    """The last name in `f`, `a.b.f` or `a.f(...)`."""
    if isinstance(node, ast.Call):
        return name_of(node.func)
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")
