"""The private values met so far, and the search for them inside other text."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterator

from fixturesmith._mask.codes import is_short_code
from fixturesmith._mask.escapes import find_decoded, is_encoded
from fixturesmith._mask.kinds import Kind, Span
from fixturesmith._mask.looks import UNSPACED, WORD, fold

# A word that is joined to another, or to a number: `AdaRijn`, `arijn2024`.
_JOINED = re.compile(r"(?<=[a-z\d])[A-Z][a-z]{3,}|(?<![A-Za-z])[A-Za-z][a-z]{3,}(?=[A-Z\d])")


class Known:
    """Adding a value is cheap; whether it is `telling` is asked only once it is found."""

    def __init__(self, telling: Callable[[str, Kind], bool], name_parts: Container[str]) -> None:
        self._name_parts = name_parts
        self._telling = telling
        self.kinds: dict[str, Kind] = {}
        self._folded: dict[str, str] = {}
        # For each first word, where in a value it starts and how long the value is.
        self._outlines: defaultdict[str, set[tuple[int, int]]] = defaultdict(set)

    def add(self, value: str, kind: Kind) -> None:
        if self.kinds.get(value, Kind.TEXT) is not Kind.TEXT:
            return
        self.kinds[value] = kind
        if is_short_code(value):  # never telling
            return
        folded = fold(value)
        if first := WORD.search(folded):
            if kind is not Kind.TEXT or folded not in self._folded:
                self._folded[folded] = value
            self._outlines[first[0]].add((first.start(), len(folded)))

    def find(self, text: str) -> Iterator[Span]:
        """Where known values stand in a text as whole words, in any case."""
        yield from self._find_whole(text)
        if "%" in text and is_encoded(text):
            yield from find_decoded(text, self._find_whole)
        for word in _JOINED.finditer(text):
            value = self._folded.get(word[0].lower())
            if value and self._is_person(value) and self._telling(value, self.kinds[value]):
                yield Span(*word.span(), self.kinds[value])

    def _is_person(self, value: str) -> bool:
        return self.kinds[value] is Kind.PERSON or value in self._name_parts

    def _find_whole(self, text: str) -> Iterator[Span]:
        folded = fold(text)
        for word in WORD.finditer(folded):
            for offset, length in self._outlines.get(word[0], ()):
                start = word.start() - offset
                value = self._folded.get(folded[start : start + length]) if start >= 0 else None
                if value is None or len(value) != length:
                    continue
                kind = self.kinds[value]
                if stands_alone(folded, start, start + length) and self._telling(value, kind):
                    yield Span(start, start + length, kind)


def stands_alone(text: str, start: int, end: int) -> bool:
    """Whether text[start:end] is neither part of a longer word nor of a longer number."""
    return not _joins(text[start], text[max(start - 2, 0) : start][::-1]) and not _joins(
        text[end - 1], text[end : end + 2]
    )


def _joins(edge: str, beyond: str) -> bool:
    if edge.isdigit() and beyond[:1] == "." and beyond[1:].isdigit():
        return True
    pair = edge + beyond[:1]
    return len(pair) == 2 and pair.isalnum() and not UNSPACED.search(pair)
