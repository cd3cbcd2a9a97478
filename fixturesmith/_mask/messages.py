"""Text that a rule made from real rows: the repr of its result, or its exception."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from fixturesmith._core.times import ISO
from fixturesmith._mask.rows import RowMasker
from fixturesmith._mask.stand_ins.shift import shifted
from fixturesmith._mask.text.patterns import find_spans
from fixturesmith._mask.text.spans import Kind, Span, replace_spans
from fixturesmith._mask.text.words import UNSPACED, WORD, fold, words_of

_ESCAPE = re.compile(r"\\[nrt]")
_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


class MessageMasker:
    def __init__(self, rows: RowMasker) -> None:
        self._rows = rows
        self._policy = rows.policy
        # The words of the private values in order, and how many values were known then.
        self._words: list[str] = []
        self._values_counted = 0

    def mask(self, text: str) -> str:
        issuer = self._rows.issuer
        spans = [
            each for each in self._spans(text) if text[each.start : each.end] not in issuer.issued
        ]
        masked = replace_spans(text, spans, issuer.stand_in)
        if not self._policy.mask_all:
            return masked
        return _DAY.sub(lambda day: shifted(day[0], ISO, self._rows.shift), masked)

    def _spans(self, text: str) -> list[Span]:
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
            if kind and kind is not Kind.TIME and not self._policy.vocabulary.is_term(value):
                yield Span(match.start() + 1, match.end() - 1, kind)

    def _fragments(self, text: str) -> Iterator[Span]:
        """A rule may slice and split a value, so the start of any of its words is masked too."""
        words = self._private_words()
        for match in WORD.finditer(fold(text)):
            word = match[0]
            least = 1 if UNSPACED.match(word) else 5 if word.isdigit() else 3
            if len(word) < least or self._policy.vocabulary.has_word(word):
                continue
            at = bisect_left(words, word)
            if at < len(words) and words[at].startswith(word):
                yield Span(*match.span(), Kind.TEXT)

    def _private_words(self) -> list[str]:
        values = self._policy.known.kinds
        if len(values) != self._values_counted:
            private = (value for value, kind in values.items() if kind is not Kind.TIME)
            self._words = sorted(set(words_of(" ".join(private))))
            self._values_counted = len(values)
        return self._words
