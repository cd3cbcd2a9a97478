"""Choosing each field's treatment: by its name, by its values, and by the other fields."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from fixturesmith._core import paths
from fixturesmith._fields.field import Field
from fixturesmith._mask.policy.columns import VALUE_KEYS, Column, Place
from fixturesmith._mask.policy.treatment import Treatment
from fixturesmith._mask.text import names, words
from fixturesmith._mask.text.hint_words import Hint, Holds
from fixturesmith._mask.text.hints import hint_of_key, hint_of_path, names_a_group
from fixturesmith._mask.text.patterns import is_card
from fixturesmith._mask.text.quantities import TELLING_DIGITS, is_empty, is_quantity
from fixturesmith._mask.text.spans import Kind

# How many distinct texts, keys and ids a field is judged by.
_TEXTS_JUDGED = 60
_KEYS_JUDGED = 20
_IDS_JUDGED = 200
_MAX_TERMS = 200
# A field in a short ledger has had no chance to repeat its terms.
_FEW_TERMS = 12
# Numbers of fewer digits are shared between fields by chance, and so are fewer numbers.
_LEAST_SHARED_DIGITS = 4
_LEAST_SHARED_IDS = 3
# Below these sizes a number in such a field is a count or a row number.
_LEAST_DIGITS = {
    Kind.SECRET: 3,
    Kind.ACCOUNT: 4,
    Kind.PERSON: 5,
    Kind.NAME: 5,
    Kind.PHONE: 6,
    Kind.IP: 8,
}
# Ten, 13, 16 or 19 digits that start with 1 are far more often a Unix time, and so is 2026030209.
LONG_NUMBER = re.compile(r"(?!1\d{9}(?:\d{3})*$|20[0-4]\d[01]\d[0-3]\d{3,7}$)\d{9,19}(?<!000)")
_GROUPED_DIGITS = re.compile(r"(?!(?:19|20)\d\d-?[01]\d)\d{2,}(?:[ -]\d{2,}){1,5}")
_PRICE = re.compile(r"\W*[\d,.']+[.,]\d\d")
# WETH is a `token`, and SIGTERM a `sig`.
_SYMBOL = re.compile("[A-Z]{3,5}|SIG[A-Z]+")
_LOCATIONS = ("location", "loc", "geo", "coords", "latlng", "latlon")


def judge(column: Column, field: Field | None) -> Treatment:
    """The treatment of a field about which the user has said nothing."""
    distinct = dict.fromkeys(column.texts)
    stripped = (text.strip() for text in islice(distinct, _TEXTS_JUDGED))
    sample = [text for text in stripped if not is_empty(text)]
    is_tag = field is not None and field.tag
    filled = len(column.texts) - column.texts.count("")
    closed = is_tag or (0 < len(distinct) <= _MAX_TERMS and filled >= 2 * len(distinct))
    layout = field.layout if field and field.is_time else None
    hint = _hint(column.place)
    base = Treatment(hint, tag=is_tag, closed=closed, time_layout=layout)

    if base.holds_terms:
        are_short = all(len(text.split()) <= 4 or text.isupper() for text in sample)
        return replace(
            base,
            closed=closed or (are_short and 0 < len(distinct) <= _FEW_TERMS),
            has_english_terms=hint is Holds.TERMS and _are_english(sample, column.place.path),
        )
    if isinstance(hint, Kind) and not _belies_its_name(base, column.place.path, sample):
        number_kind = hint if _are_private_numbers(hint, column) else None
        return replace(base, text_kind=hint, number_kind=number_kind)
    return base if layout else _by_values(base, column, sample)


def _hint(place: Place) -> Hint | None:
    """A map's entry, or the `value` beside a `name`, goes by its key. All else goes by its path."""
    name = paths.name(place.path)
    if place.key and (name in VALUE_KEYS or name == paths.name(paths.scope(place.path))):
        return hint_of_key(place.key)
    return hint_of_path(place.path)


