"""Where in its file a mutant stands: in which statement, function or constant."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from fixturesmith._core.python_code import Function, parse
from fixturesmith._core.words import shared_length
from fixturesmith._mutants.mutant import GIVEN, Mutant
from fixturesmith._mutants.source import PythonFile


@dataclass(frozen=True)
class Site:
    """The code around a mutant."""

    # The first line of the innermost statement that holds the whole change.
    line: int
    # The outermost function around the change, as `Judge.count`, and the lines of its body.
    function: str | None = None
    body: frozenset[int] = frozenset()
    # Whether the change runs on import: outside a function, or in a default or a decorator.
    on_import: bool = True
    # The constant that it helps to define, and the key, if the constant is a dict.
    constant: str | None = None
    key: object = None


def site_of(mutant: Mutant) -> Site:
    source = mutant.source
    start, end = _changed_span(mutant)
    around = _statements_around(source, start, end)
    line = around[-1].lineno if around else mutant.line
    if function := next((node for node in around if isinstance(node, Function)), None):
        names = [node.name for node in around[: around.index(function)] if hasattr(node, "name")]
        on_import = start < source.span(function.body[0])[0]
        if mutant.kind == GIVEN:  # its text may end the function, and go on outside it
            on_import = _without_bodies(source.text) != _without_bodies(mutant.text)
        return Site(line, ".".join([*names, function.name]), body_lines(function), on_import)
    match around[-1] if around else None:
        case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
            return Site(line, constant=name, key=_key_around(source, value, start, end))
    return Site(line)


def _statements_around(source: PythonFile, start: int, end: int) -> list[ast.stmt]:
    """The statements that hold a span, the outermost first."""
    around: list[ast.stmt] = []
    pending: list[ast.AST] = [source.tree]
    while pending:
        for child in ast.iter_child_nodes(pending.pop()):
            if isinstance(child, ast.ExceptHandler | ast.match_case):
                pending.append(child)
            elif isinstance(child, ast.stmt) and _holds(source, child, start, end):
                around.append(child)
                pending.append(child)
    return around


def body_lines(function: Function) -> frozenset[int]:
    return frozenset(range(function.body[0].lineno, (function.end_lineno or 0) + 1))


def _without_bodies(text: str) -> str:
    tree = parse(text)
    for node in ast.walk(tree):
        if isinstance(node, Function):
            node.body = []
    return ast.dump(tree)


def _changed_span(mutant: Mutant) -> tuple[int, int]:
    """The mutant's span without the context that it leaves as it is."""
    old, new = mutant.original, mutant.replacement
    before = min(shared_length(old, new), len(old.rstrip()) - 1)
    before = max(before, len(old) - len(old.lstrip()))
    after = shared_length(old[before:][::-1], new[before:][::-1])
    return mutant.start + before, mutant.start + max(before + 1, len(old) - after)


def _holds(source: PythonFile, node: ast.expr | ast.stmt, start: int, end: int) -> bool:
    first, last = source.span(node)
    return first <= start and end <= last


def _key_around(source: PythonFile, value: ast.expr | None, start: int, end: int) -> object:
    if isinstance(value, ast.Dict):
        for key, item in zip(value.keys, value.values, strict=True):
            if isinstance(key, ast.Constant) and _holds(source, item, start, end):
                return key.value
    return None


def changed_defaults(mutant: Mutant, constant: str | None) -> Iterator[tuple[str, int | None, str]]:
    """The function, position and name of each parameter whose default the mutant changes."""
    source, span = mutant.source, _changed_span(mutant)
    for function in ast.walk(source.tree):
        if not isinstance(function, Function):
            continue
        owners = [node.name for node in source.ancestors(function) if hasattr(node, "name")]
        for position, parameter, default in _defaults(function.args):
            names = {node.id for node in ast.walk(default) if isinstance(node, ast.Name)}
            if constant in names or _holds(source, default, *span):
                yield ".".join([*owners[::-1], function.name]), position, parameter


def _defaults(given: ast.arguments) -> Iterator[tuple[int | None, str, ast.expr]]:
    """Each default, after its parameter's position and name. A keyword-only one has no position."""
    positional = [*given.posonlyargs, *given.args]
    for back, default in enumerate(reversed(given.defaults), 1):
        yield len(positional) - back, positional[-back].arg, default
    for parameter, optional in zip(given.kwonlyargs, given.kw_defaults, strict=True):
        if optional:
            yield None, parameter.arg, optional


def readers(source: PythonFile, constant: str) -> list[Function] | None:
    """The functions that read a constant, or None if it is also read on import or renamed."""
    found: dict[Function, None] = {}
    for node in ast.walk(source.tree):
        if isinstance(node, ast.alias) and node.name == constant and node.asname:
            return None
        name = getattr(node, "id", None) or getattr(node, "attr", None)
        if name == constant and isinstance(getattr(node, "ctx", None), ast.Load):
            around = [outer for outer in source.ancestors(node) if isinstance(outer, Function)]
            if not around or getattr(node, "lineno", 0) not in body_lines(around[-1]):
                return None
            found[around[-1]] = None
    return list(found)
