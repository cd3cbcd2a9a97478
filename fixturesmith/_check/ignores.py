"""Rows that are odd on purpose: `# fixturesmith: ignore[...]` comments and the `ignore` setting."""

import ast
import io
import re
import tokenize
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from fixturesmith._check.candidates import Lines, UnreadableError
from fixturesmith._check.findings import CODES
from fixturesmith._core.errors import Error, did_you_mean

_COMMENT = re.compile(r"#\s*fixturesmith:\s*ignore\b\s*(?:\[([^\]]*)\])?")
EVERYTHING = "*"


@dataclass(frozen=True)
class Ignore:
    lines: Lines
    codes: frozenset[str]

    def covers(self, code: str, row: Lines) -> bool:
        return code in self.codes and row.first <= self.lines.last and self.lines.first <= row.last


def comment_ignores(text: str, tree: ast.Module) -> Iterator[Ignore | UnreadableError]:
    """A comment covers the row that it is in, and whatever starts on its line.

    On a line of its own, it stands for the next line of code.
    """
    if not _COMMENT.search(text):
        return
    tokens = list(tokenize.generate_tokens(io.StringIO(text, newline=None).readline))
    for index, token in enumerate(tokens):
        if token.type != tokenize.COMMENT or not (match := _COMMENT.search(token.string)):
            continue
        line = token.start[0]
        codes = (match[1] or EVERYTHING).replace(",", " ").split()
        if problem := _unknown_code(codes):
            yield UnreadableError(line, problem.removesuffix("."))
            continue
        if token.line.lstrip().startswith("#"):
            later = (t for t in tokens[index:] if t.type not in (tokenize.COMMENT, tokenize.NL))
            line = next(later).start[0]
        yield Ignore(_reach(tree, line), _expanded(codes))


def _reach(tree: ast.Module, line: int) -> Lines:
    first = last = line
    for node in ast.walk(tree):
        if isinstance(node, ast.stmt | ast.expr):
            end = node.end_lineno or node.lineno
            start = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
            # No comment can stand inside a string, so one at its end covers all of it.
            ends_text = end == line and isinstance(node, ast.Constant | ast.JoinedStr)
            if line in (start, node.lineno) or ends_text:
                first, last = min(first, start), max(last, end)
    return Lines(first, last)


def check_setting(setting: Mapping[str, Iterable[str]]) -> None:
    for glob, codes in setting.items():
        if problem := _unknown_code(codes):
            raise Error("bad-settings", f'pyproject.toml: ignore."{glob}": {problem}')


def ignored_at(setting: Mapping[str, Iterable[str]], path: PurePosixPath) -> frozenset[str]:
    """The codes ignored in a file, given by its path from the project's root."""
    places = (path.name, str(path), *map(str, path.parents))
    return _expanded(
        code
        for glob, codes in setting.items()
        for pattern in {glob, glob.replace("**/", "")}
        if any(fnmatchcase(place, pattern.removeprefix("./").rstrip("/")) for place in places)
        for code in codes
    )


def _expanded(codes: Iterable[str]) -> frozenset[str]:
    named = frozenset(codes)
    return frozenset(CODES) if EVERYTHING in named else named


def _unknown_code(codes: Iterable[str]) -> str | None:
    for code in codes:
        if code not in (*CODES, EVERYTHING):
            return f"no finding is named {code}.{did_you_mean(code, CODES)}"
    return None
