"""Whether a text looks like somebody's name."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from fixturesmith._mask.text.lexicon import EVERYDAY, GIVEN_NAMES
from fixturesmith._mask.text.spans import Kind, Span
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
_MOST_WORDS = 5
_USER_NAME = re.compile(r"[a-z]{4,}\d{0,4}|[a-z]+[._][a-z]{3,}")
_CAPITALISED_PAIR = re.compile(r"\b(?=(([A-Z][^\W\d_]+) [A-Z][^\W\d_]+))")


@lru_cache(maxsize=1 << 12)
def is_name_like(text: str) -> bool:
    """Whether text is written as names are: `Ada`, `Ada van Rijn`, `RIJN, ADA`, `王芳`."""
    words = [word for word in _BREAK.split(text) if word and word not in _PARTICLES]
    if not 0 < len(words) <= _MOST_WORDS or not all(word.isalpha() for word in words):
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


def has_given_name(text: str) -> bool:
    """Whether text is a person's name by its first word: `alice`, `john.smith`, `JOHN SMITH`."""
    words = words_of(text.rstrip("0123456789"))
    return 0 < len(words) <= 3 and words[0] in GIVEN_NAMES


def is_user_name(text: str) -> bool:
    """Whether text could be one: `arijn`, `ada.rijn`."""
    return bool(_USER_NAME.fullmatch(text)) and not any(map(is_wordlike, words_of(text)))


def mentions_a_name(text: str) -> bool:
    """Whether a rare word is capitalised in mid-sentence: `refused by Rijn`."""
    words = WORD.findall(text)
    is_sentence = any(word.islower() and word in EVERYDAY for word in words)
    # These join the words of a heading: `Health and Wellbeing`.
    later = [word for before, word in pairwise(words) if before not in ("and", "or", "as")]
    return is_sentence and any(word.istitle() and not is_wordlike(fold(word)) for word in later)


def name_spans(text: str) -> Iterator[Span]:
    """Each given name in a text, with the capitalised word after it."""
    for pair in _CAPITALISED_PAIR.finditer(text) if " " in text else ():
        if pair[2].lower() in GIVEN_NAMES:
            yield Span(*pair.span(1), Kind.NAME)


def name_parts(value: str, kind: Kind) -> list[tuple[str, Kind]]:
    """The given name, the surname or the user of an address, each of which is private alone."""
    if kind is Kind.EMAIL:
        user = value.partition("@")[0]
        return [(user, Kind.NAME)] if user.isalpha() and is_user_name(user.lower()) else []
    if kind not in (Kind.PERSON, Kind.NAME) or " " not in value:
        return []
    if kind is Kind.PERSON and value.islower():
        return [(word, Kind.NAME) for word in value.split() if is_user_name(word)]
    is_person = kind is Kind.PERSON or has_given_name(value)
    if not (is_name_like(value) if is_person else is_full_name(value)):
        return []
    words = (word for word in WORD.findall(value) if len(word) > 2 and word[0].isupper())
    return [(word, Kind.PERSON if is_person else Kind.NAME) for word in words]
