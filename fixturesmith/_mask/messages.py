"""Text that a rule made from real rows: the repr of its result, or its exception."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from fixturesmith._core.rows import Row
from fixturesmith._core.times import ISO
from fixturesmith._mask.policy.columns import Place
from fixturesmith._mask.policy.pieces import all_pieces
from fixturesmith._mask.rows import RowMasker
from fixturesmith._mask.stand_ins.shift import shifted
from fixturesmith._mask.text.patterns import private_spans
from fixturesmith._mask.text.quantities import number_text
from fixturesmith._mask.text.spans import Kind
from fixturesmith._mask.text.words import fold, is_everyday

# A quoted value, an escape, or what lies between them. In a repr, `\n` would join the next word.
_PART = re.compile(r"""(['"])((?:(?!\1)[^\\])*)\1|\\[nrt]|([^'"\\]+)""")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
# Shorter fragments of a word, and of a number, turn up by chance.
_MIN_LETTERS = 3
_MIN_DIGITS = 5


class MessageMasker:
    """Masks the values of `real` rows in a message. Its other words are Python's or the rule's."""

    def __init__(self, rows: RowMasker, real: Sequence[Row]) -> None:
        self._rows = rows
        self._policy = rows.policy
        self._real = real

    def mask(self, text: str) -> str:
        masked = _PART.sub(self._masked_part, text)
        if not self._policy.mask_all:
            return masked
        return _DAY.sub(lambda day: shifted(day[0], ISO, self._rows.shift), masked)

    def _masked_part(self, match: re.Match[str]) -> str:
        quote, text = match[1] or "", match[2] or match[3]
        issuer = self._rows.issuer
        if not text or issuer.is_stand_in(text):
            return match[0]
        places, _ = self._private
        if quote and text in places:
            return f"{quote}{self._rows.mask(text, places[text])}{quote}"
        spans = []
        for span in all_pieces(text, Kind.TEXT, private_spans(text)).spans:
            piece = text[span.start : span.end]
            is_private = span.kind is not Kind.TEXT or self._starts_a_private_piece(fold(piece))
            if is_private and not issuer.is_stand_in(piece):
                spans.append(span)
        return f"{quote}{issuer.stand_in(text, spans)}{quote}" if spans else match[0]

    def _starts_a_private_piece(self, word: str) -> bool:
        """A rule may slice and split a value."""
        shortest = _MIN_DIGITS if word.isdigit() else _MIN_LETTERS
        if (len(word) < shortest and word.isascii()) or is_everyday(word):
            return False
        if word in self._policy.values.public or word in self._policy.mentions.words:
            return False
        _, pieces = self._private
        at = bisect_left(pieces, word)
        return at < len(pieces) and pieces[at].startswith(word)

    @cached_property
    def _private(self) -> tuple[dict[str, Place], list[str]]:
        """The masked values with a place of each, and their folded pieces in order."""
        places: dict[str, Place] = {}
        pieces: set[str] = set()
        for column in self._policy.columns(self._real):
            place = column.place
            numbers = (n for n in set(column.numbers) if self._policy.number_kind(place, n))
            pieces.update(map(number_text, numbers))
            for text in map(str.strip, set(column.texts)):
                for start, end, kind in self._policy.pieces(place, text).spans:
                    if kind is not Kind.TIME:
                        places[text] = place
                        pieces.update(re.split(r"[\W_]", fold(text[start:end])))
                        pieces.add(fold(text[start:end]))
        return places, sorted(pieces - self._policy.field_words)
