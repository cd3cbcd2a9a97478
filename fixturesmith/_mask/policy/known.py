"""The private values met so far, and the search for them inside other text."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from fixturesmith._mask.text.quantities import is_short_number
from fixturesmith._mask.text.spans import Kind, Span, find_decoded
from fixturesmith._mask.text.words import WORD, fold, stands_alone

# A word that is joined to another, or to a number: `AdaRijn`, `arijn2024`.
_JOINED = re.compile(r"(?<=[a-z\d])[A-Z][a-z]{3,}|(?<![A-Za-z])[A-Za-z][a-z]{3,}(?=[A-Z\d])")


class KnownValues:
    """Adding a value is cheap; whether it `is_telling` is asked only once it is found."""

    def __init__(self, is_telling: Callable[[str, Kind], bool]) -> None:
        self._is_telling = is_telling
        self.kinds: dict[str, Kind] = {}
        self._by_folded: dict[str, str] = {}
        # For each first word, where in a value it starts and how long the value is.
        self._extents: defaultdict[str, set[tuple[int, int]]] = defaultdict(set)

    def add(self, value: str, kind: Kind) -> None:
        """The first kind stays, unless it was a guess that this one confirms."""
        earlier = self.kinds.get(value)
        if earlier not in (None, Kind.TEXT) and (earlier, kind) != (Kind.NAME, Kind.PERSON):
            return
        self.kinds[value] = kind
        if is_short_number(value):  # which is never telling
            return
        folded = fold(value)
        if first := WORD.search(folded):
            if kind is not Kind.TEXT or folded not in self._by_folded:
                self._by_folded[folded] = value
            self._extents[first[0]].add((first.start(), len(folded)))

    def find(self, text: str) -> list[Span]:
        """Where known values stand in a text, in any case."""
        return [*self._whole(text), *find_decoded(text, self._whole), *self._joined(text)]

    def _whole(self, text: str) -> Iterator[Span]:
        folded = fold(text)
        for word in WORD.finditer(folded):
            for offset, length in self._extents.get(word[0], ()):
                start = word.start() - offset
                end = start + length
                if start < 0 or end > len(folded):
                    continue
                value = self._by_folded.get(folded[start:end])
                if value and stands_alone(folded, start, end):
                    yield from self._span_if_telling(value, start, end)

    def _joined(self, text: str) -> Iterator[Span]:
        for word in _JOINED.finditer(text):
            value = self._by_folded.get(word[0].lower())
            if value and self.kinds[value] is Kind.PERSON:
                yield from self._span_if_telling(value, *word.span())

    def _span_if_telling(self, value: str, start: int, end: int) -> Iterator[Span]:
        if self._is_telling(value, self.kinds[value]):
            yield Span(start, end, self.kinds[value])
