"""Text that a rule made from real rows: the repr of its result, or its exception."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from fixturesmith._mask import looks
from fixturesmith._mask.kinds import Kind, Span
from fixturesmith._mask.policy import Policy
from fixturesmith._mask.spans import find_spans

_ESCAPE = re.compile(r"\\[nrt]")
_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")


class Messages:
    """A rule may slice and split a value, so a single word of a private value is masked too."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self._words: list[str] = []
        self._values_counted = 0

    def spans(self, text: str) -> list[Span]:
        # In a repr, `\n` would join the word after it.
        spaced = _ESCAPE.sub("  ", text)
        return [
            *self._quoted(text),
            *find_spans(spaced),
            *self._policy.known.find(spaced),
            *self._fragments(spaced),
        ]

    def _quoted(self, text: str) -> Iterator[Span]:
        """Whole values that are too short or too common to be searched for: a PIN, say."""
        for match in _QUOTED.finditer(text):
            value = match[0][1:-1]
            kind = self._policy.known.kinds.get(value)
            if kind and kind is not Kind.TIME and not self._policy.public.is_term(value):
                yield Span(match.start() + 1, match.end() - 1, kind)

    def _fragments(self, text: str) -> Iterator[Span]:
        words = self._private_words()
        for match in looks.WORD.finditer(looks.fold(text)):
            word = match[0]
            least = 1 if looks.UNSPACED.match(word) else 5 if word.isdigit() else 3
            if len(word) < least or self._policy.public.is_word(word):
                continue
            at = bisect_left(words, word)
            if at < len(words) and words[at].startswith(word):
                yield Span(*match.span(), Kind.TEXT)

    def _private_words(self) -> list[str]:
        values = self._policy.known.kinds
        if len(values) != self._values_counted:
            private = (value for value, kind in values.items() if kind is not Kind.TIME)
            self._words = sorted(set(looks.words_of(" ".join(private))))
            self._values_counted = len(values)
        return self._words
