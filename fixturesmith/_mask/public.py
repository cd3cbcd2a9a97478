"""What a ledger says openly: its field names and its terms.

A value can be private in one field and public in another, as when a note reads `paid` and so does
a status. The stronger claim wins in both, so that equal values stay equal.
"""

from fixturesmith._mask import looks
from fixturesmith._mask.codes import TELLING_DIGITS
from fixturesmith._mask.columns import Column
from fixturesmith._mask.hints import hint_of_key
from fixturesmith._mask.keys import key_spans
from fixturesmith._mask.kinds import Kind
from fixturesmith._mask.plans import Plan

# A shorter code turns up by chance: `v12`.
_TELLING_CODE = 5
_TELLING_WORDS = 5
_NUMBERED = (Kind.IP, Kind.PHONE, Kind.ACCOUNT, Kind.BIRTH)


class PublicText:
    def __init__(self, ledger: str, *, mask_all: bool) -> None:
        # Kinds that say only that a value may be private.
        self._doubts = (Kind.TEXT, Kind.CHOSEN) if mask_all else (Kind.TEXT,)
        # The values of the fields that are not masked as a whole, with the plan of one such field.
        self._open: dict[str, Plan] = {}
        # Folded values of the fields that are named as vocabularies are, and their words.
        self._terms: set[str] = set()
        self._term_words: set[str] = set()
        # The fixture is named after the ledger.
        self._term_words.update(looks.words_of(ledger))
        # The words of all kept values that repeat.
        self.words = set(self._term_words)
        self._field_words: set[str] = set()
        self._keys: set[str] = set()
        # Given names and surnames, cut from full names.
        self.name_parts: set[str] = set()

    def add(self, column: Column, plan: Plan, *, is_map: bool) -> None:
        for key in () if is_map or plan.keys else column.keys:
            if key not in self._keys and not key_spans(key):
                self._keys.add(key)
                self._field_words.update(looks.words_of(key))
        if plan.texts or plan.kept or plan.time_layout:
            return
        for text in map(str.strip, dict.fromkeys(column.texts)):
            if not (plan.is_vocabulary or plan.closed) or plan.kind_of(text):
                self._open.setdefault(text, plan)
                continue
            words = looks.words_of(text)
            self.words.update(words)
            if plan.is_vocabulary:
                self._terms.add(looks.fold(text))
                self._term_words.update(words)
            if plan.is_vocabulary or not self.is_term(text):
                self._open[text] = plan

    def is_term(self, text: str) -> bool:
        return looks.fold(text) in self._terms and not looks.is_full_name(text)

    def is_word(self, word: str) -> bool:
        return looks.is_common(word) or word in self.words or word in self._field_words

    def outweighs(self, text: str, kind: Kind) -> bool:
        """Whether a value stays although its own field would mask it, since another keeps it."""
        other = self._open.get(text)
        if other is None or other.kind_of(text) or looks.is_full_name(text):
            return False
        if kind in self._doubts or (kind is Kind.NAME and other.is_vocabulary):
            return kind is Kind.TEXT or other.closed or other.is_vocabulary
        is_plain = not looks.is_quantity(text) and all(map(looks.is_common, looks.words_of(text)))
        return is_plain and kind in (Kind.NAME, Kind.PERSON, Kind.HOST)

    def is_telling(self, value: str, kind: Kind) -> bool:
        """Whether finding this private value inside some other text means that it has leaked."""
        words = looks.words_of(value)
        if kind is Kind.TIME or not words:
            return False
        if all(map(str.isdigit, words)):
            is_long = sum(map(len, words)) >= TELLING_DIGITS or (kind is Kind.IP and len(words) > 3)
            return is_long and (
                value.isdigit() or kind in _NUMBERED or not looks.is_quantity(value)
            )
        if len(value) < (2 if looks.UNSPACED.search(value) else 3):
            return False
        if len(value) < _TELLING_CODE and any(map(str.isdigit, value)):
            return False
        if kind not in _NUMBERED and looks.is_quantity(value):
            return False
        return kind is Kind.EMAIL or self._has_own_words(value, kind, words)

    def _has_own_words(self, value: str, kind: Kind, words: list[str]) -> bool:
        if looks.is_full_name(value) and kind is not Kind.TEXT:
            return value not in self._keys or not hint_of_key(value)
        if kind in self._doubts:
            if (kind is Kind.TEXT and looks.is_token(value)) or self.words.issuperset(words):
                return False
            is_long = len(words) >= _TELLING_WORDS and value not in self._keys
            return is_long or not all(map(self.is_word, words))
        rare = [word for word in words if not looks.is_common(word)]
        if kind is Kind.NAME and self.is_term(value):
            return False
        if value in self.name_parts or looks.has_given_name(value):
            return bool(rare)
        if kind is Kind.PERSON and looks.is_name_like(value):
            return bool(rare)
        if kind is Kind.NAME:
            rare = [word for word in rare if word not in self._term_words]
        return not self._field_words.issuperset(rare)
