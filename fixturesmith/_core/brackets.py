"""Adding items between brackets, laid out like the ones already there. Nothing else is touched."""

import re
from collections.abc import Sequence

from fixturesmith._core.source_text import LINE_END, Edit, skip

# After the last item of a display or call there can only be these, and white space.
_TAIL = re.compile(r"#[^\r\n]*|[),]")
_GAP = re.compile(r"(?:[\s,\\]|#[^\r\n]*)*+")


def append_items(
    text: str, last: tuple[int, int] | None, close: int, items: Sequence[str], comma: str = ", "
) -> list[Edit]:
    """Put `items` after the item that spans `last`, inside the bracket at `close`."""
    if last is None:
        return [Edit(close, close, comma.join(items))]
    start, end = last
    marks = [mark for mark in _TAIL.finditer(text, end, close) if not mark[0].startswith("#")]
    end = marks[-1].end() if marks else end
    has_comma = bool(marks) and marks[-1][0] == ","
    indent = _before_on_line(text, start)
    line_end = LINE_END.search(text, end, close)
    if indent.strip() and line_end and "#" in text[end : line_end.start()]:
        # The comment stays with its own line.
        deeper = "    " if "{" in indent or "(" in indent else ""
        indent = indent.removesuffix(indent.lstrip()) + deeper
    if indent.strip() or not line_end:
        joined = comma.join(items)
        return [Edit(end, end, f"{comma[1:]}{joined}," if has_comma else comma + joined)]
    # One item a line. The new lines go after the comment that may end the last one.
    lines = ",".join(line_end[0] + indent + item for item in items)
    at = line_end.start()
    if has_comma:
        return [Edit(at, at, lines + ",")]
    return [Edit(end, at, "," + text[end:at] + lines)]


def end_of_item(text: str, end: int, close: int) -> int:
    """Where an item ends, counting the parentheses around it, which `ast` leaves out."""
    for mark in _TAIL.finditer(text, end, close):
        if mark[0] == ",":
            break
        if mark[0] == ")":
            end = mark.end()
    return end


def start_of_item(text: str, at: int) -> int:
    """Where the next item begins, after the bracket or item that ends at `at`."""
    return skip(_GAP, text, at)


def insert_items(text: str, start: int, items: Sequence[str]) -> list[Edit]:
    """Put `items` before the item that begins at `start`."""
    indent = _before_on_line(text, start)
    line_end = LINE_END.search(text, start)
    gap = " " if indent.strip() or not line_end else line_end[0] + indent
    return [Edit(start, start, "".join(f"{item},{gap}" for item in items))]


def insert_statements(text: str, start: int, statements: Sequence[str]) -> list[Edit]:
    """Put `statements` before the one that begins at `start`."""
    indent = _before_on_line(text, start)
    line_end = LINE_END.search(text)
    gap = "; " if indent.strip() or not line_end else line_end[0] + indent
    return [Edit(start, start, "".join(statement + gap for statement in statements))]


def _before_on_line(text: str, at: int) -> str:
    return text[max(text.rfind("\n", 0, at), text.rfind("\r", 0, at)) + 1 : at]
