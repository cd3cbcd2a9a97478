"""How one field is treated, decided from its name and a sample of its values."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from fixturesmith._core import paths
from fixturesmith._core.times import parse_time
from fixturesmith._mask import looks
from fixturesmith._mask.columns import Column
from fixturesmith._mask.hints import Hint, Public
from fixturesmith._mask.kinds import Kind
from fixturesmith._mask.lexicon import GIVEN_NAMES, ROLES
from fixturesmith._mask.spans import find_spans, is_private_host, is_random_id
from fixturesmith._shape.fields import Field

_SAMPLE = 60
_MOST_WORDS_IN_A_TERM = 8
_MOST_TERMS = 200
# A field in a short ledger has had no chance to repeat its terms.
_FEW_TERMS = 12
# Most distinct values of a large ledger are ids like these, so they are let through first.
_SHORT_CODE = re.compile(r"(?=\D*\d)(?=([A-Za-z]*))[!-~]{1,31}")
_VERSION = re.compile(r"v?[\d.]+")
_SCOPED_TERM = re.compile(r"[A-Za-z_-]+(?::[A-Za-z_-]+)+")
_LONG_HEX = re.compile(r"(?:0x)?[0-9a-fA-F]{32,}")
# Ten, 13, 16 or 19 digits that start with 1 are far more often a Unix time, and so is 2026030209.
is_long_number = re.compile(
    r"(?!1\d{9}(?:\d{3})*$|20[0-4]\d[01]\d[0-3]\d{3,7}$)\d{9,19}(?<!000)"
).fullmatch
_PLACES = ("location", "loc", "geo", "coords", "latlng", "latlon")
_GROUPED_DIGITS = re.compile(r"(?!(?:19|20)\d\d-?[01]\d)\d{2,}(?:[ -]\d{2,}){1,5}")
# Below these sizes a number in such a field is a count or a row number.
_LEAST_DIGITS = {
    Kind.SECRET: 3,
    Kind.ACCOUNT: 4,
    Kind.PERSON: 5,
    Kind.NAME: 5,
    Kind.PHONE: 6,
    Kind.IP: 8,
}
# BOB is a currency, WETH a token and SIGTERM a `sig`.
_is_ticker = re.compile("[A-Z]{3}").fullmatch
_is_symbol = re.compile("[A-Z]{3,5}|SIG[A-Z]+").fullmatch


@dataclass(frozen=True)
class Plan:
    hint: Hint | None = None
    # Every text is masked as this kind; and every number.
    texts: Kind | None = None
    numbers: Kind | None = None
    # Its keys are people.
    keys: Kind | None = None
    # The user keeps it, or masks it.
    kept: bool = False
    chosen: bool = False
    tag: bool = False
    # It has few values, and they repeat.
    closed: bool = False
    # Its capitalised words are mostly common ones, so the others are taken for terms too.
    familiar: bool = False
    # How its times are written, if it holds times.
    time_layout: str | None = None

    @property
    def is_vocabulary(self) -> bool:
        return self.hint in (Public.VOCABULARY, Public.VERSION) and not self.texts

    def is_measure(self, text: str) -> bool:
        """Whether this is a time, an amount or a version, which stays whatever it looks like."""
        if self.time_layout:
            return parse_time(text, self.time_layout) is not None
        if self.hint is Public.VERSION:
            return bool(_VERSION.fullmatch(text))
        return self.hint is Public.QUANTITY and looks.is_quantity(text)

    def only_looks_private(self, text: str) -> bool:
        """An id that is as random as a secret, or a term such as `user:onboard`."""
        if self.is_vocabulary or self.tag:
            return bool(_SCOPED_TERM.fullmatch(text))
        return self.hint is Public.IDENTIFIER and is_random_id(text)

    def kind_of(self, text: str) -> Kind | None:
        """Why a stripped text is masked as a whole. None leaves it to be searched for parts."""
        if self.kept or looks.is_empty(text):
            return None
        if self.texts is Kind.TIME:
            return Kind.TIME if self.is_measure(text) else Kind.CHOSEN
        if self.texts:
            return self._kind_by_name(text)
        if (code := _SHORT_CODE.fullmatch(text)) and code[1].lower() not in GIVEN_NAMES:
            return None
        if self.is_measure(text) or looks.is_quantity(text):
            return None
        if self.is_vocabulary:
            return None if self._is_term(text) else Kind.TEXT
        return self._kind_of_token(text) if looks.is_token(text) else self._kind_of_phrase(text)

    def _kind_by_name(self, text: str) -> Kind | None:
        if looks.EMAIL.fullmatch(text):
            return Kind.EMAIL
        return None if self._is_harmless(text) else self.texts

    def _is_harmless(self, text: str) -> bool:
        """Whether a value is plainly not what the field's name suggests."""
        if self.chosen:
            return False
        if self.texts is Kind.PERSON:
            return text.lower() in ROLES
        if self.texts in (Kind.HOST, Kind.IP, Kind.ADDRESS):
            host = re.sub(r":\d+$", "", text)
            # With a port or a scheme, the host is masked as a part, and so keeps its one stand-in.
            if "://" in text or (
                host != text and (0, len(host)) in (s[:2] for s in find_spans(text))
            ):
                return looks.is_token(text)
            is_local = host in ("127.0.0.1", "0.0.0.0", "localhost") or text in ("::", "::1")
            return is_local or (self.texts is Kind.HOST and "." in host and _is_public(host))
        return self.texts in (Kind.PHONE, Kind.BIRTH) and not any(map(str.isdigit, text))

    def _is_term(self, text: str) -> bool:
        if looks.is_token(text):
            return True
        words = len(text) // 2 if looks.UNSPACED.search(text) else len(text.split())
        if looks.mentions_a_name(text):
            return False
        return words <= _MOST_WORDS_IN_A_TERM and (
            self.closed or (looks.is_plain_phrase(text) and looks.is_familiar(text))
        )

    def _kind_of_token(self, text: str) -> Kind | None:
        if self.hint is not Public.IDENTIFIER and _LONG_HEX.fullmatch(text):
            return Kind.ACCOUNT if len(text) == 42 else Kind.SECRET
        if looks.has_given_name(text) and not _is_ticker(text):
            return Kind.NAME
        is_name = not self.familiar and looks.is_name_like(text) and not looks.is_familiar(text)
        return Kind.NAME if is_name else None

    def _is_heading(self, text: str) -> bool:
        """`Reinvest Dividend` among others like it, but not `Paid to Rijn`."""
        return self.familiar and looks.is_familiar(text) and not looks.mentions_a_name(text)

    def _kind_of_phrase(self, text: str) -> Kind | None:
        is_short = self.closed and len(text.split()) <= _MOST_WORDS_IN_A_TERM
        if is_short and (looks.is_plain_phrase(text) or self._is_heading(text)):
            return None
        return Kind.NAME if looks.is_name_like(text) and not looks.is_familiar(text) else Kind.TEXT


