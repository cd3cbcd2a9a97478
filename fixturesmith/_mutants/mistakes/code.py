"""What every mistake needs to know about the code around a node."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from fixturesmith._mutants.lookalikes import Lookalikes
from fixturesmith._mutants.source import Located, PythonFile

# Each edit is a node, and the text to put in its place.
Edits = Iterator[tuple[Located, str]]

_LOOSE = (ast.BoolOp, ast.IfExp, ast.Lambda, ast.NamedExpr, ast.Compare, ast.BinOp, ast.UnaryOp)
_LOOPS = (ast.For, ast.AsyncFor, ast.While)


@dataclass(frozen=True)
class Code:
    """The file in which mistakes are made, with the ledgers that it is about."""

    source: PythonFile
    lookalikes: Lookalikes
    # Its strings and attribute names.
    words: set[str]

    def text(self, node: ast.expr) -> str:
        """A node's text, safe to use as an operand."""
        text = self.source.text_of(node)
        return f"({text})" if isinstance(node, _LOOSE) else text

    def within(self, outer: ast.expr, inner: ast.expr, new: str) -> tuple[ast.expr, str]:
        """An edit of `inner` that shows all of `outer`, so that it can be read."""
        (start, end), (left, right) = self.source.span(outer), self.source.span(inner)
        return outer, self.source.text[start:left] + new + self.source.text[right:end]

    def quoted(self, node: ast.expr, value: str) -> tuple[ast.expr, str]:
        """Another string in the same quotes."""
        quote = self.source.text_of(node)[-1]
        plain = value.isprintable() and not {quote, "\\"} & {*value}
        return node, quote + value + quote if plain else repr(value)

    def renamed(self, node: ast.Attribute, name: str) -> tuple[ast.expr, str]:
        return node, self.source.text_of(node).removesuffix(node.attr) + name

    def is_label(self, node: ast.expr) -> bool:
        """Whether a string is written out, as a key or in a text, rather than looked up."""
        outer = self.source.parent(node)
        if isinstance(outer, ast.Subscript):
            return not isinstance(outer.ctx, ast.Load)
        is_key = isinstance(outer, ast.Dict) and node in outer.keys
        return is_key or isinstance(outer, ast.JoinedStr | ast.Return)

    def is_tested(self, node: ast.AST) -> bool:
        """Whether only the truth of a node matters."""
        match self.source.parent(node):
            case ast.If(test=test) | ast.IfExp(test=test) | ast.While(test=test):
                return test is node
            case ast.comprehension(ifs=conditions):
                return node in conditions
            case ast.UnaryOp(op=ast.Not()) | ast.Call(func=ast.Name("bool")):
                return True
            case ast.BoolOp() as outer:
                return self.is_tested(outer)
        return False

    def is_in_loop(self, node: ast.AST) -> bool:
        return any(isinstance(outer, _LOOPS) for outer in self.source.ancestors(node))


def field_lookup(node: ast.expr) -> tuple[ast.expr, ast.Constant] | None:
    """The row and the key of `row["key"]` or `row.get("key")`."""
    match node:
        case ast.Call(ast.Attribute(row, "get"), [ast.Constant(str()) as key]):
            return row, key
        case ast.Subscript(row, ast.Constant(str()) as key):
            return row, key
    return None


def names_in(node: ast.AST) -> set[str]:
    """The strings, attributes and variables in some code: any of them may name a field."""
    names = set()
    for inner in ast.walk(node):
        match inner:
            case ast.Constant(str(name)) | ast.Attribute(attr=name) | ast.Name(name):
                names.add(name)
    return names
