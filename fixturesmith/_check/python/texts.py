"""Building strings from pieces, with a hole for each piece that is not known."""

import re
from collections.abc import Sequence

from fixturesmith._check.python.heap import Heap
from fixturesmith._check.python.values import Node, Role, Text, Value
from fixturesmith._ledger.positions import HOLE

_PLACEHOLDERS = {
    "%": re.compile(r"(%)%|%(?:\(\w+\))?[-#0 +\d.]*[a-zA-Z]"),
    "{}": re.compile(r"(\{)\{|(\})\}|\{[^{}]*\}"),
}
_MAX_LENGTH = 1_000_000


def is_text(value: Value) -> bool:
    return isinstance(value, str | Text)


def text_of(value: Value) -> str:
    if isinstance(value, Text):
        return value.text
    return str(value) if type(value) in (str, int) else HOLE


def join(heap: Heap, node: Node, pieces: Sequence[Value], between: str = "") -> Value:
    """A piece that is JSON stays a text of its own, so that its rows keep their lines."""
    parts = []
    for piece in pieces:
        parts.append(HOLE if _is_json(piece) else text_of(piece))
        if isinstance(piece, Text) and not _is_json(piece):
            piece.roles.add(Role.PART)
    whole = between.join(parts)
    joined = heap.new_text(node, whole if len(whole) < _MAX_LENGTH else HOLE)
    if isinstance(joined, Text):
        joined.pieces = tuple(p for p, part in zip(pieces, parts, strict=True) if part == HOLE)
    return joined


def _is_json(piece: Value) -> bool:
    return isinstance(piece, Text) and "{" in piece.text


def fill(heap: Heap, template: Text | str, style: str) -> Value:
    """`template % values` or `template.format(values)`."""
    filled = _PLACEHOLDERS[style].sub(
        lambda m: m[m.lastindex] if m.lastindex else HOLE, text_of(template)
    )
    if isinstance(template, str):
        return filled
    template.roles.add(Role.PART)
    return heap.new_text(template.node, filled, style)
