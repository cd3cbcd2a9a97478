"""A Python file that may be mutated, in whatever encoding and line ends it has."""

import ast
import io
import re
import tokenize
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from fixturesmith._core.errors import Error, did_you_mean
from fixturesmith._core.project_files import project_files, shown_path
from fixturesmith._core.python_code import Function, first_line, is_test_code, parents_in, parse
from fixturesmith._core.source_text import SourceText

Located = ast.expr | ast.stmt
_MAX_TESTS_NAMED = 3


@dataclass(frozen=True, eq=False, kw_only=True)
class PythonFile(SourceText):
    """A file's text and tree, and the ways from one to the other."""

    # Relative to the project's root, with slashes.
    name: str
    # As messages show it.
    shown: str
    tree: ast.Module

    @cached_property
    def _parents(self) -> dict[ast.AST, ast.AST]:
        return parents_in(self.tree)

    @cached_property
    def imported(self) -> frozenset[str]:
        """The names that its imports define."""
        aliases = (node for node in ast.walk(self.tree) if isinstance(node, ast.alias))
        return frozenset(each.asname or each.name.partition(".")[0] for each in aliases)

    @cached_property
    def _units(self) -> list[tuple[int, int]]:
        """The spans, in whole lines, of the top-level statements and of the classes' members."""
        spans: list[tuple[int, int]] = []
        starts = [*self.line_starts, len(self.text)]
        for top in self.tree.body:
            members = [top]
            if isinstance(top, ast.ClassDef) and any(isinstance(n, Function) for n in top.body):
                members = top.body
            for node in members:
                first = first_line(node)
                spans.append((starts[first - 1], starts[node.end_lineno or first]))
        return spans

    def unit_around(self, start: int, end: int) -> tuple[int, int]:
        """A part of the file that holds this span and can be compiled alone."""
        index = bisect_right(self._units, (start, len(self.text))) - 1
        if index >= 0 and end <= self._units[index][1]:
            return self._units[index]
        return 0, len(self.text)

    @cached_property
    def _outermost_functions(self) -> list[Function]:
        outermost = []
        for node in ast.walk(self.tree):
            if not isinstance(node, Function):
                continue
            if not any(isinstance(outer, Function) for outer in self.ancestors(node)):
                outermost.append(node)
        return sorted(outermost, key=lambda node: node.lineno)

    def function_at(self, offset: int) -> Function | None:
        """The outermost function that holds this place."""
        functions, line = self._outermost_functions, self.line_at(offset)
        index = bisect_right(functions, line, key=lambda node: node.lineno) - 1
        is_inside = index >= 0 and line <= (functions[index].end_lineno or 0)
        return functions[index] if is_inside else None

    def definitions(self, name: str) -> list[ast.stmt]:
        """The functions and classes called `count` or `Judge.count`. Raises if there is none."""
        known: dict[str, list[ast.stmt]] = {}
        for node in ast.walk(self.tree):
            if isinstance(node, Function | ast.ClassDef):
                outer = [each.name for each in self.ancestors(node) if hasattr(each, "name")]
                known.setdefault(".".join([*outer[::-1], node.name]), []).append(node)
        members = []
        for full_name, nodes in known.items():
            if full_name.endswith(f".{name}"):
                members += nodes
        if found := known.get(name) or members:
            return found
        hint = did_you_mean(name, known)
        raise Error("no-mutants", f"{self.shown} has no function or class {name}.{hint}")

    def span(self, node: Located) -> tuple[int, int]:
        end = self.offset_of(node.end_lineno or node.lineno, node.end_col_offset or 0)
        return self.offset_of(node.lineno, node.col_offset), end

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
                start = self.line_starts[token.start[0] - 1] + token.start[1]
                spans.append((start, start + len(token.string)))
        return spans


def is_prose(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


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
    name = path.resolve().relative_to(root).as_posix()
    return PythonFile(text, encoding, name=name, shown=shown, tree=tree)


def read_sources(
    given: Sequence[Path], root: Path
) -> tuple[list[PythonFile], dict[PythonFile, list[ast.stmt]]]:
    """Each file once, and the functions to which `FILE::function` narrows some of them.

    A folder stands for its Python files, without the tests.
    """
    sources: dict[str, PythonFile] = {}
    functions: dict[PythonFile, list[ast.stmt]] = {}
    whole = set()
    for argument in given:
        name, _, function = str(argument).partition("::")
        path = Path(name)
        for file in _code_in(path) if path.is_dir() and not function else [path]:
            source = read_source(file, root)
            source = sources.setdefault(source.name, source)
            if function:
                found = source.definitions(function.replace("::", "."))
                functions.setdefault(source, []).extend(found)
            else:
                whole.add(source)
    narrowed = {source: found for source, found in functions.items() if source not in whole}
    return list(sources.values()), narrowed


def tests_that_name(
    sources: Sequence[PythonFile], functions: Mapping[PythonFile, Sequence[ast.stmt]], root: Path
) -> list[str]:
    """The few test files that mention the functions most, or else their modules."""
    tests = {
        path: path.read_text("utf-8", "replace")
        for path in project_files(root, (".py",))
        if path.name.startswith("test_") or path.name.endswith("_test.py")
    }
    narrowed = [getattr(node, "name", "") for nodes in functions.values() for node in nodes]
    for names in (narrowed, [Path(source.name).stem for source in sources]):
        pattern = re.compile(rf"\b({'|'.join(map(re.escape, names))})\b")
        mentions = Counter({path: len(pattern.findall(text)) for path, text in tests.items()})
        found = [path for path, count in mentions.most_common(_MAX_TESTS_NAMED) if count]
        if names and found:
            return [*map(shown_path, found)] if len(found) < len(tests) else []
    return []


def _code_in(folder: Path) -> list[Path]:
    files = project_files(folder, (".py",))
    return [file for file in files if not is_test_code(file.relative_to(folder).as_posix())]
