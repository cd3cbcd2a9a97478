"""The kinds of private value, and where one stands in a text."""

import re
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple
from urllib.parse import unquote

# One character of UTF-8, which may have been encoded more than once: `%40`, `%C3%A9`, `%2540`.
_ENCODED = re.compile(r"(?i)%(?:25)*(?:[0-7][\da-f]|[c-f][\da-f](?:%(?:25)*[89ab][\da-f]){1,3})")


class Kind(StrEnum):
    """Why a value is masked. Reports print these names."""

    EMAIL = "email"
    PERSON = "person"
    # A payee, or capitalised words that may well name a person.
    NAME = "name"
    PHONE = "phone"
    IP = "ip"
    HOST = "host"
    ACCOUNT = "account"
    ADDRESS = "address"
    BIRTH = "birth-date"
    SECRET = "secret"
    # Any other text that there is no reason to keep.
    TEXT = "text"
    # Masked only because of `mask` or `mask-all`.
    CHOSEN = "chosen"
    TIME = "time"


class Span(NamedTuple):
    start: int
    end: int
    kind: Kind


def values_in(text: str, spans: Iterable[Span]) -> Iterator[tuple[str, Kind]]:
    return ((text[start:end], kind) for start, end, kind in spans)


def without_overlaps(spans: Iterable[Span]) -> list[Span]:
    """Spans in order, with those that overlap joined into one."""
    joined: list[Span] = []
    for span in sorted(spans, key=lambda each: (each.start, -each.end)):
        if not joined or span.start >= joined[-1].end:
            joined.append(span)
        elif span.end > joined[-1].end:
            joined[-1] = joined[-1]._replace(end=span.end)
    return joined


def blanked(text: str, start: int, end: int) -> str:
    """Text with a part taken out of further searches, and every other character in its place."""
    return text[:start] + "\0" * (end - start) + text[end:]


def find_decoded(text: str, find: Callable[[str], Iterable[Span]]) -> list[Span]:
    """What `find` sees once `%2Fhome%2Fada` is decoded, at its place in the text as written."""
    if "%" not in text or (decoded := _ENCODED.sub(_character, text)) == text:
        return []
    places: list[int] = []
    at = 0
    for escape in _ENCODED.finditer(text):
        places += range(at, escape.start() + 1)
        at = escape.end()
    places += range(at, len(text) + 1)
    return [Span(places[start], places[end], kind) for start, end, kind in find(decoded)]


def _character(escape: re.Match[str]) -> str:
    return unquote(re.sub("%(?:25)+(?=..)", "%", escape[0]))[0]
