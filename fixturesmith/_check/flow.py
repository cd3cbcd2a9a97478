"""Following a row through the code that gets it, to a place that uses more than named fields.

Code may pass a row on, keep it in lists and dicts, write it as JSON, read it back and look up a key
that it spells out. Any other use counts as one of the whole row: `len(row)`, `row.items()`, `==`,
`f(**row)`, a computed key, a hash of its text, a call of a library.

The order of statements is ignored, and all globals, attributes and functions of one name are one.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from pathlib import Path
from typing import NamedTuple

from fixturesmith._check.definitions import Definition, fixture_aliases, string_in
from fixturesmith._check.depths import (
    GIVES_PAIRS,
    NOTHING,
    ROW,
    TEXT,
    Depths,
    UsedWhole,
    as_row,
    as_text,
    items_of,
    refuse,
    result_of,
    union,
    wrapped,
)
from fixturesmith._check.python.values import name_of
from fixturesmith._core.python_code import Function

# The name under which all files are kept.
_FILES = "<files>"
_READS_FILES = {"open", "read", "read_text", "read_bytes", "readline", "readlines", "getvalue"}
_WRITES_FILES = {"write", "writelines", "write_text", "write_bytes", "dump"}
# What these get may be any file's text, however it was opened: as by argparse, or as `sys.stdin`.
_PARSES = {"load", "loads", "DictReader", "reader"}
# The keywords with which a library takes a file's columns by their place, and not by name.
_BY_POSITION = {"names", "header", "usecols", "index_col", "new_columns"}
_READS_ARRAY = {"loadtxt", "genfromtxt"}
# Attributes that a mock gives to whoever calls it.
_MOCK_RESULTS = {"return_value", "side_effect"}
_LOOKS_UP = {"get", "pop", "setdefault"}


class TracedRow(NamedTuple):
    """Where a row is written, and how to tell it in the source."""

    file: Path
    keys: frozenset[str]
    # The keys that lead to an object that gains a field, each with the lists in between.
    nested: frozenset[tuple[str, int]]

    def may_be_in(self, text: str) -> bool:
        """Whether a string may be the row's JSON, or a piece of it, or its CSV."""
        cells = {cell.strip('" ') for cell in re.split(r"[,;|\t\r\n]", text)}
        return len(cells & self.keys) > 1 or any(f'"{key}":' in text for key in self.keys)


def whole_row_user(
    reached: Sequence[Definition], row: TracedRow, bound: Set[str]
) -> Definition | None:
    """The first of these definitions that may use the row as a whole.

    A test that calls a name which is not `bound` anywhere fails with any row.
    """
    flow = _Flow(reached, row, bound)
    while flow.has_news:
        flow.has_news = False
        for definition in reached:
            try:
                flow.follow(definition)
            except (UsedWhole, RecursionError):
                return definition
    return None


