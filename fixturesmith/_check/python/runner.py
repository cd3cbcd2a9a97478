"""Going through a whole test module the way pytest would run it."""

import ast
from collections import ChainMap
from collections.abc import Iterator

from fixturesmith._check.python import names
from fixturesmith._check.python.heap import mark_arguments
from fixturesmith._check.python.interpreter import Interpreter
from fixturesmith._check.python.values import (
    ANYTHING,
    FOREIGN_FIXTURE,
    Class,
    Closure,
    List,
    Role,
    Tracked,
    Value,
    either,
    give_role,
    is_strings,
    name_of,
    reachable,
)

# The values of a test's parameters.
Case = dict[str, Value]


def follow_module(tree: ast.Module) -> list[Tracked]:
    """Every dict, list and text that the module and its functions make."""
    python = Interpreter()
    python.run(tree.body)
    for function in list(python.functions):
        if function.name.lower().startswith(("test", "setup")):
            _start(python, function)
    # A helper that was called has been seen with its arguments, which tells more.
    for function in python.functions:  # grows as inner functions are met
        if function.node not in python.followed:
            _start(python, function)
    return python.heap.made


def _start(python: Interpreter, function: Closure) -> None:
    """Follow a function that nothing in the file calls."""
    marks = function.decorators + (function.owner.decorators if function.owner else [])
    python.scope = function.scope
    with python.heap.new_branch(), python.setting_aside("xfail" in map(name_of, marks)):
        tables = [table for mark in marks if (table := list(_cases(python, mark)))]
        # Every case of every table is tried, though not in every combination.
        for index in range(max(map(len, tables), default=1)):
            case: dict[str, Value] = {}
            for table in tables:
                case |= table[index % len(table)]
            names.go_by_name(function.name, _call(python, function, case), function.node)


def _cases(python: Interpreter, mark: ast.expr) -> Iterator[Case]:
    """The cases of a `parametrize` mark, if they hold more than scalars."""
    if not (isinstance(mark, ast.Call) and name_of(mark) == "parametrize" and mark.args[1:]):
        python.value(mark)
        return
    parameters, table = _parameter_names(python.value(mark.args[0])), python.value(mark.args[1])
    mark_arguments([table], mark)
    is_indirect = any(keyword.arg == "indirect" for keyword in mark.keywords)
    size = len(table.items) if isinstance(table, List) else 0
    if not parameters or is_indirect or not python.heap.may_repeat(size):
        give_role(table, Role.PART)
        return
    if isinstance(table, List):
        table.roles.add(Role.PART)  # its items are not one ledger
    if not any(_may_hold_rows(each) for each in reachable(table) if each is not table):
        return
    for item in python.heap.items_of(table)[0]:
        values = getattr(item, "items", ()) if len(parameters) > 1 else [item]
        case = dict(zip(parameters, values, strict=False))
        for name, value in case.items():
            names.go_by_name(name, value, mark)
        yield case


def _may_hold_rows(value: Tracked) -> bool:
    """Whether it is a dict, a text, or a list of what may be cells."""
    return not isinstance(value, List) or any(map(is_strings, value.items))


def _parameter_names(value: Value) -> list[str]:
    if isinstance(value, List):
        return [each for each in value.items if isinstance(each, str)]
    return value.replace(",", " ").split() if isinstance(value, str) else []


def _call(python: Interpreter, function: Closure, case: Case) -> Value:
    """Call a test or a fixture with the case's values, and those of the file's own fixtures."""
    signature = function.node.args
    parameters = [a.arg for a in (*signature.posonlyargs, *signature.args, *signature.kwonlyargs)]
    if function.owner and parameters[:1] in (["self"], ["cls"]):
        case.setdefault(parameters[0], function.owner)
    rest = [each.arg for each in (signature.vararg, signature.kwarg) if each]
    with python.heap.one_call_deeper():
        for name in parameters:
            if name not in case:
                case[name] = ANYTHING  # in case the fixture asks for itself
                case[name] = _fixture(python, function, name, case)
        arguments = {name: case[name] for name in parameters} | dict.fromkeys(rest, ANYTHING)
        return python.follow(function, arguments)


def _fixture(python: Interpreter, user: Closure, name: str, case: Case) -> Value:
    fixture = (user.owner and user.owner.attributes.get(name)) or user.scope.get(name)
    if not isinstance(fixture, Closure) or "fixture" not in map(name_of, fixture.decorators):
        return FOREIGN_FIXTURE
    for mark in fixture.decorators:
        for keyword in getattr(mark, "keywords", ()):
            if keyword.arg == "params":  # `request.param` is any one of them
                params, _ = python.heap.items_of(python.value(keyword.value))
                case["request"] = Class(ChainMap({"param": either(ANYTHING, *params)}))
    value = _call(python, fixture, case)
    is_yielded = isinstance(value, List) and value.node is fixture.node
    return value.items[0] if is_yielded else value
