"""What one field shows about a value, kept so that every other field treats it alike."""

from collections import Counter

from fixturesmith._core.names import split_words
from fixturesmith._mask.policy.columns import MAP_KEYS, ColumnTexts
from fixturesmith._mask.policy.mentions import Mentions
from fixturesmith._mask.policy.treatment import Reason, Terms, Treatment
from fixturesmith._mask.text import words
from fixturesmith._mask.text.field_words import Holds
from fixturesmith._mask.text.quantities import LONG_DIGITS, is_empty, is_quantity
from fixturesmith._mask.text.spans import Kind
from fixturesmith._mask.text.words import fold

# Numbers of fewer digits are shared between fields by chance, and so are fewer numbers.
_MIN_SHARED_DIGITS = 4
_MIN_SHARED_IDS = 3
_ID_SAMPLE = 200
# These say only that nothing speaks for a value, so another field's reason to keep it wins.
_WEAK_KINDS = (Kind.TEXT, Kind.TIME)


class ValueIndex:
    """A ledger's values, stripped and folded, by what is known of them."""

    def __init__(self, mentions: Mentions) -> None:
        # Every value met, private or not. No stand-in is one of these.
        self.seen: set[str | float] = set()
        # The values that stay, with the reason.
        self.public: dict[str, Reason] = {}
        # Whole names, and the rare words of those that surely are people's.
        self.people: set[str] = set()
        self.name_words: set[str] = set()
        self._mentions = mentions
        self._private: dict[str, Kind] = {}
        # Masked values of a vocabulary, whose everyday words stay.
        self._phrases: set[str] = set()
        self._short_ids: dict[str, Kind] = {}

    def add_private(self, column: ColumnTexts, treatment: Treatment) -> None:
        """Take in the values of a field that is private by its name, its values or a choice."""
        texts = set(map(str.strip, set(column.texts)))
        self.seen.update(map(fold, texts), column.numbers, map(fold, column.keys))
        kind = treatment.text_kind
        if treatment.kept or treatment.time_layout:
            return
        # An amount that the user masks is no id.
        if treatment.number_kind and treatment.hint is not Holds.QUANTITIES:
            self._add_numbers([*texts, *map(str, column.numbers)], treatment.number_kind)
        if kind in _WEAK_KINDS:
            return
        for text in texts:
            # A guess, and a word such as `paid`, yield to a field in which they are terms.
            is_guess = kind is Kind.NAME and not words.is_full_name(text)
            is_word = kind is not Kind.SECRET and text.isalpha() and words.is_plain(text)
            if is_guess or is_word or treatment.reason_to_keep(text, recurs=True):
                continue
            if not is_quantity(text) and not is_empty(text):
                self.add_text(text, kind)

    def _add_numbers(self, numbers: list[str], kind: Kind) -> None:
        for digits in filter(str.isdecimal, numbers):
            if len(digits) >= LONG_DIGITS:
                self._private.setdefault(digits, kind)
            elif len(digits) >= _MIN_SHARED_DIGITS:
                self._short_ids[digits] = kind

    def add_text(self, text: str, kind: Kind) -> None:
        folded = fold(text)
        self._private.setdefault(folded, kind)
        if kind in (Kind.PERSON, Kind.NAME):
            self.people.add(folded)
        if kind is Kind.PERSON and "@" not in text and (words.is_name_like(text) or text.isalpha()):
            parts = split_words(folded)
            self.name_words.update(w for w in parts if len(w) > 3 and not words.is_everyday(w))

    def add_public(self, column: ColumnTexts, treatment: Treatment) -> None:
        """Take in the values that a field keeps. Call it once all private ones are in."""
        if treatment.kept:  # a reference to a kept id must stay equal to it
            self.public.update(dict.fromkeys(map(fold, map(str.strip, column.texts)), Reason.ASKED))
            return
        if treatment.chosen or treatment.time_layout:
            return
        has_phrases = treatment.terms in (Terms.WORDS, Terms.ALL) or column.place.key == MAP_KEYS
        texts = list(map(str.strip, column.texts))
        folds = {text: fold(text) for text in dict.fromkeys(texts)}
        counts = Counter(map(folds.__getitem__, texts))
        for text, folded in folds.items():
            is_tested_for = treatment.closed and folded in self._mentions.in_tests
            if reason := treatment.reason_to_keep(text, recurs=counts[folded] > 1):
                self.public.setdefault(folded, reason)
            elif is_tested_for and not words.is_full_name(text):
                self.public.setdefault(folded, Reason.MENTIONED)
            if has_phrases and treatment.text_kind is Kind.TEXT:
                self._phrases.add(folded)

    def private_kind(self, text: str) -> Kind | None:
        return self._private.get(fold(text))

    def has_name(self, text: str) -> bool:
        return not self.name_words.isdisjoint(map(fold, split_words(text)))

    def is_term(self, text: str) -> bool:
        return fold(text) in self.public and not self.private_kind(text)

    def is_phrase(self, text: str) -> bool:
        return fold(text) in self._phrases and not self.private_kind(text)

    def reason_to_keep(self, text: str, treatment: Treatment) -> Reason | None:
        """Why a text stays whole, given that no part of it is plainly private."""
        folded = fold(text)
        kind = self._private.get(folded)
        if treatment.terms is Terms.NONE and not treatment.placeholders:
            kind = treatment.text_kind  # also for a value that no row at hand has
        if kind in (Kind.SECRET, Kind.BIRTH, Kind.CHOSEN):
            return None
        reason = self.public.get(folded) or treatment.reason_to_keep(text, recurs=False)
        if reason and kind is None and not self.has_name(text):
            return reason
        return Reason.MENTIONED if folded in self._mentions.strings else None

    def ids_in(self, column: ColumnTexts) -> Kind | None:
        """The kind of the short masked ids that most of a column's numbers are, if they are."""
        if not self._short_ids:
            return None
        values = {*column.texts[:_ID_SAMPLE], *map(str, column.numbers[:_ID_SAMPLE])} - {""}
        kinds = [self._short_ids[value] for value in values & self._short_ids.keys()]
        return min(kinds) if len(kinds) >= max(_MIN_SHARED_IDS, 0.8 * len(values)) else None