class _Flow:
    """What each name may hold, as far as is known yet."""

    def __init__(self, reached: Sequence[Definition], row: TracedRow, bound: Set[str]) -> None:
        self.has_news = True
        self._row = row
        self._bound = bound
        # By a local name's function, or None for any other name.
        self._held: dict[tuple[Function | None, str], Depths] = defaultdict(frozenset)
        self._held[None, _FILES] = as_text(row.file.suffix != ".py")
        self._functions: dict[str, list[Function]] = defaultdict(list)
        for definition in reached:
            for name, function in definition.functions:
                self._functions[name].append(function)
        # The functions around the node at hand, the innermost last.
        self._scopes: list[Function | None] = [None]
        self._new_containers: set[tuple[Function | None, str]] = set()
        self._writes_rows = False

    def follow(self, definition: Definition) -> None:
        if definition.statement:
            self._writes_rows = definition.is_in_tests or definition.file == self._row.file
            self._of(definition.statement)

    def _of(self, node: ast.AST | None) -> Depths:
        """What an expression may hold. Notes what it or a statement assigns."""
        match node:
            case None | ast.Expr(ast.Constant()):
                pass
            case ast.Name(name):
                return union(self._held[scope, name] for scope in self._scopes)
            case ast.Attribute(value, name):
                refuse(self._of(value) or (name == "st_size" and self._held[None, _FILES]))
                return self._held[None, name]
            case ast.Constant(str(text)):
                return as_text(self._writes_rows and self._row.may_be_in(text))
            case ast.Dict(keys, values):
                return self._of_dict([string_in(key) if key else None for key in keys], values)
            case ast.List(items) | ast.Tuple(items):
                return wrapped(self._of_all(items))
            case ast.ListComp(item, loops) | ast.GeneratorExp(item, loops):
                self._of_all(loops)
                return wrapped(self._of(item))
            case ast.DictComp(key, value, loops):
                refuse(self._of_all([*loops, key]))
                return wrapped(self._of(value))
            case ast.Subscript(value, key):
                return self._looked_up(self._of(value), key)
            case ast.Call():
                return self._of_call(node)
            case _:
                return self._of_operation(node)
        return NOTHING

    def _of_operation(self, node: ast.AST) -> Depths:
        match node:
            case ast.Starred(value):
                return items_of(self._of(value))
            case ast.IfExp(test, body, orelse):
                self._of(test)
                return self._of_all([body, orelse])
            case ast.BoolOp() | ast.Await() | ast.BinOp(op=ast.Add() | ast.BitOr() | ast.Mult()):
                return self._of_all(ast.iter_child_nodes(node))
            case ast.JoinedStr() | ast.FormattedValue() | ast.BinOp(op=ast.Mod()):
                return as_text(self._of_all(ast.iter_child_nodes(node)))
            case ast.Compare(left, [ast.In() | ast.NotIn()], [right]) if string_in(left):
                refuse(self._of(right) & {TEXT})
            case ast.Compare(ops=[ast.Is() | ast.IsNot()]) | ast.UnaryOp(ast.Not()):
                self._of_all(ast.iter_child_nodes(node))
            case _:
                self._run(node)
        return NOTHING

    def _run(self, node: ast.AST) -> None:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self._run_function(node)
            case ast.Assign(targets, value):
                for target in targets:
                    self._bind(target, value)
            case ast.AnnAssign(target, value=ast.expr() as value) | ast.AugAssign(
                target, value=value
            ):
                self._bind(target, value)
            case ast.withitem(value, ast.expr() as target):
                self._assign(target, self._of(value))
            case (
                ast.For(target, rows) | ast.AsyncFor(target, rows) | ast.comprehension(target, rows)
            ):
                self._assign(target, items_of(self._of(rows)), name_of(rows) in GIVES_PAIRS)
                self._of_all(ast.iter_child_nodes(node))
            case ast.Return(result) | ast.YieldFrom(result):
                self._note(None, getattr(self._scopes[-1], "name", ""), self._of(result))
            case ast.Yield(result) if function := self._scopes[-1]:
                depths, is_fixture = self._of(result), bool(function.decorator_list)
                self._note(None, function.name, depths if is_fixture else wrapped(depths))
            case ast.alias(name, str(other_name)):
                self._note(None, other_name, self._held[None, name])
            case ast.Match(subject):
                refuse(self._of(subject))
                self._of_all(node.cases)
            case ast.expr() | ast.arguments():
                refuse(self._of_all(ast.iter_child_nodes(node)))
            case _:
                self._of_all(ast.iter_child_nodes(node))

    def _run_function(self, function: Function) -> None:
        self._scopes.append(function)
        self._of_all([*function.decorator_list, function.args, *function.body])
        self._scopes.pop()
        for alias in fixture_aliases(function):
            self._note(None, alias, self._held[None, function.name])

    def _of_all(self, nodes: Iterable[ast.AST]) -> Depths:
        return union(map(self._of, nodes))

    def _of_dict(self, keys: Sequence[str | None], values: Sequence[ast.expr]) -> Depths:
        """A key is None where another dict is merged in."""
        depths = as_row(self._writes_rows and not self._row.keys.isdisjoint(keys))
        for key, value in zip(keys, values, strict=True):
            inner = self._of(value)
            if key is None:
                depths |= inner
            elif not (self._writes_rows and key in self._row.keys):
                depths |= wrapped(inner)
        return depths

    def _looked_up(self, depths: Depths, key: ast.expr) -> Depths:
        refuse(self._of(key))
        name = string_in(key)
        if ROW in depths and name:
            nested = frozenset(depth for each, depth in self._row.nested if each == name)
            return nested | items_of(depths - {ROW})
        items = items_of(depths)
        return depths if isinstance(key, ast.Slice) else items

    def _of_call(self, call: ast.Call) -> Depths:
        name = name_of(call)
        receiver = call.func.value if isinstance(call.func, ast.Attribute) else None
        own = self._of(receiver)
        if name in self._functions and not own:
            given = {each.arg: self._of(each.value) for each in call.keywords}
            result = self._called(name, list(map(self._of, call.args)), given)
            if receiver is None or result:
                return result
        if receiver and name in _LOOKS_UP and own:
            key = call.args[0] if call.args else ast.Constant(-1)
            return self._looked_up(own, key) | self._of_all(call.args[1:])
        if name == "parametrize" and len(call.args) > 1:
            self._parametrize(string_in(call.args[0]), items_of(self._of(call.args[1])))
            return NOTHING

        keywords = [each.arg for each in call.keywords]
        is_typed_dict = name[:1].isupper() and len(self._row.keys.intersection(keywords)) > 1
        if name == "dict" or (is_typed_dict and self._writes_rows):
            built = self._of_dict(keywords, [each.value for each in call.keywords])
            return built | self._of_all(call.args)
        return self._of_library_call(call, receiver, own)

    def _of_library_call(self, call: ast.Call, receiver: ast.expr | None, own: Depths) -> Depths:
        """`own` is what the receiver of a method holds."""
        name, files = name_of(call), self._held[None, _FILES]
        functions = [each.value for each in call.keywords if each.arg == "key"]
        functions += call.args[:1] if name in ("map", "filter") else []
        arguments = [*call.args, *(each.value for each in call.keywords)]
        passed = self._of_all(each for each in arguments if each not in functions)
        depths = own | passed
        if name in _PARSES:
            depths |= files
            refuse(depths and any("hook" in str(each.arg) for each in call.keywords))
        results = union(self._applied(each, items_of(depths)) for each in functions)

        if receiver and name in ("append", "insert", "setdefault"):
            self._fill(receiver, wrapped(passed))
        elif receiver and name in ("extend", "update"):
            self._fill(receiver, passed)
        elif name in _WRITES_FILES:
            self._note(None, _FILES, as_text(depths))
        elif name in _READS_FILES:
            return files | own
        elif name.startswith(("read_", "scan_")):  # as in pandas and Polars
            refuse((depths or files) and any(each.arg in _BY_POSITION for each in call.keywords))
            return as_row(depths or files)
        elif name == "map":
            return wrapped(results)
        elif (result := result_of(name, depths)) is not None:
            return result
        elif name in ("getsize", "cmp", "getfixturevalue") or (name in _READS_ARRAY and files):
            raise UsedWhole
        elif not self._is_missing(call.func):
            refuse(own if name in self._functions else depths)
        return NOTHING

    def _is_missing(self, function: ast.expr) -> bool:
        is_unbound = isinstance(function, ast.Name) and function.id not in self._bound
        return is_unbound and self._writes_rows

    def _applied(self, function: ast.expr, argument: Depths) -> Depths:
        """What comes of a `key=` or of the function that `map` is given."""
        if isinstance(function, ast.Lambda):
            for parameter in function.args.args:
                self._note(self._scopes[-1], parameter.arg, argument)
            return self._of(function.body)
        if name_of(function) == "itemgetter" and all(map(string_in, getattr(function, "args", ()))):
            return NOTHING
        self._note(self._scopes[-1], item := f"<item {id(function)}>", argument)
        return self._of_call(ast.Call(function, [ast.Name(item)], []))

    def _called(
        self, name: str, arguments: Sequence[Depths], keywords: Mapping[str | None, Depths]
    ) -> Depths:
        """Hand values to each of the project's functions of this name."""
        for function in self._functions[name]:
            names = [each.arg for each in (*function.args.posonlyargs, *function.args.args)]
            names = [each for each in names if each not in ("self", "cls")]
            refuse(keywords.get(None))
            is_wrapped = any(name_of(each) in self._functions for each in function.decorator_list)
            refuse(is_wrapped and union([*arguments, *keywords.values()]))
            for parameter, depths in zip(names, arguments, strict=False):
                self._note(function, parameter, depths)
            if rest := function.args.vararg:
                self._note(function, rest.arg, wrapped(union(arguments[len(names) :])))
            for keyword, depths in keywords.items():
                self._note(function, keyword or "", depths)
                if rest := function.args.kwarg:
                    self._note(function, rest.arg, wrapped(depths))
        return self._held[None, name]

    def _parametrize(self, names: str, case: Depths) -> None:
        refuse(case and not names)
        for name in names.split(","):
            self._note(self._scopes[-1], name.strip(), items_of(case) if "," in names else case)

    def _bind(self, target: ast.expr, value: ast.expr) -> None:
        is_new = isinstance(value, ast.List | ast.Dict) or name_of(value) == "defaultdict"
        if is_new and isinstance(target, ast.Name):
            self._new_containers.add((self._scopes[-1], target.id))
        self._assign(target, self._of(value))

    def _assign(self, target: ast.expr, depths: Depths, is_pair: bool = False) -> None:
        match target:
            case ast.Name(name):
                self._note(self._scopes[-1], name, wrapped(depths) if is_pair else depths)
            case ast.Attribute(attr=name) if name not in _MOCK_RESULTS:
                self._note(None, name, depths)
            case ast.Subscript(holder):
                self._fill(holder, wrapped(depths))
            case ast.Tuple([_, last]) if is_pair:
                self._assign(last, depths)
            case ast.Tuple(targets) | ast.List(targets):
                for each in targets:
                    self._assign(each, items_of(depths))
            case _:
                refuse(depths)

    def _fill(self, container: ast.expr, depths: Depths) -> None:
        """Note what is put into a list or a dict, unless it may be known by another name."""
        match container:
            case ast.Name(name) if not depths <= self._of(container):
                scopes = [each for each in self._scopes if (each, name) in self._new_containers]
                refuse(not scopes)
                self._note(scopes[-1], name, depths)
            case ast.Call(ast.Attribute(holder)):
                self._fill(holder, wrapped(depths))
            case ast.Attribute() | ast.Subscript():
                self._assign(container, depths)

    def _note(self, scope: Function | None, name: str, depths: Depths) -> None:
        refuse(depths and name.startswith("__"))  # as from `__iter__`, which no call names
        if not depths <= self._held[scope, name]:
            self._held[scope, name] |= depths
            self.has_news = True
