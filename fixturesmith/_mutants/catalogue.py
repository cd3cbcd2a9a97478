"""The default mutants: every mistake of the catalogue, wherever the code could make it."""

import ast
from collections.abc import Sequence

from fixturesmith._mutants.lookalikes import fields_read
from fixturesmith._mutants.mistakes import MISTAKES, Code
from fixturesmith._mutants.mutant import Mutant
from fixturesmith._mutants.source import PythonFile, is_prose, parse
from fixturesmith._shape.model import Shape

_LOG_METHODS = frozenset({"debug", "info", "warning", "error", "exception", "critical", "warn"})
_GUARDS = ("__name__", "TYPE_CHECKING", "typing.TYPE_CHECKING")


def catalogue(source: PythonFile, shapes: Sequence[Shape]) -> list[Mutant]:
    words = words_in(source.tree)
    most = max(fields_read(shape, words) for shape in shapes)
    # Of several ledgers, the code is about those whose fields it names most.
    code = Code(source, [s for s in shapes if fields_read(s, words) * 2 > most], words)
    mutants = [
        Mutant(source, *source.span(target), text, kind)
        for node in _logic(source.tree)
        for kind, mistake in MISTAKES.items()
        for target, text in mistake(node, code)
        if _is_placed_rightly(source, target)
    ]
    return [each for each in mutants if each.original != each.replacement and not each.fault]


def words_in(tree: ast.AST) -> set[str]:
    """The strings and attribute names in some code: any of them may name a field."""
    nodes = list(ast.walk(tree))
    strings = {n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}
    return strings | {node.attr for node in nodes if isinstance(node, ast.Attribute)}


def _logic(node: ast.AST) -> list[ast.AST]:
    """Every node but those in annotations, messages and start-up code."""
    if _is_not_logic(node):
        return []
    skipped = (getattr(node, "annotation", None), getattr(node, "returns", None))
    children = [child for child in ast.iter_child_nodes(node) if child not in skipped]
    return [node, *(inner for child in children for inner in _logic(child))]


def _is_not_logic(node: ast.AST) -> bool:
    match node:
        case ast.Raise() | ast.Assert():
            return True
        case ast.If(test=test):
            return ast.unparse(test).startswith(_GUARDS)
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr=method))):
            return method in _LOG_METHODS or method == "add_argument"
    return is_prose(node)


def _is_placed_rightly(source: PythonFile, node: ast.expr) -> bool:
    """Inside an f-string, Python 3.11 may report a position at which the node does not stand."""
    if not any(isinstance(outer, ast.JoinedStr) for outer in source.ancestors(node)):
        return True
    try:
        return ast.unparse(parse(f"[{source.text_of(node)}]")) == f"[{ast.unparse(node)}]"
    except SyntaxError:
        return False
