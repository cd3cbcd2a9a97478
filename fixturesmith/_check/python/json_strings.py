"""Rows written as JSON inside a Python string."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from fixturesmith._check.candidates import Candidate
from fixturesmith._check.python.positions import COMMENT_OR_STRING, location_of, span_of
from fixturesmith._check.python.values import Text
from fixturesmith._check.recognise import Recogniser
from fixturesmith._core.source_text import Edit, Location, SourceText
from fixturesmith._ledger.json.scanner import Braces, JsonPosition, PositionParser, objects_in
from fixturesmith._ledger.positions import HOLE, Route, RowPosition

_JSON_START = re.compile(r"^[ \t]*(?=\{\s*\"|\[\s*\{)", re.MULTILINE)
_LINE_END = re.compile(rf"[ \t\r{HOLE}]*$", re.MULTILINE)
_BRACE = re.compile(r"([{}])")
_DOUBLED_BRACE = re.compile(r"(\{\{|\}\})|\{(?:[^{}]|\{[^{}]*\})*\}")


@dataclass(frozen=True)
class _Brace:
    """One brace of a string's value, as the source writes it."""

    offset: int
    quote: str
    prefix: str
    is_doubled: bool


@dataclass(eq=False)
class _String:
    source: SourceText
    made: Text

    @cached_property
    def braces(self) -> dict[int, _Brace]:
        """By offset in the value. Empty if the two can't be matched one to one."""
        offsets = [brace.start() for brace in _BRACE.finditer(self.made.text)]
        written = list(self._written_braces())
        return dict(zip(offsets, written, strict=True)) if len(offsets) == len(written) else {}

    def _written_braces(self) -> Iterator[_Brace]:
        text = self.source.text
        for literal in COMMENT_OR_STRING.finditer(text, *span_of(self.source, self.made.node)):
            if not literal["quote"]:
                continue
            prefix = literal["prefix"].lower()
            is_doubled = "f" in prefix or self.made.template == "{}"
            pattern = _DOUBLED_BRACE if is_doubled else _BRACE
            for brace in pattern.finditer(text, *literal.span("body")):
                if brace[1]:  # and not a placeholder
                    yield _Brace(brace.start(), literal["quote"], prefix, is_doubled)

    def location(self, span: Braces) -> Location:
        if self.braces:
            return self.source.location(
                self.braces[span.open].offset, self.braces[span.close].offset
            )
        whole = location_of(self.source, self.made.node)
        return whole._replace(offset=whole.offset + span.open)

    def position(self, spans: dict[Route, Braces], base: Route, route: Route) -> RowPosition | None:
        span = spans.get((*base, *route))
        if span is None or not self.braces:
            return None
        brace = self.braces[span.close]
        return _StringPosition(
            self.source, brace, JsonPosition(self.made.text, span), self.made.template
        )


@dataclass(frozen=True)
class _StringPosition(RowPosition):
    source: SourceText = field(compare=False)
    closing: _Brace
    # The same object in the string's value.
    inner: JsonPosition = field(compare=False)
    template: str | None = field(compare=False)

    def add(self, fields: Mapping[str, Any]) -> list[Edit]:
        closing, (edit,) = self.closing, self.inner.add(fields)
        # The white space before the brace has the same length in the source if it is written out.
        line_end = self.source.line_end
        gap = self.inner.text[edit.start : self.inner.span.close].replace("\n", line_end)
        is_written_out = self.source.text.endswith(gap, 0, closing.offset)
        at = closing.offset - (len(gap) if is_written_out else 0)
        new = edit.new.replace("\n", line_end)
        if not is_written_out:
            new = re.sub(r"\s*\n\s*", " ", edit.new)
        if "b" in closing.prefix:
            new = re.sub(r"[^\x00-\x7f]", lambda match: json.dumps(match[0])[1:-1], new)
        if closing.is_doubled:
            new = new.replace("{", "{{").replace("}", "}}")
        if self.template == "%":
            new = new.replace("%", "%%")
        if "r" in closing.prefix:
            return [] if closing.quote in new else [Edit(at, at, new)]
        escaped_quote = "".join(f"\\{mark}" for mark in closing.quote)
        return [Edit(at, at, new.replace("\\", "\\\\").replace(closing.quote, escaped_quote))]


def json_candidates(source: SourceText, made: Text, recogniser: Recogniser) -> Iterator[Candidate]:
    """The objects in each JSON value that starts a line of the string."""
    string, done = _String(source, made), 0
    for start in _JSON_START.finditer(made.text):
        if start.end() < done:
            continue
        document = PositionParser(made.text, start.end())
        try:
            value = document.read()
        except json.JSONDecodeError:
            continue
        done = document.end
        if not _LINE_END.match(made.text, done):  # code or prose that quotes an object
            continue
        for route, row in objects_in(value, recogniser.known.containers):
            if not recogniser.known.names.isdisjoint(row) and not _has_unknown_key(row):
                is_listed = isinstance(route[-1], int) if route else "\n" in made.text
                location = string.location(document.spans[route])
                yield Candidate(
                    row,
                    location,
                    partial(string.position, document.spans, route),
                    group=(made, route[:-1]) if is_listed else None,
                    fixture=location if is_listed else None,
                )


def _has_unknown_key(value: Any) -> bool:
    return any(HOLE in "".join(inner) for _, inner in objects_in(value, frozenset()))
