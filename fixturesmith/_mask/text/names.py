"""Whether a text looks like somebody's name."""

import re
from functools import lru_cache
from itertools import pairwise

from fixturesmith._mask.text.lexicon import EVERYDAY, GIVEN_NAMES, NAMES
from fixturesmith._mask.text.spans import Kind
from fixturesmith._mask.text.words import (
    UNSPACED,
    WORD,
    fold,
    is_everyday,
    is_mostly_everyday,
    is_token,
    is_wordlike,
    words_of,
)

_BREAK = re.compile(r"[\s,.'’&-]+")
_PARTICLES = frozenset(("al", "bin", "da", "de", "del", "der", "di", "la", "le", "van", "von"))
_MAX_WORDS = 5
# Shorter pairs are abbreviations, mostly: `Div Dist`.
_LEAST_IN_A_PAIR = 9
_SURNAME_ENDINGS = ("escu", "opoulos", "sson", "wska", "wski", "енко", "ович", "овна", "ова", "ева")
_USER_NAME = re.compile(r"[^\W\d_]{4,}(?:\d{0,4}|[._][a-z]{1,2})|[a-z]+[._][a-z]{3,}")
_WITH_INITIAL = re.compile(r"(?i)([a-z]{5,})_[a-z]|[a-z]\.([a-z]{5,})")


@lru_cache(maxsize=1 << 12)
def is_name_like(text: str) -> bool:
    """Whether text is written as names are: `Ada`, `Ada van Rijn`, `RIJN, ADA`, `王芳`."""
    words = [word for word in _BREAK.split(text) if word and word not in _PARTICLES]
    if not 0 < len(words) <= _MAX_WORDS or not all(word.isalpha() for word in words):
        return False
    if text.lower() == text.upper():  # a script without capitals
        return len(text) <= 4 or not UNSPACED.search(text) or " " in text
    if is_token(text):
        return len(text) > 1 and not text.isupper() and all(map(_is_capitalised, words))
    return all(word[0].isupper() for word in words)


def _is_capitalised(word: str) -> bool:
    return re.sub("^(?:Ma?c|D[ei]|L[ae])(?=[A-Z])", "", word).istitle()


def is_rare_name(text: str) -> bool:
    """Whether text is written as a name, and not mostly in everyday words as `Late Fee` is."""
    return is_name_like(text) and not is_mostly_everyday(text)


def is_full_name(text: str) -> bool:
    """Whether text is several capitalised words, none of them an everyday one."""
    is_phrase = " " in text and is_name_like(text)
    return is_phrase and not any(len(word) > 1 and is_everyday(word) for word in words_of(text))


def starts_with_a_name(text: str) -> bool:
    """Whether text is a person's name by its first word: `alice`, `john.smith`, `SMITH`."""
    words = words_of(text.rstrip("0123456789"))
    return 0 < len(words) <= 3 and words[0] in (NAMES if len(words) == 1 else GIVEN_NAMES)


def is_user_name(text: str) -> bool:
    """Whether text could be one: `arijn`, `ada.rijn`, `ADARIJN`."""
    # A short word in capitals is a currency, a ticker or an airport.
    is_one_case = text.islower() or (text.isupper() and len(text) > 5)
    if not (is_one_case and _USER_NAME.fullmatch(fold(text))):
        return False
    return not any(is_wordlike(word) for word in words_of(text) if len(word) > 2)


def mentions_a_name(text: str) -> bool:
    """Whether a rare word is capitalised in mid-sentence: `refused by Rijn`."""
    words = WORD.findall(text)
    is_sentence = any(word.islower() and word in EVERYDAY for word in words)
    # These join the words of a heading: `Health and Wellbeing`.
    later = [word for before, word in pairwise(words) if before not in ("and", "or", "as")]
    return is_sentence and any(word.istitle() and not is_wordlike(fold(word)) for word in later)


def has_rare_pair(text: str) -> bool:
    """Whether two capitalised words stand together, neither like a word: `Refund Ilka Rijnsma`."""
    words = [word for word in text.split() if word not in _PARTICLES]
    return any(
        len(first + second) >= _LEAST_IN_A_PAIR and _is_rare_word(first) and _is_rare_word(second)
        for first, second in pairwise(words)
    )


def _is_rare_word(word: str) -> bool:
    is_capitalised = word[0].isupper() and not any(map(str.isdigit, word))
    return is_capitalised and not any(is_wordlike(each) for each in words_of(word) if len(each) > 1)


def is_spaced_name(pair: str) -> bool:
    """Whether two capitalised words are a name by either of them: `Anna Rijn`, `Ilka Schmidt`."""
    first, second = fold(pair).split()
    is_surname = second in NAMES or second.endswith(_SURNAME_ENDINGS)
    return first in GIVEN_NAMES or (is_surname and not is_wordlike(first))


def is_joined_name(pair: str) -> bool:
    """Whether two joined words are a known name and one that is no word: `rijn_anna`."""
    words = words_of(pair)
    return not NAMES.isdisjoint(words) and not any(map(is_wordlike, words))


def name_beside_initial(text: str) -> str | None:
    """The surname of `RIJNSMA_A` or `a.rijnsma`."""
    match = _WITH_INITIAL.fullmatch(text)
    name = match and fold(match[1] or match[2])
    return name if name and not is_wordlike(name) else None


def name_parts(value: str, kind: Kind) -> list[tuple[str, Kind]]:
    """The given name, the surname or the user of an address, each of which is private alone."""
    if kind is Kind.EMAIL:
        user = value.partition("@")[0]
        return [(user, Kind.NAME)] if user.isalpha() and is_user_name(user.lower()) else []
    if kind not in (Kind.PERSON, Kind.NAME) or " " not in value:
        return []
    if kind is Kind.PERSON and value.islower():
        return [(word, Kind.NAME) for word in value.split() if is_user_name(word)]
    is_person = kind is Kind.PERSON or starts_with_a_name(value)
    if not (is_name_like(value) if is_person else is_full_name(value)):
        return []
    words = (word for word in WORD.findall(value) if len(word) > 2 and word[0].isupper())
    return [(word, Kind.PERSON if is_person else Kind.NAME) for word in words]