def _is_public(host: str) -> bool:
    return any(map(str.isalpha, host)) and not is_private_host(host)


def make_plan(hint: Hint | None, field: Field | None, column: Column) -> Plan:
    """The plan for a field about which the user has said nothing."""
    distinct = dict.fromkeys(column.texts)
    stripped = (text.strip() for text in islice(distinct, _SAMPLE))
    sample = [text for text in stripped if not looks.is_empty(text)]
    is_tag = field is not None and field.tag
    filled = len(column.texts) - column.texts.count("")
    closed = is_tag or (len(distinct) <= _MOST_TERMS and filled >= 2 * len(distinct) > 0)
    layout = field.layout if field and field.is_time else None
    plan = Plan(hint, tag=is_tag, closed=closed, time_layout=layout)

    if plan.is_vocabulary:
        is_short = all(len(text.split()) <= 4 or text.isupper() for text in sample)
        return replace(plan, closed=closed or (is_short and 0 < len(distinct) <= _FEW_TERMS))
    if isinstance(hint, Kind) and not _belies_its_name(hint, plan, column.place.path, sample):
        is_count = hint is Kind.PERSON and column.place.path.endswith("s")  # `users: 12000`
        numbers = hint if not is_count and _are_private_numbers(hint, column.numbers) else None
        return replace(plan, texts=hint, numbers=numbers)
    if plan.time_layout:
        return plan
    if _are_coordinates(column):
        return replace(plan, numbers=Kind.ADDRESS)
    if hint is not Public.QUANTITY:
        whole = [str(number) for number in column.numbers[:_SAMPLE] if number]
        # Nine digits are common in counters and sizes.
        if whole and len(whole[0]) > 9:
            plan = replace(plan, numbers=_kind_of_digits(whole, hint, least=2))
        if kind := _kind_of_digits(sample, hint, least=1):
            return replace(plan, texts=kind)
    is_party = hint is Public.PARTY and not is_tag and _most(sample, looks.is_handle)
    are_terms = closed and len(sample) > 1 and _most(sample, looks.is_term_like)
    if is_party or (_most(sample, _is_someone) and not are_terms):
        return replace(plan, texts=Kind.NAME)
    capitalised = [text for text in sample if looks.is_name_like(text)]
    is_plain = looks.is_term_like if are_terms else looks.is_familiar
    return replace(plan, familiar=closed and _most(capitalised, is_plain))


