"""What stands around a piece of code: the function that names it, and whether it runs again."""

import ast
from functools import cached_property

from fixturesmith._check.common_words import spelt_out
from fixturesmith._check.python.values import Node, name_of
from fixturesmith._core.python_code import Function, first_line, parents_in
from fixturesmith._core.source_text import SourceText

_REPEATING = (
    *(ast.For, ast.AsyncFor, ast.While, ast.Lambda),
    *(ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp),
)


class Module:
    """A module's text with its tree."""

    def __init__(self, source: SourceText, tree: ast.Module) -> None:
        self.source = source
        self._tree = tree

    @cached_property
    def _functions(self) -> list[Function]:
        """Those at the top and in classes. Walking the whole tree would be slow."""
        statements = list(self._tree.body)
        for statement in statements:  # it grows
            if isinstance(statement, ast.ClassDef):
                statements += statement.body
        return [each for each in statements if isinstance(each, Function)]

    @cached_property
    def _parents(self) -> dict[ast.AST, ast.AST]:
        return parents_in(self._tree)

    def purpose_at(self, line: int) -> str:
        """The words of the function's name, and of its docstring's first line."""
        for function in self._functions:
            first = first_line(function)
            if first <= line <= (function.end_lineno or first):
                summary = (ast.get_docstring(function) or "").partition("\n")[0]
                return f"{spelt_out(function.name)}. {spelt_out(summary)}"
        return ""

    def is_repeated(self, node: Node) -> bool:
        """Whether it is in a loop, or in a function that is no test or pytest fixture."""
        inner: ast.AST = node
        while outer := self._parents.get(inner):
            # What a loop runs over is made once.
            is_source = inner is getattr(outer, "iter", None)
            if is_source and isinstance(outer, ast.comprehension):
                outer = self._parents[outer]
            elif isinstance(outer, _REPEATING) and not is_source:
                return True
            if isinstance(outer, Function):
                is_fixture = "fixture" in map(name_of, outer.decorator_list)
                return not (is_fixture or outer.name.lower().startswith(("test", "setup")))
            inner = outer
        return False