def _are_english(terms: Sequence[str], path: str) -> bool:
    """`Bonifico Estero` looks like a name too, but so do the terms around it."""
    others = [text for text in terms if not names.has_rare_pair(text)]
    # A code such as `P1` is in no language.
    worded = [text for text in others if re.search(r"[^\W\d_]{3}", text)]
    return not _most(worded or [paths.name(path)], lambda text: not words.is_term_like(text))


def _belies_its_name(base: Treatment, path: str, sample: Sequence[str]) -> bool:
    """Whether a field holds terms or amounts after all: `login: "failed"`, `card: "12.50"`."""
    if not sample or base.hint is Kind.BIRTH:
        return False
    if base.time_layout and not sample[0].isdigit():
        return True
    if base.hint is not Kind.ADDRESS and all(map(_PRICE.fullmatch, sample)):
        return True
    are_few = base.closed and len(sample) > 1
    if base.hint is Kind.TEXT:  # `Details: DEBIT`
        are_codes = all(text.isupper() and text.isalpha() for text in sample)
        are_topics = paths.name(path).lower() in ("subject", "title") and all(
            map(_is_topic, sample)
        )
        is_plain = are_topics or (are_codes and _most(sample, words.is_mostly_everyday))
        return base.tag or (are_few and is_plain)
    # A password may be any word, but `auth: "oauth"` names a method.
    if base.hint is Kind.SECRET and paths.name(path).lower() != "auth":
        return are_few and all(map(_SYMBOL.fullmatch, sample))
    joined = " ".join(sample)
    return base.closed and not words.has_rare_word(joined) and not re.search(r"[\d@]", joined)


def _is_topic(text: str) -> bool:
    """`Religious Studies`, `PE`."""
    is_abbreviation = len(text) <= 3 and text.isupper()
    return is_abbreviation or (names.is_name_like(text) and words.is_all_wordlike(text))


def _are_private_numbers(hint: Kind, column: Column) -> bool:
    is_count = hint is Kind.PERSON and column.place.path.endswith("s")  # `users: 12000`
    if is_count or hint in (Kind.EMAIL, Kind.HOST, Kind.TEXT):
        return False
    if hint not in _LEAST_DIGITS or not column.numbers:
        return True
    are_whole = all(number % 1 == 0 for number in column.numbers)
    return are_whole and max(column.numbers) >= 10 ** (_LEAST_DIGITS[hint] - 1)


def _by_values(base: Treatment, column: Column, sample: Sequence[str]) -> Treatment:
    """The treatment of a field whose name says neither "private" nor "terms"."""
    if _are_coordinates(column):
        return replace(base, number_kind=Kind.ADDRESS)
    if base.hint is not Holds.QUANTITIES:
        numbers = [str(number) for number in column.numbers[:_TEXTS_JUDGED] if number]
        # Nine digits are common in counters and sizes.
        if len(set(numbers)) > 1 and len(numbers[0]) > 9 and _are_accounts(numbers, base.hint):
            base = replace(base, number_kind=Kind.ACCOUNT)
        if sample and _are_accounts(sample, base.hint):
            return replace(base, text_kind=Kind.ACCOUNT)
    are_users = base.hint is Holds.PARTIES and not base.tag and _most(sample, names.is_user_name)
    are_terms = base.closed and len(sample) > 1 and _most(sample, words.is_term_like)
    if are_users or (_are_people(sample) and not are_terms):
        return replace(base, text_kind=Kind.NAME)
    capitalised = list(filter(names.is_name_like, sample))
    is_heading = words.is_term_like if are_terms else words.is_mostly_everyday
    return replace(base, has_headings=base.closed and _most(capitalised, is_heading))


def _are_coordinates(column: Column) -> bool:
    """`location: [52.52, 13.40]`."""
    if paths.name(column.place.path).lower() not in _LOCATIONS:
        return False
    return all(abs(n) <= 180 for n in column.numbers) and any(n % 1 for n in column.numbers)


def _are_accounts(sample: Sequence[str], hint: Hint | None) -> bool:
    """Card numbers; or, in a field that is not named as ids, long numbers of one width."""
    if all(text.isdecimal() and is_card(text) for text in sample):
        return True
    widths = len(set(map(len, sample)))
    if hint is Holds.IDS or widths > 2:
        return False
    return (widths == 1 and _most(sample, LONG_NUMBER.fullmatch)) or _most(sample, _is_grouped)


