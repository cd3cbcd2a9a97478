"""A project's Python, read without running it."""

import ast
import warnings

Function = ast.FunctionDef | ast.AsyncFunctionDef


def parse(code: str | bytes) -> ast.Module:
    """`ast.parse`, without the warnings on invalid escapes, which are not ours to give."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(code)


def parents_in(tree: ast.AST) -> dict[ast.AST, ast.AST]:
    parents: dict[ast.AST, ast.AST] = {}
    for node in ast.walk(tree):
        for child in ast.iter_child_nodes(node):
            parents[child] = node
    return parents


def first_line(node: ast.stmt | ast.expr) -> int:
    """Where a statement begins. Its own `lineno` leaves out its decorators."""
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))


def is_test_code(name: str) -> bool:
    """Whether a file, named from the project's root, is a test or serves the tests."""
    *folders, file = name.split("/")
    by_name = file.startswith("test_") or file.endswith("_test.py")
    return by_name or file in ("conftest.py", "tests.py") or bool({"test", "tests"} & {*folders})
