"""How the values of one field are treated, and the reasons for which text stays."""

import re
from dataclasses import dataclass
from enum import Enum, StrEnum

from fixturesmith._core.names import split_words
from fixturesmith._core.times import parse_time
from fixturesmith._mask.text import words
from fixturesmith._mask.text.field_words import Hint, Holds
from fixturesmith._mask.text.quantities import is_quantity
from fixturesmith._mask.text.spans import Kind

_MAX_WORDS_IN_A_TERM = 8
_VERSION = re.compile(r"v?\d+(?:\.\d+)+")
_IDENTIFIER = re.compile(r"[A-Za-z_]+")


class Reason(StrEnum):
    """Why real text stays. Reports print these names."""

    ASKED = "keep"
    MENTIONED = "mentioned"
    TERM = "vocabulary"
    PLACEHOLDER = "placeholder"
    # A part that a parser needs: a prefix, a scheme, an extension, an amount.
    FORM = "form"


class Terms(Enum):
    """Which of a field's texts are terms of a vocabulary."""

    NONE = "none"
    RECURRING = "those of everyday words that recur"
    EVERYDAY = "those of everyday words"
    WORDS = "also codes, and single rare words: the others show that it is a vocabulary"
    ALL = "all but those that name someone: it is a tag, or its name says so"


@dataclass(frozen=True)
class Treatment:
    """What is known of one field, for deciding which of its values stay."""

    hint: Hint | None = None
    # What its texts are, unless they stay; and what its numbers are, if they are private.
    text_kind: Kind = Kind.TEXT
    number_kind: Kind | None = None
    terms: Terms = Terms.NONE
    # The user keeps it, or masks it.
    kept: bool = False
    chosen: bool = False
    # It has few values, and they repeat.
    closed: bool = False
    # Most of its texts are everyday words, so that a name stands out among them.
    is_english: bool = False
    # Most of its values are numbers or times; and the few folded texts that stand in for one.
    is_numeric: bool = False
    placeholders: frozenset[str] = frozenset()
    # How its times are written, if it holds times.
    time_layout: str | None = None

    def is_measure(self, text: str) -> bool:
        """Whether this is a time, an amount or a version, which stays whatever it looks like."""
        if self.time_layout:
            return parse_time(text, self.time_layout) is not None
        if self.hint is Holds.TERMS:
            return bool(_VERSION.fullmatch(text))
        return self.hint is Holds.QUANTITIES and is_quantity(text)

    def reason_to_keep(self, text: str, *, recurs: bool) -> Reason | None:
        """What this field alone says about a stripped text."""
        if self.placeholders and words.fold(text) in self.placeholders:
            return Reason.PLACEHOLDER
        if self.terms is Terms.NONE or (self.terms is Terms.RECURRING and not recurs):
            return None
        return Reason.TERM if self._is_term(text) else None

    def _is_term(self, text: str) -> bool:
        length = len(text) // 2 if words.UNSPACED.search(text) else len(text.split())
        if length > _MAX_WORDS_IN_A_TERM:
            return False
        if self.terms is Terms.ALL:
            return not (self.is_english and words.has_name_inside(text))
        if self.terms is Terms.WORDS:
            is_compound = _IDENTIFIER.fullmatch(text) and words.everyday_share(text) >= 0.5
            is_one_word = split_words(text) == [text]
            return is_one_word or bool(is_compound) or words.is_plain(text)
        if self.hint is Holds.TERMS:
            return words.is_plain(text)
        if not words.is_plain(text) or not words.everyday_share(text) or re.search(r"\d", text):
            return False
        # `system` is a role among people, but `Bill` and `Will Price` are people.
        is_among_people = self.text_kind in (Kind.PERSON, Kind.NAME) and not self.is_english
        return not is_among_people or text.islower() or (text.isupper() and " " not in text)
