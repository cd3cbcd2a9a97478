"""Searching text that is percent-encoded, as in `?next=%2Fhome%2Fada`."""

import re
from collections.abc import Callable, Iterable, Iterator
from urllib.parse import unquote

from fixturesmith._mask.kinds import Span

# One character of UTF-8, which may have been encoded more than once: `%40`, `%C3%A9`, `%2540`.
_ENCODED = re.compile(r"(?i)%(?:25)*(?:[0-7][\da-f]|[c-f][\da-f](?:%(?:25)*[89ab][\da-f]){1,3})")
is_encoded = _ENCODED.search


def decoded(text: str) -> str:
    return _ENCODED.sub(lambda escape: unquote(re.sub("%(?:25)+(?=..)", "%", escape[0]))[0], text)


def find_decoded(text: str, find: Callable[[str], Iterable[Span]]) -> Iterator[Span]:
    """What `find` sees once the text is decoded, at its place in the text as written."""
    places: list[int] = []
    at = 0
    for escape in _ENCODED.finditer(text):
        places += range(at, escape.start() + 1)
        at = escape.end()
    places += range(at, len(text) + 1)
    for start, end, kind in find(decoded(text)):
        yield Span(places[start], places[end], kind)
