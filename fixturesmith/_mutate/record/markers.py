"""Seeing which functions run where the recorder can't: in another process, or through `runpy`.

For the first test run, each mutated function on disk begins by creating a file named after it.
Every line keeps its number.
"""

import ast
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from fixturesmith._core.python_code import Function
from fixturesmith._mutants.source import PythonFile, is_prose
from fixturesmith._mutate.messages import Place


def with_markers(source: PythonFile, functions: Iterable[Function], prefix: Path) -> bytes:
    """The file, changed so that a function creates `prefix`-LINE when it runs."""
    text = source.text
    for function in sorted(functions, key=lambda each: -each.lineno):
        marker = f"{prefix}-{function.body[0].lineno}"
        # Not `open`, which tests like to replace.
        touch = f"__import__('io').FileIO({marker!a}, 'a').close()"
        if first := _first_to_run(function.body):
            start, end = source.span(first)
            old = text[start:end]
            new = f"{touch}; {old}" if isinstance(first, ast.stmt) else f"({touch}, ({old}))[1]"
            text = text[:start] + new + text[end:]
    return text.encode(source.encoding)


def _first_to_run(body: list[ast.stmt]) -> ast.stmt | ast.expr | None:
    """A simple statement, or the expression in a compound one's header."""
    for statement in body:
        match statement:
            case ast.If(first) | ast.While(first) | ast.Match(first):
                return first
            case ast.For(iter=first) | ast.AsyncFor(iter=first):
                return first
            case ast.With(items) | ast.AsyncWith(items):
                return items[0].context_expr
            case ast.Try(inner) | ast.TryStar(inner):
                return _first_to_run(inner)
        if not is_prose(statement) and not isinstance(statement, Function | ast.ClassDef):
            return statement
    return None


def take_markers(folder: Path, files: Sequence[str]) -> Iterator[Place]:
    """The functions that have run since the last time. A marker's prefix is its file's index."""
    for marker in sorted(folder.iterdir()):
        index, line = map(int, marker.name.split("-"))
        yield files[index], line
        with suppress(OSError):  # on Windows, a process may have it open just now
            marker.unlink()
