"""Mistakes in SQL, whether it is a rule of its own or a string in Python."""

import ast
import re
from collections.abc import Iterator

from fixturesmith._mutants.mistakes.code import Code, Edits

_QUERY = re.compile(r"\bselect\b.*\bfrom\b", re.IGNORECASE | re.DOTALL)
_COLUMN = r"[\w.]+"
# Each pattern, and what is written in its place by mistake.
_CHANGES = (
    (r"(?<!is\s)(?<!not\s)\bdistinct\s+(?!on\b)", ""),
    (rf"\b(count|sum)\(\s*(?={_COLUMN}\s*\))", r"\1(DISTINCT "),
    (rf"\b(count)\(\s*(?!\d)(?:distinct\s+)?{_COLUMN}\s*\)", r"\1(*)"),
    (r"\b(union)\s+all\b", r"\1"),
    (r"\b(union)\b(?!\s+all)", r"\1 ALL"),
    (r"\bleft\s+(?:outer\s+)?(join)\b", r"\1"),
    (r"(?<=\s)([<>])=(?=\s)", r"\1"),
    (r"(?<=\s)([<>])(?=\s)", r"\1="),
)
_COUNT_ALL = re.compile(r"\b(count)\(\s*[*1]\s*\)", re.IGNORECASE)


def query_variants(query: str, nullable: list[str]) -> Iterator[str]:
    """The query with one mistake each. `nullable` are columns that `COUNT(*)` could name."""
    changes = [(re.compile(pattern, re.IGNORECASE), new) for pattern, new in _CHANGES]
    changes += [(_COUNT_ALL, rf"\1({name})") for name in nullable if name.isidentifier()]
    for pattern, new in changes:
        for match in pattern.finditer(query):
            yield query[: match.start()] + match.expand(new) + query[match.end() :]


def sql_changed(node: ast.AST, code: Code) -> Edits:
    if not isinstance(node, ast.Constant | ast.JoinedStr):
        return
    if isinstance(code.source.parent(node), ast.JoinedStr):
        return
    # The source text is edited, quotes and all, so that an f-string stays one.
    text = code.source.text_of(node)
    if _QUERY.search(text):
        nullable = code.lookalikes.optional_keys(set(re.findall(r"\w+", text)))
        yield from ((node, variant) for variant in query_variants(text, nullable))
