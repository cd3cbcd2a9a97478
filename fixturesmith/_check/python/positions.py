"""Adding fields to a dict in Python source, in the style in which it is written."""

import ast
import keyword
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from fixturesmith._check.python.values import Dict, Node
from fixturesmith._core.brackets import (
    append_items,
    end_of_item,
    insert_items,
    insert_statements,
    start_of_item,
)
from fixturesmith._core.source_text import Edit, Location, SourceText
from fixturesmith._ledger.positions import RowPosition

COMMENT_OR_STRING = re.compile(
    r"#[^\r\n]*|(?P<prefix>\w{0,2})(?P<quote>\"\"\"|'''|\"|')(?P<body>(?:\\.|[^\\])*?)(?P=quote)",
    re.DOTALL,
)


@dataclass(frozen=True)
class CodePosition(RowPosition):
    source: SourceText = field(compare=False, repr=False)
    node: Node
    takes_keywords: bool = False

    @classmethod
    def of(cls, source: SourceText, made: Dict) -> "CodePosition":
        node = made.node
        if isinstance(node, ast.BinOp) and isinstance(node.right, ast.Dict):
            node = node.right
        return cls(source, node, made.takes_keywords)

    def add(self, fields: Mapping[str, Any]) -> list[Edit]:
        node, text = self.node, self.source.text
        start, end = span_of(self.source, node)
        quote = quote_of(self.source, node)
        pairs = [f"{literal(key, quote)}: {literal(value, quote)}" for key, value in fields.items()]
        if isinstance(node, ast.Dict):
            return self._add_pairs(node, end - 1, pairs)
        if isinstance(node, ast.Call) and self.takes_keywords:
            arguments = [span_of(self.source, each) for each in node.args]
            arguments += [span_of(self.source, each) for each in node.keywords]
            keywords = _keywords(fields, quote)
            return append_items(text, max(arguments, default=None), end - 1, keywords)
        if isinstance(node, ast.Subscript):  # the target in `row["key"] = value`
            row = text[slice(*span_of(self.source, node.value))]
            lines = [f"{row}[{literal(k, quote)}] = {literal(v, quote)}" for k, v in fields.items()]
            return insert_statements(text, start, lines)
        display = f"{{{', '.join(pairs)}}}"
        if isinstance(node, ast.BinOp):
            return [Edit(start, start, f"{display} | ")]
        if isinstance(node, ast.Call) and text[end : end + 1] not in (".", "["):
            return [Edit(end, end, f" | {display}")]
        return []

    def _add_pairs(self, node: ast.Dict, close: int, pairs: list[str]) -> list[Edit]:
        text, end = self.source.text, span_of(self.source, node)[0] + 1
        last = None
        for value in node.values:
            start, end = start_of_item(text, end), span_of(self.source, value)[1]
            last, end = (start, end), end_of_item(text, end, close)
        if last and node.keys[-1] is None:  # stay ahead of `**overrides`, so that it still can
            return insert_items(text, last[0], pairs)
        return append_items(text, last, close, pairs)


def span_of(source: SourceText, node: Node | ast.keyword) -> tuple[int, int]:
    end = source.offset_of(node.end_lineno or node.lineno, node.end_col_offset or 0)
    return source.offset_of(node.lineno, node.col_offset), end


def location_of(source: SourceText, node: Node) -> Location:
    start = source.offset_of(node.lineno, node.col_offset)
    return Location(node.lineno, node.end_lineno or node.lineno, start)


def quote_of(source: SourceText, node: Node) -> str:
    """The first quotation mark from the node on."""
    found = re.compile("[\"']").search(source.text, span_of(source, node)[0])
    return found[0] if found else '"'


def _keywords(fields: Mapping[str, Any], quote: str) -> list[str]:
    def is_name(key: str) -> bool:
        return key.isascii() and key.isidentifier() and not keyword.iskeyword(key)

    named = [f"{key}={literal(value, quote)}" for key, value in fields.items() if is_name(key)]
    others = {key: value for key, value in fields.items() if not is_name(key)}
    return named + ([f"**{literal(others, quote)}"] if others else [])


def literal(value: Any, quote: str) -> str:
    """A JSON value as Python source."""
    if isinstance(value, dict):
        pairs = (f"{literal(key, quote)}: {literal(item, quote)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(literal(item, quote) for item in value)}]"
    if isinstance(value, str) and quote not in value:
        return quote + repr(value)[1:-1] + quote
    if isinstance(value, float) and not math.isfinite(value):
        return f"float({quote}{value}{quote})"
    return repr(value)
