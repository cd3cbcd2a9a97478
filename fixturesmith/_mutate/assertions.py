"""Reading a test's source around a call: how the call is written, and what asserts on it."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from fixturesmith._core.errors import Error
from fixturesmith._mutate.child.messages import Call, Difference
from fixturesmith._mutate.source import Function, Source, read_source

_DECODER = re.compile(r"loads?|\w*decode\w*|unpackb?|from_json|read_json|read_csv|\w*[rR]eader")
_CONSUMERS = ("list", "tuple", "sorted", "set", "sum", "next", "len", "dict")


@dataclass(frozen=True)
class Reading:
    file: str
    # The line of the call, and of the first assertion on its result, with that assertion's text.
    line: int | None
    assert_line: int | None = None
    assert_text: str | None = None
    # Python for the call's result, as the test could write it.
    subject: str | None = None
    # The calls from there on that decode something.
    decoders: tuple[str, ...] = ()

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file

    def decodes(self, difference: Difference) -> bool:
        """Whether the test decodes the part of the result that differs."""
        part = re.search(r"\{\}(\['[^']*'\]|\.\w+)", difference.template or "")
        return any(not part or part[1] in each for each in self.decoders)

    def exact_assertion(self, difference: Difference) -> str | None:
        if not (self.subject and difference.template and difference.literal):
            return None
        part = difference.template.replace("{}", self.subject, 1)
        operator = "is" if difference.literal == "None" else "=="
        if difference.literal in ("True", "False") and difference.b in ("True", "False"):
            return f"assert {'not ' * (difference.literal == 'False')}{part}"
        return f"assert {part} {operator} {difference.literal}"


def read_test(call: Call, root: Path) -> Reading:
    name, line = call.caller
    try:
        source = read_source(root / name, root)
    except Error:  # the caller is no Python file of the project's: a doctest, say
        return Reading(call.test, None)
    statements = [
        node
        for node in ast.walk(source.tree)
        if isinstance(node, ast.stmt) and node.lineno <= line <= (node.end_lineno or 0)
    ]
    if not statements:
        return Reading(source.shown, line)
    statement = statements[-1]
    scope = next((each for each in statements if isinstance(each, Function)), source.tree)
    variable = _variable(statement, node := _call_node(statement, call))
    later = [each for each in ast.walk(scope) if _is_assertion(each) and _ends(each) >= line]
    reading = [each for each in later if variable and variable in _names(each)]
    found = min(reading or later, key=_ends, default=None)
    is_lazy = bool(call.result) and "<iterator>" in map(repr, call.result.values())
    subject = variable if variable and not is_lazy else node and _one_line(source, node)
    calls = [each for each in ast.walk(scope) if isinstance(each, ast.Call) and _ends(each) >= line]
    decoders = tuple(_decoders(calls, source))
    if not isinstance(found, ast.stmt):
        return Reading(source.shown, line, subject=subject or None, decoders=decoders)
    text = _one_line(source, found)
    return Reading(source.shown, line, found.lineno, text, subject or None, decoders)


def _decoders(calls: list[ast.Call], source: Source) -> Iterator[str]:
    """The calls that decode something. One to a helper that does comes with the helper's text."""
    helpers = {each.name: each for each in ast.walk(source.tree) if isinstance(each, Function)}
    for call in calls:
        helper = helpers.get(_last_name(call.func))
        nodes = [call, *(ast.walk(helper) if helper else ())]
        if any(isinstance(n, ast.Call) and _DECODER.fullmatch(_last_name(n.func)) for n in nodes):
            yield "\n".join(ast.unparse(each) for each in (call, helper) if each)


def _call_node(statement: ast.stmt, call: Call) -> ast.expr | None:
    """The call in a statement, if it can be told from the others there."""
    *owners, name = call.function.split(".")
    nodes = list(ast.walk(statement))
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    wanted = owners[-1] if name == "__init__" and owners else name
    named: list[ast.expr] = [each for each in calls if _last_name(each.func) == wanted]
    named = named or [n for n in nodes if isinstance(n, ast.Attribute) and n.attr == name]
    # It may be imported under another name, or be a decorator's wrapper.
    named = named or [
        c for c in calls if not _last_name(c.func).startswith((*_CONSUMERS, "assert"))
    ]
    return named[0] if len(named) == 1 and name != "__init__" else None


def _last_name(node: ast.expr) -> str:
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def _variable(statement: ast.stmt, call: ast.expr | None) -> str | None:
    match statement:
        case ast.Assign([ast.Name(name)], value) if value is call:
            return name
    return None


def _is_assertion(node: ast.AST) -> bool:
    match node:
        case ast.Expr(ast.Call(function)):
            return _last_name(function).startswith("assert")
    return isinstance(node, ast.Assert)


def _ends(node: ast.AST) -> int:
    return getattr(node, "end_lineno", 0)


def _names(node: ast.AST) -> set[str]:
    return {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}


def _one_line(source: Source, node: ast.expr | ast.stmt) -> str:
    text = source.text_of(node)
    return ast.unparse(node) if "\n" in text else text
