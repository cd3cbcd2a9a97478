"""The default mutants: every mistake of the catalogue, wherever the code could make it."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import chain

from fixturesmith._core.python_code import parse
from fixturesmith._mutants.lookalikes import Lookalikes, fields_read
from fixturesmith._mutants.mistakes import MISTAKES
from fixturesmith._mutants.mistakes.code import Code
from fixturesmith._mutants.mutant import Mutant
from fixturesmith._mutants.source import Located, PythonFile, is_prose
from fixturesmith._shape.model import Shape

_LOG_METHODS = frozenset({"debug", "info", "warning", "error", "exception", "critical", "warn"})
_GUARDS = ("__name__", "TYPE_CHECKING", "typing.TYPE_CHECKING")


def catalogue(
    source: PythonFile, shapes: Sequence[Shape], within: Sequence[ast.AST] = ()
) -> list[Mutant]:
    """The mutants of a file, or of the nodes `within` it."""
    words = words_in(source.tree)
    counts = [fields_read(shape, words) for shape in shapes]
    # Of several ledgers, the code is about those whose fields it names most.
    relevant = [shape for shape, n in zip(shapes, counts, strict=True) if n * 2 > max(counts)]
    code = Code(source, Lookalikes(relevant), words)
    mutants = []
    for node in chain.from_iterable(map(_logic, within or [source.tree])):
        for kind, mistake in MISTAKES.items():
            for target, text in mistake(node, code):
                if _is_placed_rightly(source, target):
                    mutants.append(Mutant(source, *source.span(target), text, kind))
    return [each for each in mutants if each.original != each.replacement and not each.fault]


def words_in(tree: ast.AST) -> set[str]:
    """The strings, attribute names and words of SQL in some code: any of them may name a field."""
    words = set()
    for node in ast.walk(tree):
        match node:
            case ast.Constant(str(text)) if re.search(r"\bselect\s", text, re.IGNORECASE):
                words.update(re.findall(r"\w+", text))
            case ast.Constant(str(word)) | ast.Attribute(attr=word):
                words.add(word)
    return words


def _logic(node: ast.AST) -> Iterator[ast.AST]:
    """Every node but those in annotations, messages and start-up code."""
    if _is_not_logic(node):
        return
    yield node
    annotations = (getattr(node, "annotation", None), getattr(node, "returns", None))
    for child in ast.iter_child_nodes(node):
        if child not in annotations:
            yield from _logic(child)


def _is_not_logic(node: ast.AST) -> bool:
    match node:
        case ast.Raise() | ast.Assert():
            return True
        case ast.If(test=test):
            return ast.unparse(test).startswith(_GUARDS)
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr=method))):
            return method in _LOG_METHODS or method == "add_argument"
    return is_prose(node)


def _is_placed_rightly(source: PythonFile, node: Located) -> bool:
    """Inside an f-string, Python 3.11 may report a position at which the node does not stand."""
    if not any(isinstance(outer, ast.JoinedStr) for outer in source.ancestors(node)):
        return True
    try:
        return ast.unparse(parse(f"[{source.text_of(node)}]")) == f"[{ast.unparse(node)}]"
    except SyntaxError:
        return False
