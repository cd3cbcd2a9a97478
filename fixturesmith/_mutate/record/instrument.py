"""Rewriting a module in memory, so that its functions and statements report to the recorder."""

import ast
from collections.abc import Iterator
from types import CodeType

from fixturesmith._core.python_code import Function

WATCH, RAN = "__fixturesmith_watch__", "__fixturesmith_ran__"
_BLOCKS = ("body", "orelse", "finalbody")
_PLAIN_DECORATORS = ("staticmethod", "classmethod", "property")


def instrumented(content: bytes, path: str, name: str, *, every_line: bool) -> CodeType:
    """Compile a module in which every function is watched and reports its first line."""
    tree = ast.parse(content, path)
    for node in list(_statements(tree)):
        if isinstance(node, Function):
            if _can_be_wrapped(node):
                cached = any("cache" in ast.unparse(each) for each in node.decorator_list)
                node.decorator_list.append(_call(node, WATCH, cached))
            if not every_line:  # two statements, since the first may be a docstring
                node.body[:2] = _marked(node.body[:2], name)
        if every_line:
            for block in _BLOCKS:
                if isinstance(statements := getattr(node, block, None), list):
                    statements[:] = _marked(statements, name)
    return compile(tree, path, "exec", dont_inherit=True)


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """A node and the statements in it. Walking its expressions too would slow every import."""
    yield node
    for block in (*_BLOCKS, "handlers", "cases"):
        for inner in getattr(node, block, ()):
            yield from _statements(inner)


def _can_be_wrapped(node: Function) -> bool:
    """A decorator such as `fixture` asks whether it got a generator function."""
    if all(ast.unparse(each) in _PLAIN_DECORATORS for each in node.decorator_list):
        return True
    return not any(isinstance(inner, ast.Yield | ast.YieldFrom) for inner in ast.walk(node))


def _marked(statements: list[ast.stmt], name: str) -> list[ast.stmt]:
    marked: list[ast.stmt] = []
    for statement in statements:
        match statement:
            case ast.Expr(ast.Constant()) | ast.ImportFrom("__future__"):
                marked.append(statement)  # these must stay first
            case _:
                mark = ast.Expr(_call(statement, RAN, name, statement.lineno))
                marked += [ast.copy_location(mark, statement), statement]
    return marked


def _call(place: ast.stmt, function: str, *values: str | int) -> ast.expr:
    call = ast.Call(ast.Name(function, ast.Load()), [ast.Constant(each) for each in values], [])
    for node in ast.walk(call):
        ast.copy_location(node, place)
    return call