def _is_grouped(text: str) -> bool:
    """`0123 456789.1`."""
    is_long = sum(map(str.isdigit, text)) >= max(9, 0.7 * len(text))
    return bool(_GROUPED_DIGITS.match(text)) and is_long and not is_quantity(text)


def _are_people(sample: Sequence[str]) -> bool:
    if _most(sample, lambda text: names.starts_with_a_name(text) or names.is_rare_name(text)):
        return True
    # In capitals or in lower case names look like codes, so two of them must be surer than that.
    known = {text for text in sample if len(text) > 3 and names.starts_with_a_name(text)}
    initialled = set(filter(None, map(names.name_beside_initial, sample)))
    return len(known | initialled) > 1 and _most(
        [text.lower() for text in sample], names.is_user_name
    )


def _most(sample: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(text)) for text in sample) > len(sample)


def rejudge(
    columns: Sequence[Column], treatments: Mapping[Place, Treatment]
) -> dict[Place, Treatment]:
    """The treatments that change because a field holds another's people or ids."""
    people: set[str] = set()
    ids: dict[str, Kind] = {}
    for column in columns:
        treatment = treatments[column.place]
        if treatment.text_kind is Kind.PERSON:
            people.update(column.texts)
        if (kind := treatment.number_kind or treatment.text_kind) in (Kind.PERSON, Kind.ACCOUNT):
            values = map(str, {*column.texts, *column.numbers})
            ids.update(dict.fromkeys(filter(_is_short_id, values), kind))

    changed = {}
    for column in (each for each in columns if not treatments[each.place].kept):
        treatment = treatments[column.place]
        if kind := _kind_of_keys(column, people):
            changed[column.place] = replace(treatment, key_kind=kind)
        elif ids and _may_hold_ids(treatment) and (kind := _shared_kind(column, ids)):
            changed[column.place] = replace(treatment, text_kind=kind, number_kind=kind)
    return changed


def could_name_someone(place: Place, key: str) -> bool:
    """A row's own keys are mostly fields, so there it takes a full name."""
    if place.path == paths.ROOT and not (names.is_full_name(key) and names.has_rare_pair(key)):
        return False
    return not hint_of_key(key) and not words.is_all_wordlike(key)


def _kind_of_keys(column: Column, people: set[str]) -> Kind | None:
    """`users: {"ada": ...}`, any object most of whose keys are people, or a column for each."""
    place, keys = column.place, column.keys[:_KEYS_JUDGED]
    if place.path == paths.ROOT:
        are_several = sum(could_name_someone(place, key) for key in column.keys) > 1
        return Kind.NAME if are_several and _are_english(column.keys, place.path) else None
    rare = [key for key in keys if could_name_someone(place, key)]
    last = paths.split(place.path)[-1]
    if isinstance(last, str) and names_a_group(last):
        return Kind.PERSON if 2 * len(rare) > len(keys) else None
    named = sum(key in people or names.is_full_name(key) for key in rare)
    return Kind.NAME if named > 1 and 3 * named > 2 * len(keys) else None


def _is_short_id(text: str) -> bool:
    """A longer one needs no evidence of this kind, since it is followed everywhere."""
    return _LEAST_SHARED_DIGITS <= len(text) < TELLING_DIGITS and text.isdecimal()


def _may_hold_ids(treatment: Treatment) -> bool:
    is_open = not (treatment.text_kind or treatment.number_kind or treatment.time_layout)
    return is_open and treatment.hint in (None, Holds.IDS)


def _shared_kind(column: Column, ids: Mapping[str, Kind]) -> Kind | None:
    """`referrer` holds the numbers of `user_id`, and a join on them must still work."""
    values = {*column.texts[:_IDS_JUDGED], *map(str, column.numbers[:_IDS_JUDGED])}
    kinds = [ids[value] for value in values & ids.keys()]
    return min(kinds) if len(kinds) >= max(_LEAST_SHARED_IDS, 0.8 * len(values)) else None