def _belies_its_name(hint: Kind, plan: Plan, path: str, sample: Sequence[str]) -> bool:
    """Whether a field holds terms or amounts after all: `login: "failed"`, `card: "12.50"`."""
    if not sample or hint is Kind.BIRTH:
        return False
    if plan.time_layout and not sample[0].isdigit():
        return True
    if hint is not Kind.ADDRESS and all(re.fullmatch(r"\W*[\d,.']+[.,]\d\d", t) for t in sample):
        return True
    are_few = plan.closed and len(sample) > 1
    if hint is Kind.TEXT:  # `Details: DEBIT`
        are_codes = all(text.isupper() and text.isalpha() for text in sample)
        return plan.tag or (are_few and are_codes and _most(sample, looks.is_familiar))
    # A password may be any word, but `auth: "oauth"` names a method.
    if hint is Kind.SECRET and paths.name(path).lower() != "auth":
        return are_few and all(map(_is_symbol, sample))
    plain = all(looks.is_common(word) for text in sample for word in looks.words_of(text))
    return plan.closed and plain and not re.search(r"[\d@]", "".join(sample))


def _are_private_numbers(hint: Kind, numbers: Sequence[float]) -> bool:
    if hint in (Kind.EMAIL, Kind.HOST, Kind.TEXT):
        return False
    if hint not in _LEAST_DIGITS or not numbers:
        return True
    least = 10 ** (_LEAST_DIGITS[hint] - 1)
    return all(number % 1 == 0 for number in numbers) and max(numbers) >= least


def _are_coordinates(column: Column) -> bool:
    """`location: [52.52, 13.40]`."""
    if not column.numbers or paths.name(column.place.path).lower() not in _PLACES:
        return False
    return all(abs(n) <= 180 for n in column.numbers) and any(n % 1 for n in column.numbers)


def _kind_of_digits(sample: Sequence[str], hint: Hint | None, least: int) -> Kind | None:
    """Long numbers of one width, in a field that is no amount or id, are account numbers."""
    if not sample:
        return None
    if len(set(sample)) >= least and all(t.isdecimal() and looks.is_card(t) for t in sample):
        return Kind.ACCOUNT
    if hint is Public.IDENTIFIER or len(set(sample)) < least or len(set(map(len, sample))) > 2:
        return None
    if len(set(map(len, sample))) == 1 and _most(sample, is_long_number):
        return Kind.ACCOUNT
    return Kind.ACCOUNT if _most(sample, _is_grouped_number) else None


def _is_grouped_number(text: str) -> bool:
    digits = sum(map(str.isdigit, text))
    is_grouped = _GROUPED_DIGITS.match(text) and digits >= max(9, 0.7 * len(text))
    return bool(is_grouped) and not looks.is_quantity(text)


def _is_someone(text: str) -> bool:
    return looks.has_given_name(text) or (looks.is_name_like(text) and not looks.is_familiar(text))


def _most(sample: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(text)) for text in sample) > len(sample)
