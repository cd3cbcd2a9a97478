"""Choosing a field's treatment from its name and its values."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from statistics import median

from fixturesmith._core import paths
from fixturesmith._core.times import parse_time
from fixturesmith._mask.policy.columns import MAP_KEYS, VALUE_KEYS, Column, Place
from fixturesmith._mask.policy.treatment import Terms, Treatment
from fixturesmith._mask.text import words
from fixturesmith._mask.text.field_names import hint_of_key, hint_of_path
from fixturesmith._mask.text.field_words import Hint, Holds
from fixturesmith._mask.text.patterns import is_card
from fixturesmith._mask.text.quantities import (
    is_empty,
    is_quantity,
    is_time,
    number_text,
    whole_digits,
)
from fixturesmith._mask.text.spans import Kind
from fixturesmith._shape.model import Shape

# How many distinct values a field is judged by.
_SAMPLE_SIZE = 60
_MAX_TERMS = 200
# A field in a short ledger has had no chance to repeat its terms.
_FEW_TERMS = 12
_MAX_PLACEHOLDERS = 3
# Below these sizes a number in such a field is a count or a row number.
_MIN_DIGITS = {
    Kind.SECRET: 3,
    Kind.ACCOUNT: 4,
    Kind.PERSON: 5,
    Kind.NAME: 5,
    Kind.PHONE: 6,
    Kind.IP: 8,
}
# Ten, 13, 16 or 19 digits that start with 1 are far more often a Unix time, and so is 2026030209.
_LONG_NUMBER = re.compile(r"(?!1\d{9}(?:\d{3})*$|20[0-4]\d[01]\d[0-3]\d{1,7}$)\d{8,19}(?<!000)")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d")
_TIME_OF_DAY = re.compile(r"(?<![\d:+-])(?!00:00)\d\d?:\d\d")
# These may be any word. `token` and `auth` also name a coin and a method.
_SURELY_SECRET = re.compile(r"(?i)pass|pw|secret|pin|key")
_LOCATIONS = ("location", "loc", "geo", "coords", "latlng", "latlon")


def judge(column: Column, shape: Shape) -> Treatment:
    """The treatment of a field about which the user has said nothing."""
    field = None if column.place.key == MAP_KEYS else shape.fields.get(column.place.path)
    distinct = dict.fromkeys(column.texts)
    stripped = map(str.strip, islice(distinct, _SAMPLE_SIZE))
    sample = [text for text in stripped if not is_empty(text)]
    quantities = list(filter(is_quantity, sample))
    texts = [text for text in sample if not is_quantity(text)]
    is_tag = field is not None and field.tag
    filled = len(column.texts) - column.texts.count("")
    hint = _hint(column.place)
    if hint is None and _are_birth_dates(column.place, quantities, shape):
        hint = Kind.BIRTH

    is_numeric = len(quantities) + len(set(column.numbers[:_SAMPLE_SIZE])) >= max(1, len(texts))
    has_times = field is not None and field.is_time and hint is not Kind.BIRTH
    treatment = Treatment(
        hint=hint,
        text_kind=_text_kind(hint, texts),
        closed=is_tag or (0 < len(distinct) <= _MAX_TERMS and filled >= 2 * len(distinct)),
        is_english=_are_english(texts, column.place),
        is_numeric=is_numeric,
        placeholders=_placeholders(texts)
        if is_numeric and hint is not Kind.SECRET
        else frozenset(),
        time_layout=field.layout if field and has_times else None,
    )
    return replace(
        treatment,
        terms=_terms(treatment, column.place, texts, is_tag=is_tag),
        number_kind=None if has_times else _number_kind(hint, column, quantities),
    )


def _hint(place: Place) -> Hint | None:
    """A map's entry, or the `value` beside a `name`, goes by its key. All else goes by its path."""
    name = paths.name(place.path)
    if place.key == MAP_KEYS:
        hint = hint_of_path(place.path)
        return hint if hint in (Kind.PERSON, Kind.ACCOUNT, Kind.PHONE) else None
    if place.key and (name in VALUE_KEYS or name == paths.name(paths.scope(place.path))):
        return hint_of_key(place.key)
    return hint_of_path(place.path)


def _share(sample: Sequence[str], test: Callable[[str], object]) -> float:
    return sum(bool(test(text)) for text in sample) / len(sample) if sample else 0


def _text_kind(hint: Hint | None, texts: Sequence[str]) -> Kind:
    if isinstance(hint, Kind):
        return hint
    return Kind.NAME if hint is None and _share(texts, words.is_name_like) > 0.5 else Kind.TEXT


