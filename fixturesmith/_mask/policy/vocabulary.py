"""What a ledger says openly: its field names and its terms.

A value can be private in one field and open in another, as when a note reads `paid` and so does a
status. The stronger claim wins in both, so that equal values stay equal.
"""

from fixturesmith._mask.policy.columns import Column
from fixturesmith._mask.policy.judging import could_name_someone
from fixturesmith._mask.policy.treatment import Treatment
from fixturesmith._mask.text import names
from fixturesmith._mask.text.hints import hint_of_key
from fixturesmith._mask.text.patterns import key_spans
from fixturesmith._mask.text.quantities import TELLING_DIGITS, is_quantity
from fixturesmith._mask.text.spans import Kind
from fixturesmith._mask.text.words import (
    UNSPACED,
    fold,
    has_rare_word,
    is_everyday,
    is_token,
    words_of,
)

# A shorter code turns up by chance: `v12`. So does a shorter phrase of everyday words.
_TELLING_CODE = 5
_TELLING_WORDS = 5
# Values of these kinds are telling even if they look like an amount or a time.
_NUMERIC_KINDS = (Kind.IP, Kind.PHONE, Kind.ACCOUNT, Kind.BIRTH)


class Vocabulary:
    def __init__(self, ledger: str, *, mask_all: bool) -> None:
        # Kinds that say only that a value may be private.
        self._doubts = (Kind.TEXT, Kind.CHOSEN) if mask_all else (Kind.TEXT,)
        # The texts of the fields that are not masked as a whole, with one such field's treatment.
        self._open_texts: dict[str, Treatment] = {}
        # The folded values of the fields that are named as holding terms.
        self._terms: set[str] = set()
        # The words of those; and of all kept values that repeat. The fixture has the ledger's name.
        self._term_words = set(words_of(ledger))
        self._repeated_words = set(self._term_words)
        self._field_names: set[str] = set()
        self._field_words: set[str] = set()

    def add(self, column: Column, treatment: Treatment, *, is_map: bool) -> None:
        for key in () if is_map else column.keys:
            is_someone = treatment.key_kind and could_name_someone(column.place, key)
            if key not in self._field_names and not is_someone and not key_spans(key):
                self._field_names.add(key)
                self._field_words.update(words_of(key))
        if treatment.text_kind or treatment.kept or treatment.time_layout:
            return
        may_hold_terms = treatment.holds_terms or treatment.closed
        for text in map(str.strip, dict.fromkeys(column.texts)):
            if may_hold_terms and not treatment.kind_of(text):
                self._add_repeated(text, treatment)
            else:
                self._open_texts.setdefault(text, treatment)

    def _add_repeated(self, text: str, treatment: Treatment) -> None:
        words = words_of(text)
        self._repeated_words.update(words)
        if treatment.holds_terms:
            self._terms.add(fold(text))
            self._term_words.update(words)
        if treatment.holds_terms or not self.is_term(text):
            self._open_texts[text] = treatment

    def is_term(self, text: str) -> bool:
        return fold(text) in self._terms and not names.is_full_name(text)

    def has_word(self, word: str) -> bool:
        return is_everyday(word) or word in self._repeated_words or word in self._field_words

    def outweighs(self, text: str, kind: Kind) -> bool:
        """Whether a value stays although its own field would mask it, since another keeps it."""
        other = self._open_texts.get(text)
        if other is None or other.kind_of(text) or names.is_full_name(text):
            return False
        if kind is Kind.TEXT or (kind is Kind.NAME and other.holds_terms):
            return True
        if kind in self._doubts:
            return other.closed or other.holds_terms
        is_plain = not is_quantity(text) and not has_rare_word(text)
        return is_plain and kind in (Kind.NAME, Kind.PERSON, Kind.HOST)

    def is_telling(self, value: str, kind: Kind) -> bool:
        """Whether finding this private value inside some other text means that it has leaked."""
        words = words_of(value)
        if kind is Kind.TIME or not words:
            return False
        is_amount = kind not in _NUMERIC_KINDS and not value.isdigit() and is_quantity(value)
        if is_amount:
            return False
        if all(map(str.isdigit, words)):
            return sum(map(len, words)) >= TELLING_DIGITS or (kind is Kind.IP and len(words) > 3)
        if len(value) < (2 if UNSPACED.search(value) else 3):
            return False
        if len(value) < _TELLING_CODE and any(map(str.isdigit, value)):
            return False
        return kind is Kind.EMAIL or self._has_own_words(value, kind, words)

    def _has_own_words(self, value: str, kind: Kind, words: list[str]) -> bool:
        """Whether a value has words that the ledger does not say openly anyway."""
        if names.is_full_name(value) and kind is not Kind.TEXT:
            return value not in self._field_names or not hint_of_key(value)
        if kind in self._doubts:
            if (kind is Kind.TEXT and is_token(value)) or self._repeated_words.issuperset(words):
                return False
            is_long = len(words) >= _TELLING_WORDS and value not in self._field_names
            return is_long or not all(map(self.has_word, words))
        if kind is Kind.NAME and self.is_term(value):
            return False
        rare = {word for word in words if not is_everyday(word)}
        if names.starts_with_a_name(value) or (kind is Kind.PERSON and names.is_name_like(value)):
            return bool(rare)
        if kind is Kind.NAME:
            rare -= self._term_words
        return not rare <= self._field_words
