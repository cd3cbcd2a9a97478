"""Rows that are odd on purpose: `# fixturesmith: ignore[...]` comments."""

import ast
import io
import re
import tokenize
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from fixturesmith._check.findings import CODES
from fixturesmith._core.errors import did_you_mean
from fixturesmith._core.python_code import first_line
from fixturesmith._core.source_text import Location
from fixturesmith._ledger.positions import ParseProblem

# A slip such as `ignore(thin-row)` or `ignore-file` must not pass for a bare `ignore`.
_COMMENT = re.compile(
    r"#\s*fixturesmith:\s*ignore\b(?:\s*\[(?P<codes>[^\]]*)\]|(?P<slip>[-=(]|\s*\[))?"
)
_EVERYTHING = "*"


@dataclass(frozen=True)
class IgnoreComment:
    reach: Location
    codes: frozenset[str]

    def covers(self, code: str, row: Location) -> bool:
        return code in self.codes and row.first <= self.reach.last and self.reach.first <= row.last


def ignore_comments(text: str, tree: ast.Module) -> Iterator[IgnoreComment | ParseProblem]:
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
        codes = (match["codes"] or _EVERYTHING).replace(",", " ").split()
        if match["slip"]:
            yield ParseProblem(
                line, "write this comment as `# fixturesmith: ignore[FINDING] reason`"
            )
        elif problem := unknown_code(codes):
            yield ParseProblem(line, problem.removesuffix("."))
        else:
            if token.line.lstrip().startswith("#"):
                later = (t for t in tokens[index:] if t.type not in (tokenize.COMMENT, tokenize.NL))
                line = next(later).start[0]
            yield IgnoreComment(_reach(tree, line), expanded_codes(codes))


def _reach(tree: ast.Module, line: int) -> Location:
    first = last = line
    for node in ast.walk(tree):
        if isinstance(node, ast.stmt | ast.expr):
            end = node.end_lineno or node.lineno
            start = first_line(node)
            # No comment can stand inside a string, so one at its end covers all of it.
            ends_text = end == line and isinstance(node, ast.Constant | ast.JoinedStr)
            if line in (start, node.lineno) or ends_text:
                first, last = min(first, start), max(last, end)
    return Location(first, last)


def expanded_codes(codes: Iterable[str]) -> frozenset[str]:
    named = frozenset(codes)
    return frozenset(CODES) if _EVERYTHING in named else named


def unknown_code(codes: Iterable[str]) -> str | None:
    for code in codes:
        if code not in (*CODES, _EVERYTHING):
            return f"no finding is named {code}.{did_you_mean(code, CODES)}"
    return None
