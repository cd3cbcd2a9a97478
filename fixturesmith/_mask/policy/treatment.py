"""How the values of one field are treated."""

import re
from dataclasses import dataclass

from fixturesmith._core.times import parse_time
from fixturesmith._mask.text import names, words
from fixturesmith._mask.text.hint_words import Hint, Holds
from fixturesmith._mask.text.lexicon import NAMES, ROLES
from fixturesmith._mask.text.patterns import EMAIL, find_spans, is_private_host, is_random_id
from fixturesmith._mask.text.quantities import is_empty, is_quantity
from fixturesmith._mask.text.spans import Kind

_MAX_WORDS_IN_A_TERM = 8
# A short run with a digit in it. The group is the letters with which it starts.
_CODE = re.compile(r"(?=\D*\d)(?=([A-Za-z]*))[!-~]{1,31}")
_VERSION = re.compile(r"v?[\d.]+")
# `user:onboard` is an event, but `owner:ada` names someone.
_SCOPED_TERM = re.compile(
    r"(?i)(?!(?:assignee|author|owner|reviewer):)[A-Za-z_-]+(?::[A-Za-z_-]+)+"
)
_LONG_HEX = re.compile(r"(?:0x)?[0-9a-fA-F]{32,}")
_WALLET_LENGTH = 42
_BROWSER = re.compile(r"Mozilla/\d\.\d \(")
_CURRENCY = re.compile("[A-Z]{3}")
_PORT = re.compile(r":\d+$")
_LOCAL_HOSTS = ("127.0.0.1", "0.0.0.0", "localhost")


@dataclass(frozen=True)
class Treatment:
    hint: Hint | None = None
    # If set, every text, every number or every rare key of the field is masked as this kind.
    text_kind: Kind | None = None
    number_kind: Kind | None = None
    key_kind: Kind | None = None
    # The user keeps it, or masks it.
    kept: bool = False
    chosen: bool = False
    tag: bool = False
    # It has few values, and they repeat.
    closed: bool = False
    # Its capitalised values are mostly everyday words, so the others are taken for terms too.
    has_headings: bool = False
    # Its terms are English words, so that a name stands out among them.
    has_english_terms: bool = False
    # How its times are written, if it holds times.
    time_layout: str | None = None

    @property
    def holds_terms(self) -> bool:
        return self.hint in (Holds.TERMS, Holds.PROPER_NAMES, Holds.VERSIONS) and not self.text_kind

    def is_measure(self, text: str) -> bool:
        """Whether this is a time, an amount or a version, which stays whatever it looks like."""
        if self.time_layout:
            return parse_time(text, self.time_layout) is not None
        if self.hint is Holds.VERSIONS:
            return bool(_VERSION.fullmatch(text))
        return self.hint is Holds.QUANTITIES and is_quantity(text)

    def only_looks_private(self, text: str) -> bool:
        """An id that is as random as a secret, or a term such as `user:onboard`."""
        if self.holds_terms or self.tag:
            return bool(_SCOPED_TERM.fullmatch(text))
        return self.hint is Holds.IDS and is_random_id(text)

    def kind_of(self, text: str) -> Kind | None:
        """Why a stripped text is masked as a whole. None leaves it to be searched for parts."""
        if self.text_kind:
            return None if is_empty(text) else self._kind_in_private_field(text)
        if (code := _CODE.fullmatch(text)) and code[1].lower() not in NAMES:
            return None
        if self.kept or is_empty(text) or self.is_measure(text) or is_quantity(text):
            return None
        if _BROWSER.match(text):
            return None
        # A known name is masked as a part, which leaves the rest of the term.
        if self.has_english_terms and names.has_rare_pair(text) and not _has_name_span(text):
            return Kind.NAME if names.is_full_name(text) else Kind.TEXT
        if self.holds_terms:
            return None if self._is_term(text) else Kind.TEXT
        return self._kind_of_token(text) if words.is_token(text) else self._kind_of_phrase(text)

    def _kind_in_private_field(self, text: str) -> Kind | None:
        if self.text_kind is Kind.TIME:
            return Kind.TIME if self.is_measure(text) else Kind.CHOSEN
        if EMAIL.fullmatch(text):
            return Kind.EMAIL
        return None if not self.chosen and self._is_exception(text) else self.text_kind

    def _is_exception(self, text: str) -> bool:
        """Whether a value is plainly not what the field's name suggests."""
        if self.text_kind is Kind.PERSON:
            return text.lower() in ROLES
        if self.text_kind in (Kind.PHONE, Kind.BIRTH):
            return not any(map(str.isdigit, text))
        if self.text_kind not in (Kind.HOST, Kind.IP, Kind.ADDRESS):
            return False
        host = _PORT.sub("", text)
        has_port = host != text and any(span[:2] == (0, len(host)) for span in find_spans(text))
        if has_port or "://" in text:
            # The host is then masked as a part, and so keeps its one stand-in.
            return words.is_token(text)
        if host in _LOCAL_HOSTS or text in ("::", "::1"):
            return True
        is_domain = self.text_kind is Kind.HOST and "." in host and any(map(str.isalpha, host))
        return is_domain and not is_private_host(host)

    def _is_term(self, text: str) -> bool:
        if words.is_token(text):
            return True
        length = len(text) // 2 if words.UNSPACED.search(text) else len(text.split())
        if length > _MAX_WORDS_IN_A_TERM or names.mentions_a_name(text):
            return False
        return self.closed or (words.is_plain_phrase(text) and words.is_mostly_everyday(text))

    def _kind_of_token(self, text: str) -> Kind | None:
        if self.hint is not Holds.IDS and _LONG_HEX.fullmatch(text):
            return Kind.ACCOUNT if len(text) == _WALLET_LENGTH else Kind.SECRET
        if names.starts_with_a_name(text) and not _CURRENCY.fullmatch(text):  # BOB is Bolivia's
            return Kind.NAME
        return Kind.NAME if not self.has_headings and names.is_rare_name(text) else None

    def _kind_of_phrase(self, text: str) -> Kind | None:
        may_be_term = self.closed and len(text.split()) <= _MAX_WORDS_IN_A_TERM
        if may_be_term and (words.is_plain_phrase(text) or self._is_heading(text)):
            return None
        return Kind.NAME if names.is_rare_name(text) else Kind.TEXT

    def _is_heading(self, text: str) -> bool:
        """`Reinvest Dividend` among others like it, but not `Paid to Rijn`."""
        is_plain = words.is_mostly_everyday(text) and not names.mentions_a_name(text)
        return self.has_headings and is_plain


def _has_name_span(text: str) -> bool:
    return not names.is_full_name(text) and any(span.kind is Kind.NAME for span in find_spans(text))