def _are_english(texts: Sequence[str], place: Place) -> bool:
    """`Bonifico Estero` looks like a name too, but so do the terms around it."""
    # A code such as `P1` is in no language.
    worded = [text for text in texts if re.search(r"[^\W\d_]{3}", text)]
    if hint_of_path(place.path) is Holds.TERMS:
        worded = [text for text in worded if not words.has_name_inside(text)]
        worded = worded or [paths.name(place.path)]
    return _share(worded, lambda text: words.everyday_share(text) >= 0.5) > 0.5


def _placeholders(texts: Sequence[str]) -> frozenset[str]:
    """`Not available` or `k.A.`, among numbers."""
    are_few = len(texts) <= _MAX_PLACEHOLDERS
    short = (
        text for text in texts if are_few and len(text) <= 24 and not re.search(r"[\d@]", text)
    )
    return frozenset(words.fold(text) for text in short if not words.is_full_name(text))


def _terms(treatment: Treatment, place: Place, texts: Sequence[str], *, is_tag: bool) -> Terms:
    hint, closed = treatment.hint, treatment.closed
    are_few = len(texts) <= _FEW_TERMS
    if hint is Kind.BIRTH:
        return Terms.NONE
    if hint is Kind.SECRET:
        may_be_terms = closed and not _SURELY_SECRET.search(place.key or paths.name(place.path))
        are_terms = may_be_terms and len(texts) > 1 and _share(texts, words.is_plain) == 1
        return Terms.WORDS if are_terms else Terms.NONE
    if hint is Holds.TERMS:
        return Terms.ALL if closed or are_few else Terms.EVERYDAY
    if is_tag and treatment.text_kind is Kind.TEXT:
        return Terms.ALL
    if place.key == MAP_KEYS and not closed:
        return Terms.EVERYDAY
    if isinstance(hint, Kind):
        return Terms.RECURRING
    if closed and treatment.text_kind is Kind.TEXT and _share(texts, words.is_plain) > 1 / 3:
        return Terms.WORDS
    return Terms.EVERYDAY if are_few or closed else Terms.RECURRING


def _number_kind(hint: Hint | None, column: Column, quantities: Sequence[str]) -> Kind | None:
    """What a field's numbers are if they are private, also those written as text."""
    if hint in (Kind.ADDRESS, Kind.BIRTH):
        return Kind(hint)
    numbers = [number for number in column.numbers[:_SAMPLE_SIZE] if number and abs(number) < 1e40]
    if paths.name(column.place.path).lower() in _LOCATIONS and any(n % 1 for n in numbers):
        return Kind.ADDRESS if all(abs(number) <= 180 for number in numbers) else None
    digits = [whole_digits(text) for text in (*quantities, *map(number_text, numbers))]
    if hint is Holds.QUANTITIES or _share(digits, bool) <= 0.5:
        return None
    if hint in _MIN_DIGITS:
        kind = Kind(hint)
        is_count = kind is Kind.PERSON and column.place.path.endswith("s")  # `users: 12000`
        return kind if not is_count and max(map(len, digits)) >= _MIN_DIGITS[kind] else None
    return Kind.ACCOUNT if _are_accounts(digits, hint, as_text=not numbers) else None


def _are_accounts(digits: Sequence[str], hint: Hint | None, *, as_text: bool) -> bool:
    """Card numbers; or, in a field that is not named as ids, long numbers of much one width."""
    if all(map(is_card, digits)):
        return True
    widths = set(map(len, digits))
    # A counter or a size is as long, but is in order. Few have ten digits.
    is_counter = len(digits) > 5 and list(digits) == sorted(digits)
    if hint is Holds.IDS or len(widths) > 1 + as_text or (is_counter and max(widths) < 10):
        return False
    is_long = as_text or (len(set(digits)) > 1 and min(widths) > 8)
    return is_long and _share(digits, _LONG_NUMBER.fullmatch) > 0.5


def _are_birth_dates(place: Place, quantities: Sequence[str], shape: Shape) -> bool:
    """Days without a time that lie years before the ledger's own, or are strewn over decades."""
    days = [text for text in quantities if is_time(text) and not _TIME_OF_DAY.search(text)]
    years = [int(found[0]) for found in map(_YEAR.search, days) if found]
    if len(years) < 3 or years in (sorted(years), sorted(years, reverse=True)):
        return False
    if place.path == shape.clock or (start := first_year(shape)) is None:
        return max(years) - min(years) >= 30
    return median(years) <= start - 5


def first_year(shape: Shape) -> int | None:
    """The year in which the ledger starts, if it has a clock."""
    clock = shape.fields.get(shape.clock or "")
    start = parse_time(clock.minimum, clock.layout) if clock and clock.layout else None
    return start.year if start else None
