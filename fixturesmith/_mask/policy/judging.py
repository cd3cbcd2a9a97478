"""Choosing a field's treatment from its name and its values."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice

from fixturesmith._core import paths
from fixturesmith._mask.policy.columns import MAP_KEYS, VALUE_KEYS, ColumnTexts, Place
from fixturesmith._mask.policy.numbers import are_birth_dates, number_kind
from fixturesmith._mask.policy.treatment import Terms, Treatment
from fixturesmith._mask.text import words
from fixturesmith._mask.text.field_names import hint_of_key, hint_of_path
from fixturesmith._mask.text.field_words import Hint, Holds
from fixturesmith._mask.text.quantities import is_empty, is_quantity
from fixturesmith._mask.text.spans import Kind
from fixturesmith._shape.model import Shape

# How many distinct values a field is judged by.
_SAMPLE_SIZE = 60
_MAX_TERMS = 200
# A field in a short ledger has had no chance to repeat its terms.
_FEW_TERMS = 12
_MAX_PLACEHOLDERS = 3
_PLACEHOLDER = re.compile(r"[^\d@]{1,24}")
# These may be any word. `token` and `auth` also name a coin and a method.
_SURELY_SECRET = re.compile(r"(?i)pass|pw|secret|pin|key")


def judge(column: ColumnTexts, shape: Shape) -> Treatment:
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
    if hint is None and are_birth_dates(column.place.path, quantities, shape):
        hint = Kind.BIRTH

    is_numeric = len(quantities) + len(set(column.numbers[:_SAMPLE_SIZE])) >= max(1, len(texts))
    has_times = field is not None and field.is_time and hint is not Kind.BIRTH
    treatment = Treatment(
        hint=hint,
        text_kind=_text_kind(hint, texts),
        closed=is_tag or (0 < len(distinct) <= _MAX_TERMS and filled >= 2 * len(distinct)),
        is_english=_are_english(texts, column.place),
        is_numeric=is_numeric,
        placeholders=_placeholders(texts if is_numeric and hint is not Kind.SECRET else ()),
        time_layout=field.layout if field and has_times else None,
    )
    return replace(
        treatment,
        terms=_terms(treatment, column.place, texts, is_tag=is_tag),
        number_kind=None if has_times else number_kind(hint, column, quantities, shape),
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


def _has_rare_pair(text: str) -> bool:
    return sum(w.istitle() and not words.is_everyday(w) for w in re.split(r"[ ,-]+", text)) > 1


def _placeholders(texts: Sequence[str]) -> frozenset[str]:
    """`Not available` or `k.A.`, among numbers."""
    if len(texts) > _MAX_PLACEHOLDERS:
        return frozenset()
    short = filter(_PLACEHOLDER.fullmatch, texts)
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
        # `other_side` holds firms and people. Under a name in another language, one can't tell.
        if words.everyday_share(paths.name(place.path)) and _share(texts, _has_rare_pair) > 0.5:
            return Terms.EVERYDAY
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
