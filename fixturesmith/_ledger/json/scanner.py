"""Rows written as JSON, with the position of each object, which `json` does not keep."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from fixturesmith._core.brackets import append_items
from fixturesmith._core.rows import Row, dump_like
from fixturesmith._core.source_text import Edit, Location, SourceText, skip
from fixturesmith._ledger.positions import (
    HOLE,
    UNKNOWN,
    KnownFields,
    ParseProblem,
    Route,
    RowPosition,
    WrittenRow,
)

_DECODER = json.JSONDecoder()
_SPACE = re.compile(r"[ \t\r\n]*")
_BARE_HOLE = re.compile(rf"[-.\d]*{HOLE}[-.\d{HOLE}]*")


def scan(
    source: SourceText, suffix: str, known: KnownFields
) -> Iterator[WrittenRow | ParseProblem]:
    if suffix == ".json":
        return _scan_values(source, known)
    return _scan_lines(source, known)


def _scan_values(source: SourceText, known: KnownFields) -> Iterator[WrittenRow | ParseProblem]:
    """Read one JSON value, or several in a row."""
    text, at = source.text, 0
    while (at := skip(_SPACE, text, at)) < len(text):
        try:
            value, end = _DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            yield ParseProblem(error.lineno, f"not valid JSON ({error.msg})")
            return
        yield from _rows_in(source, value, source.location(at, end - 1), known)
        at = end


def _scan_lines(source: SourceText, known: KnownFields) -> Iterator[WrittenRow | ParseProblem]:
    """Read line by line, so that one broken line does not hide the others."""
    text = source.text
    last_line = source.line_at(len(text.rstrip()))
    for number, (start, end) in enumerate(pairwise([*source.line_starts, len(text)]), 1):
        if line := text[start:end].strip(" \t\r\n"):
            try:
                value = json.loads(line)
            except json.JSONDecodeError as error:
                if known.title_lines < number <= last_line - known.footer_lines:
                    yield ParseProblem(number, f"not valid JSON ({error.msg})")
            else:
                yield from _rows_in(source, value, Location(number, number, start), known)


def _rows_in(
    source: SourceText, value: object, whole: Location, known: KnownFields
) -> Iterator[WrittenRow]:
    document = PositionParser(source.text, whole.offset)

    def span_at(route: Route) -> Braces:
        if not document.spans:  # positions are slow to find, and a sound JSONL row needs none
            document.read()
        return document.spans[route]

    def position(base: Route, route: Route) -> RowPosition:
        return JsonPosition(source.text, span_at((*base, *route)))

    for route, row in objects_in(value, known.containers):
        if not known.names.isdisjoint(row):
            location = source.location(*span_at(route)[:2]) if route else whole
            if not route or isinstance(route[-1], int):
                key = next((step for step in reversed(route) if isinstance(step, str)), None)
                yield WrittenRow(
                    row,
                    location,
                    partial(position, route),
                    group=route[:-1],
                    fixture=location,
                    listed_under=key,
                )
            else:
                yield WrittenRow(row, location, partial(position, route))


class Braces(NamedTuple):
    """The offsets of an object's braces, and of its last member."""

    open: int
    close: int
    last: tuple[int, int] | None


@dataclass
class PositionParser:
    """One JSON value, read from `text` at `end`, which then moves past it. It may have holes."""

    text: str
    end: int = 0
    spans: dict[Route, Braces] = field(default_factory=dict)

    def read(self, route: Route = ()) -> Any:
        """Raises JSONDecodeError."""
        if self._take("{"):
            return self._object(route)
        if self._take("["):
            return self._array(route)
        if hole := _BARE_HOLE.match(self.text, self.end):
            self.end = hole.end()
            return UNKNOWN
        value, self.end = _DECODER.raw_decode(self.text, self.end)
        return value

    def _object(self, route: Route) -> Row:
        members: Row = {}
        opening, last = self.end - 1, None
        while not self._take("}"):
            if last:
                self._expect(",")
            self._expect('"')
            start = self.end - 1
            key, self.end = _DECODER.raw_decode(self.text, start)
            self._expect(":")
            members[key] = self.read((*route, key))
            last = (start, self.end)
        self.spans[route] = Braces(opening, self.end - 1, last)
        return members

    def _array(self, route: Route) -> list[Any]:
        items: list[Any] = []
        while not self._take("]"):
            if items:
                self._expect(",")
            items.append(self.read((*route, len(items))))
        return items

    def _take(self, mark: str) -> bool:
        self.end = skip(_SPACE, self.text, self.end)
        found = self.text.startswith(mark, self.end)
        self.end += found
        return found

    def _expect(self, mark: str) -> None:
        if not self._take(mark):
            raise json.JSONDecodeError(f"Expecting {mark}", self.text, self.end)


def objects_in(
    value: Any, closed: frozenset[str], route: Route = ()
) -> Iterator[tuple[Route, Row]]:
    """Every object in a value, except those under one of the `closed` keys."""
    if isinstance(value, dict):
        yield route, value
        for key, inner in value.items():
            if isinstance(inner, dict | list) and key not in closed:
                yield from objects_in(inner, closed, (*route, key))
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            yield from objects_in(inner, closed, (*route, index))


@dataclass(frozen=True)
class JsonPosition(RowPosition):
    text: str = field(compare=False, repr=False)
    span: Braces

    def add(self, fields: Mapping[str, Any]) -> list[Edit]:
        model = self.text[self.span.open : self.span.close] if self.span.last else '": '
        members = [dump_like({key: value}, model)[1:-1] for key, value in fields.items()]
        comma = ", " if '": ' in model else ","
        return append_items(self.text, self.span.last, self.span.close, members, comma)
