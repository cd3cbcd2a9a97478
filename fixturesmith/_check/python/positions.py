"""Adding fields to a dict in Python source, in the style in which it is written."""

import ast
import keyword
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from fixturesmith._check.python.context import Module
from fixturesmith._check.python.values import Dict, Node, name_of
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
    """A dict in source. A new field goes where whatever a caller passes still overrides it."""

    module: Module = field(compare=False, repr=False)
    node: Node
    takes_keywords: bool
    made: Dict = field(compare=False, repr=False)

    @classmethod
    def of(cls, module: Module, made: Dict) -> "CodePosition":
        node = made.node
        is_merge = isinstance(node, ast.BinOp) and _is_fixed(node.left)
        if is_merge and isinstance(right := getattr(node, "right", None), ast.Dict):
            node = right
        return cls(module, node, made.takes_keywords, made)

    @property
    def is_repeated(self) -> bool:
        return self.module.is_repeated(self.node)

    def would_override(self, key: str) -> bool:
        return self.made.overrides_caller or key in self.made.overridden

    def add(self, fields: Mapping[str, Any]) -> list[Edit]:
        node, source = self.node, self.module.source
        start, end = span_of(source, node)
        quote = quote_of(source, node)
        if isinstance(node, ast.Dict):
            return self._add_pairs(node, end - 1, _pairs(fields, quote))
        if isinstance(node, ast.Subscript):  # the target in `row["key"] = value`
            row = source.text[slice(*span_of(source, node.value))]
            form = "{}.setdefault({}, {})" if self.is_repeated else "{}[{}] = {}"
            lines = [
                form.format(row, literal(k, quote), literal(v, quote)) for k, v in fields.items()
            ]
            return insert_statements(source.text, start, lines)
        if isinstance(node, ast.Call):
            return self._add_to_call(node, fields, quote)
        if isinstance(node, ast.BinOp):
            return [Edit(start, start, f"{literal(dict(fields), quote)} | ")]
        return []

    def _add_to_call(self, node: ast.Call, fields: Mapping[str, Any], quote: str) -> list[Edit]:
        source = self.module.source
        start, end = span_of(source, node)
        merged = [each.value for each in node.keywords if each.arg is None]
        if name_of(node) == "dict":
            merged += node.args
        # A keyword that a caller passes too would be an error.
        if self.takes_keywords and all(map(_is_fixed, merged)):
            arguments: list[ast.expr | ast.keyword] = [*node.args, *node.keywords]
            last = max((span_of(source, each) for each in arguments), default=None)
            return append_items(source.text, last, end - 1, _keywords(fields, quote))
        gives_dict = name_of(node) == "dict" or not self.takes_keywords
        if not gives_dict or source.text[end : end + 1] in (".", "["):
            return []
        if merged or self.is_repeated:
            return [Edit(start, start, f"{literal(dict(fields), quote)} | ")]
        return [Edit(end, end, f" | {literal(dict(fields), quote)}")]

    def _add_pairs(self, node: ast.Dict, close: int, pairs: list[str]) -> list[Edit]:
        source = self.module.source
        text, end = source.text, span_of(source, node)[0] + 1
        last = None
        for key, value in zip(node.keys, node.values, strict=True):
            start, end = start_of_item(text, end), span_of(source, value)[1]
            if key is None and (value is node.values[-1] or not _is_fixed(value)):
                return insert_items(text, start, pairs)
            last, end = (start, end), end_of_item(text, end, close)
        return append_items(text, last, close, pairs)


def _is_fixed(node: ast.expr) -> bool:
    """Whether a dict that is merged in has the same keys every time: a constant, or a literal."""
    if isinstance(node, ast.Dict):
        return None not in node.keys
    return isinstance(node, ast.Name | ast.Attribute) and name_of(node).isupper()


def _pairs(fields: Mapping[str, Any], quote: str) -> list[str]:
    return [f"{literal(key, quote)}: {literal(value, quote)}" for key, value in fields.items()]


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
        return f"{{{', '.join(_pairs(value, quote))}}}"
    if isinstance(value, list):
        return f"[{', '.join(literal(item, quote) for item in value)}]"
    if isinstance(value, str) and quote not in value:
        return quote + repr(value)[1:-1] + quote
    if isinstance(value, float) and not math.isfinite(value):
        return f"float({quote}{value}{quote})"
    return repr(value)
