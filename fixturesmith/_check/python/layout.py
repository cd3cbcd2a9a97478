"""Breaking the lines that `--fix` made too long: one entry a line, as Black would."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from fixturesmith._check.python.positions import COMMENT_OR_STRING, span_of
from fixturesmith._core.brackets import end_of_item, start_of_item
from fixturesmith._core.python_code import parse
from fixturesmith._core.source_text import LINE_END, Edit, SourceText, skip

_MAX_WIDTH = 100
_COMMENT = re.compile(r"#[^\r\n]*")
_BEFORE_ARGUMENTS = re.compile(r"(?:[^#(]|#[^\r\n]*)*+")
_INDENT = re.compile(r"[ \t]*")
_FIRST_INDENT = re.compile(r":\r?\n([ \t]+)\S")
_STRING_MAY_SPAN_LINES = re.compile(r"\"\"\"|'''|\\[\r\n]")


class _Brackets(NamedTuple):
    open: int
    close: int
    entries: list[tuple[int, int]]


def break_long_lines(source: SourceText, original: SourceText) -> list[Edit]:
    """Open the widest brackets on each long line that is new. What is inside waits a round."""
    old = set(LINE_END.split(original.text))
    lines = enumerate(LINE_END.split(source.text), 1)
    long = {n for n, line in lines if len(line.expandtabs(4)) > _MAX_WIDTH and line not in old}
    if not long:
        return []
    found = _brackets_in(source, parse(source.text), long)
    edits: list[Edit] = []
    taken: set[int] = set()
    for brackets in sorted(found, key=lambda each: each.open - each.close):
        reach = range(source.line_at(brackets.open), source.line_at(brackets.close) + 1)
        if taken.isdisjoint(reach) and not long.isdisjoint(_crowded_lines(source, brackets)):
            taken.update(reach)
            edits += _opened(source, brackets)
    return edits


def _brackets_in(source: SourceText, tree: ast.Module, lines: set[int]) -> Iterator[_Brackets]:
    """The dicts, lists and calls with keywords that reach one of these lines."""
    text, pending = source.text, list(ast.iter_child_nodes(tree))
    while pending:
        node = pending.pop()
        if not isinstance(node, ast.JoinedStr):
            pending += ast.iter_child_nodes(node)
        if not isinstance(node, ast.Dict | ast.List | ast.Call) or not (entries := _entries(node)):
            continue
        if lines.isdisjoint(range(node.lineno, (node.end_lineno or 0) + 1)):
            continue
        start, end = span_of(source, node)
        if isinstance(node, ast.Call):
            start = skip(_BEFORE_ARGUMENTS, text, span_of(source, node.func)[1])
        spans, at = [], start + 1
        for entry_end in sorted(span_of(source, each)[1] for each in entries):
            spans.append((start_of_item(text, at), end_of_item(text, entry_end, end - 1)))
            at = spans[-1][1]
        yield _Brackets(start, end - 1, spans)


def _entries(node: ast.Dict | ast.List | ast.Call) -> list[ast.expr | ast.keyword]:
    """Brackets around one row, as in `count([{...}])`, stay on the row's own."""
    if isinstance(node, ast.Dict):
        return list(node.values)
    if isinstance(node, ast.List):
        return list(node.elts) if len(node.elts) > 1 else []
    return [*node.args, *node.keywords] if len(node.keywords) > 1 else []


def _crowded_lines(source: SourceText, brackets: _Brackets) -> Iterator[int]:
    """The lines that an entry shares with the entry or bracket before it."""
    previous = brackets.open
    for start, end in brackets.entries:
        if source.line_at(previous) == source.line_at(start):
            yield source.line_at(start)
        previous = end


def _opened(source: SourceText, brackets: _Brackets) -> Iterator[Edit]:
    text = source.text
    line_end = source.line_end
    outer = _indent_at(source, brackets.open)
    inner = outer + (found[1] if (found := _FIRST_INDENT.search(text)) else "    ")
    lead, at = "", brackets.open + 1
    if comment := _comment_after(source, brackets):  # an `ignore` has to cover what it did before
        yield comment
        lead = f"  {text[comment.start : comment.end].lstrip()}"
    for start, end in brackets.entries:
        comments = _comments(text[at:start], line_end + inner)
        yield Edit(at, start, lead + comments + line_end + inner)
        if not _STRING_MAY_SPAN_LINES.search(text, start, end):
            deeper = inner[len(_indent_at(source, start)) :]
            for each in LINE_END.finditer(text, start, end):
                yield Edit(each.end(), each.end(), deeper)
        lead, at = ",", end
    comments = _comments(text[at : brackets.close], line_end + inner)
    yield Edit(at, brackets.close, lead + comments + line_end + outer)


def _comments(gap: str, new_line: str) -> str:
    """The comments between two entries, each still beside the first or on a line of its own."""
    text = ""
    for comment in _COMMENT.finditer(gap):
        has_own_line = LINE_END.search(gap, 0, comment.start())
        text += (new_line if has_own_line else "  ") + comment[0]
    return text


def _comment_after(source: SourceText, brackets: _Brackets) -> Edit | None:
    """The edit that removes the comment from the one line that the brackets are on."""
    text = source.text
    line_end = LINE_END.search(text, brackets.open)
    stop = line_end.start() if line_end else len(text)
    if stop > brackets.close:
        for each in COMMENT_OR_STRING.finditer(text, brackets.close):
            if each.start() < stop and not each["quote"]:
                return Edit(len(text[: each.start()].rstrip(" \t")), each.end(), "")
            if each.end() > stop:
                break
    return None


def _indent_at(source: SourceText, offset: int) -> str:
    start = source.line_starts[source.line_at(offset) - 1]
    return source.text[start : skip(_INDENT, source.text, start)]
