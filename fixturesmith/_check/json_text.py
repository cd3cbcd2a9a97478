"""JSON with the position of each object, which `json` does not keep. The text may have holes."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fixturesmith._check.candidates import HOLE, UNKNOWN, Route, Splice
from fixturesmith._check.splices import append_items
from fixturesmith._core.rows import Row, dump_like

_DECODER = json.JSONDecoder()
_SPACE = re.compile(r"[ \t\r\n]*")
_BARE_HOLE = re.compile(rf"[-.\d]*{HOLE}[-.\d{HOLE}]*")


class Span(NamedTuple):
    """The offsets of an object's braces, and of its last member."""

    open: int
    close: int
    last: tuple[int, int] | None


@dataclass
class Document:
    """One JSON value, read from `text` at `end`, which then moves past it."""

    text: str
    end: int = 0
    spans: dict[Route, Span] = field(default_factory=dict)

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
        self.spans[route] = Span(opening, self.end - 1, last)
        return members

    def _array(self, route: Route) -> list[Any]:
        items: list[Any] = []
        while not self._take("]"):
            if items:
                self._expect(",")
            items.append(self.read((*route, len(items))))
        return items

    def _take(self, mark: str) -> bool:
        self.end = skip_space(self.text, self.end)
        found = self.text.startswith(mark, self.end)
        self.end += found
        return found

    def _expect(self, mark: str) -> None:
        if not self._take(mark):
            raise json.JSONDecodeError(f"Expecting {mark}", self.text, self.end)


def skip_space(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    return space.end() if space else at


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
class JsonSpot:
    text: str = field(compare=False, repr=False)
    span: Span

    def add(self, fields: Mapping[str, Any]) -> list[Splice]:
        model = self.text[self.span.open : self.span.close] if self.span.last else '": '
        members = [dump_like({key: value}, model)[1:-1] for key, value in fields.items()]
        comma = ", " if '": ' in model else ","
        return append_items(self.text, self.span.last, self.span.close, members, comma)
