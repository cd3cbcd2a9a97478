"""The objects in a JSON or JSONL fixture."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from fixturesmith._check.candidates import Candidate, Lines, Route, Spot, UnreadableError
from fixturesmith._check.json_text import Document, JsonSpot, objects_in, skip_space
from fixturesmith._check.recognise import Recogniser
from fixturesmith._check.source import Source


def read_json(source: Source, known: Recogniser) -> Iterator[Candidate | UnreadableError]:
    """Read one JSON value, or several in a row."""
    text, at = source.text, 0
    while (at := skip_space(text, at)) < len(text):
        try:
            value, end = json.JSONDecoder().raw_decode(text, at)
        except json.JSONDecodeError as error:
            yield UnreadableError(error.lineno, f"not valid JSON ({error.msg})")
            return
        yield from _candidates(source, value, at, known)
        at = end


def read_jsonl(source: Source, known: Recogniser) -> Iterator[Candidate | UnreadableError]:
    """Read line by line, so that one broken line does not hide the others."""
    text = source.text
    for number, (start, end) in enumerate(pairwise([*source.line_starts, len(text)]), 1):
        if line := text[start:end].strip(" \t\r\n"):
            try:
                value = json.loads(line)
            except json.JSONDecodeError as error:
                yield UnreadableError(number, f"not valid JSON ({error.msg})")
            else:
                yield from _candidates(source, value, start, known, Lines(number, number))


def _candidates(
    source: Source, value: object, start: int, known: Recogniser, lines: Lines | None = None
) -> Iterator[Candidate]:
    document = Document(source.text, start)

    def spot_at(route: Route) -> JsonSpot | None:
        if not document.spans:  # positions are slow to find, and a sound JSONL row needs none
            document.read()
        span = document.spans.get(route)
        return span and JsonSpot(source.text, span)

    def spot(base: Route, route: Route) -> Spot | None:
        return spot_at((*base, *route))

    def lines_of(route: Route) -> Lines:
        found = spot_at(route)
        assert found
        opening, closing, _ = found.span
        return Lines(source.line_at(opening), source.line_at(closing), opening)

    for route, row in objects_in(value, known.containers):
        if not known.names.isdisjoint(row):
            is_listed = not route or isinstance(route[-1], int)
            group = route[:-1] if is_listed else None
            place = lines if lines and not route else lines_of(route)
            yield Candidate(row, place, partial(spot, route), group, place if is_listed else None)
