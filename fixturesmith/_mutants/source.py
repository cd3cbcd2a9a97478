"""A Python file that may be mutated, in whatever encoding and line ends it has."""

import ast
import io
import re
import tokenize
import warnings
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from fixturesmith._core.errors import Error
from fixturesmith._core.project_files import project_files, shown_path

Located = ast.expr | ast.stmt
Function = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass(frozen=True, eq=False)
class PythonFile:
    # Relative to the project's root, with slashes.
    name: str
    # As messages show it.
    shown: str
    text: str
    encoding: str
    tree: ast.Module

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", self.text))]

    @cached_property
    def _parents(self) -> dict[ast.AST, ast.AST]:
        return {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}

    def line_of(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def span(self, node: Located) -> tuple[int, int]:
        end = self._offset(node.end_lineno or node.lineno, node.end_col_offset or 0)
        return self._offset(node.lineno, node.col_offset), end

    def _offset(self, line: int, column: int) -> int:
        # `ast` counts columns in UTF-8 bytes.
        start = self._line_starts[line - 1]
        before = self.text[start : start + column].encode()[:column]
        return start + len(before.decode(errors="ignore"))

    def text_of(self, node: Located) -> str:
        start, end = self.span(node)
        return self.text[start:end]

    def parent(self, node: ast.AST) -> ast.AST | None:
        return self._parents.get(node)

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while outer := self.parent(node):
            yield (node := outer)

    def prose(self) -> list[tuple[int, int]]:
        """The spans of the comments and docstrings."""
        spans = [self.span(node) for node in ast.walk(self.tree) if is_prose(node)]  # type: ignore[arg-type]
        for token in tokenize.generate_tokens(io.StringIO(self.text, newline=None).readline):
            if token.type == tokenize.COMMENT:
                start = self._line_starts[token.start[0] - 1] + token.start[1]
                spans.append((start, start + len(token.string)))
        return spans


def is_prose(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def is_test_code(name: str) -> bool:
    """Whether a file, named from the project's root, is a test or serves the tests."""
    *folders, file = name.split("/")
    by_name = file.startswith("test_") or file.endswith("_test.py")
    return by_name or file in ("conftest.py", "tests.py") or bool({"test", "tests"} & {*folders})


def parse(text: str | bytes) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text)


def read_source(path: Path, root: Path) -> PythonFile:
    shown = shown_path(path)
    try:
        content = path.read_bytes()
        encoding, _ = tokenize.detect_encoding(io.BytesIO(content).readline)
        text = content.decode(encoding)
        tree = parse(text)
    except OSError as error:
        raise Error("cannot-read", f"{shown}: can't read: {error.strerror}.") from None
    except (SyntaxError, ValueError) as error:
        line = f":{error.lineno}" if isinstance(error, SyntaxError) and error.lineno else ""
        cause = error.msg if isinstance(error, SyntaxError) else error
        raise Error("bad-python", f"{shown}{line}: not valid Python: {cause}.") from None
    if not path.resolve().is_relative_to(root):
        problem = f"{shown} is outside the project, {root}. Run the command in its own project."
        raise Error("usage", problem)
    return PythonFile(path.resolve().relative_to(root).as_posix(), shown, text, encoding, tree)


def read_sources(given: Sequence[Path], root: Path) -> list[PythonFile]:
    """Each file once. A folder stands for its Python files, without the tests."""
    sources: dict[str, PythonFile] = {}
    for path in given:
        for file in _code_in(path) if path.is_dir() else [path]:
            source = read_source(file, root)
            sources.setdefault(source.name, source)
    return list(sources.values())


def _code_in(folder: Path) -> list[Path]:
    files = project_files(folder, (".py",))
    return [file for file in files if not is_test_code(file.relative_to(folder).as_posix())]
