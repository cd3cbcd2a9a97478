"""The private values met so far, and the search for them inside other text."""

import re
from collections import defaultdict
from collections.abc import Callable

from fixturesmith._mask.text.quantities import is_short_number
from fixturesmith._mask.text.spans import Kind, Span, find_decoded
from fixturesmith._mask.text.words import WORD, fold, is_wordlike, stands_alone

# A word, even if it is joined to another or to a number: `AdaRijn`, `RIJN2024`. The F of `%2F`
# starts no word.
_JOINED_WORD = re.compile(r"%[\dA-Fa-f]{2}|[A-Z]{4,}(?![^\W\dA-Z_])|[^\W\d_][^\W\dA-Z_]{3,}")
# With an initial or two beside it, a shorter name would be found in too many words.
_LEAST_NAME = 5
_LONGEST_USER_NAME = 30


class KnownValues:
    """Adding a value is cheap; whether it `is_telling` is asked only once it is found."""

    def __init__(self, is_telling: Callable[[str, Kind], bool]) -> None:
        self._is_telling = is_telling
        self.kinds: dict[str, Kind] = {}
        self._by_folded: dict[str, str] = {}
        # The folded values that are one word of a name.
        self._names: set[str] = set()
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
        if kind in (Kind.PERSON, Kind.NAME) and folded.isalpha():
            self._names.add(folded)
        if first := WORD.search(folded):
            if kind is not Kind.TEXT or folded not in self._by_folded:
                self._by_folded[folded] = value
            self._extents[first[0]].add((first.start(), len(folded)))

    def find(self, text: str) -> list[Span]:
        """Where known values stand in a text, in any case."""
        return [*self._whole(text), *find_decoded(text, self._whole), *self._joined(text)]

    def _whole(self, text: str) -> list[Span]:
        folded, spans = fold(text), []
        if self._extents.keys().isdisjoint(WORD.findall(folded)):
            return []
        for word in WORD.finditer(folded):
            for offset, length in self._extents.get(word[0], ()):
                start = word.start() - offset
                end = start + length
                part = folded[start:end] if start >= 0 else ""
                is_known = len(part) == length and part in self._by_folded
                if (
                    is_known
                    and stands_alone(folded, start, end)
                    and (kind := self._telling_kind(part))
                ):
                    spans.append(Span(start, end, kind))
        return spans

    def _joined(self, text: str) -> list[Span]:
        words = _JOINED_WORD.finditer(text) if self._names else ()
        return [Span(*word.span(), kind) for word in words if (kind := self._kind_of(word[0]))]

    def _kind_of(self, word: str) -> Kind | None:
        """The kind of the name that a word is, or is made from: `arijnsma`, `adarijnsma`."""
        folded = fold(word)
        if folded in self._names:
            # A mere guess at a name is not followed into `HydrogenTank`.
            return Kind.PERSON if self._telling_kind(folded) is Kind.PERSON else None
        if len(folded) > _LONGEST_USER_NAME:
            return None
        parts = [folded[1:], folded[2:], folded[:-1]]
        parts += (folded[at:] for at in range(3, len(folded)) if folded[:at] in self._names)
        names = (part for part in parts if len(part) >= _LEAST_NAME and part in self._names)
        kind = next(filter(None, map(self._telling_kind, names)), None)
        return None if kind and is_wordlike(folded) else kind

    def _telling_kind(self, folded: str) -> Kind | None:
        value = self._by_folded[folded]
        return self.kinds[value] if self._is_telling(value, self.kinds[value]) else None
