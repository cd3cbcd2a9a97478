"""Following a whole test module the way pytest would run it."""

import ast
from collections import ChainMap
from collections.abc import Iterator

from fixturesmith._check.python.heap import mark_arguments
from fixturesmith._check.python.names import go_by_name
from fixturesmith._check.python.statements import Statements
from fixturesmith._check.python.values import (
    ANYTHING,
    Class,
    Function,
    List,
    Role,
    Tracked,
    Value,
    cast,
    either,
    name_of,
    reachable,
)

Case = dict[str, Value]


def follow_module(tree: ast.Module) -> list[Tracked]:
    """Every dict, list and text that the module and its functions make."""
    module = _Module()
    module.run(tree.body)
    for function in list(module.functions):
        if function.name.lower().startswith(("test", "setup")):
            module.start(function)
    # A helper that was called has been seen with its arguments, which tells more.
    for function in module.functions:  # grows as inner functions are met
        if function.node not in module.entered:
            module.start(function)
    return module.heap.made


class _Module(Statements):
    def start(self, function: Function) -> None:
        """Follow a function that nothing in the file calls."""
        self.scope = function.scope
        with self.heap.new_branch():
            tables = [table for mark in _marks(function) if (table := list(self._cases(mark)))]
            # Every case of every table is tried, though not in every combination.
            for index in range(max(map(len, tables), default=1)):
                case = {k: v for table in tables for k, v in table[index % len(table)].items()}
                self.heap.depth += 1
                result = self.follow(function, self._arguments(function, case))
                self.heap.depth -= 1
                go_by_name(function.name, result, function.node)

    def _cases(self, mark: ast.expr) -> Iterator[Case]:
        """The cases of a `parametrize` mark, if they hold more than scalars."""
        if not (isinstance(mark, ast.Call) and name_of(mark) == "parametrize" and mark.args[1:]):
            self.value(mark)
            return
        parameters, table = _parameter_names(self.value(mark.args[0])), self.value(mark.args[1])
        mark_arguments([table], mark)
        if not parameters or not self.may_repeat(len(getattr(table, "items", ()))):
            cast(table, Role.PART)
        elif any(not isinstance(each, List) for each in reachable(table)):
            if isinstance(table, List):
                table.roles.add(Role.PART)  # its items are not one ledger
            for item in self.items_of(table)[0]:
                values = getattr(item, "items", ()) if len(parameters) > 1 else [item]
                case = dict(zip(parameters, values, strict=False))
                for name, value in case.items():
                    go_by_name(name, value, mark)
                yield case

    def _arguments(self, function: Function, case: Case) -> Case:
        """The case's values, and those of the fixtures that the file defines."""
        signature = function.node.args
        parameters = [
            a.arg for a in (*signature.posonlyargs, *signature.args, *signature.kwonlyargs)
        ]
        if function.owner and parameters[:1] in (["self"], ["cls"]):
            case.setdefault(parameters[0], function.owner)
        for name in parameters:
            if name not in case:
                case[name] = ANYTHING  # in case the fixture asks for itself
                case[name] = self._fixture(function, name, case)
        rest = [each.arg for each in (signature.vararg, signature.kwarg) if each]
        return {name: case[name] for name in parameters} | dict.fromkeys(rest, ANYTHING)

    def _fixture(self, user: Function, name: str, case: Case) -> Value:
        fixture = (user.owner and user.owner.attributes.get(name)) or user.scope.get(name)
        if not isinstance(fixture, Function) or "fixture" not in map(name_of, fixture.decorators):
            return ANYTHING
        for mark in fixture.decorators:
            for keyword in getattr(mark, "keywords", ()):
                if keyword.arg == "params":
                    case["request"] = self._request(self.value(keyword.value))
        self.heap.depth += 1
        value = self.follow(fixture, self._arguments(fixture, case))
        self.heap.depth -= 1
        is_yielded = isinstance(value, List) and value.node is fixture.node
        return value.items[0] if is_yielded else value

    def _request(self, params: Value) -> Class:
        """pytest's `request`, whose `param` is any one of a fixture's `params`."""
        return Class(ChainMap({"param": either(ANYTHING, *self.items_of(params)[0])}))


def _marks(function: Function) -> list[ast.expr]:
    return function.decorators + (function.owner.decorators if function.owner else [])


def _parameter_names(value: Value) -> list[str]:
    if isinstance(value, List):
        return [each for each in value.items if isinstance(each, str)]
    return value.replace(",", " ").split() if isinstance(value, str) else []
