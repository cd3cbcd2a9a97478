"""The words of a text: whether they are everyday ones, or look like somebody's name."""

import re
from functools import lru_cache
from itertools import pairwise

from fixturesmith._core.names import split_words
from fixturesmith._mask.text.lexicon import EVERYDAY

# Scripts written without spaces, in which a search counts each character as a word.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
UNSPACED = re.compile(f"[{_UNSPACED}]")
WORD = re.compile(rf"[^\W_{_UNSPACED}]+|[^\W_]")
# What masking replaces as one piece: all between spaces and punctuation. Unlike `\w`, it takes in
# the vowel signs of Indian scripts.
TOKEN = re.compile(
    r"[^\s\x00-/:-@\[-`{-\xa9\xab-\xb9\xbb-\xbf×÷"
    r"\u2000-\u206f\u20a0-\u20cf\u3000-\u3004\u3008-\u3020\uff01-\uff0f\uff1a-\uff20]+"
)
# Endings that words have and names seldom do. The exceptions are Alfred, Ahmed and Clement.
_DERIVED = re.compile(
    r"[a-z]{3,}(?:(?<!fr|dr|cr|hm|am|mm)ed|[ts]ion|(?<!cle)ment|ness|ity|able|ible|ive|ful|less|ous|ical"
    r"|ize|ify|ology|graphy|[mrst]ics|ship|(?:ght|eek|nth)ly|[ae]ncy|(?:at|iz|ct|pp|ss|rt|ut)ing)s?"
)
_ABBREVIATION = re.compile(r"[A-Z]{1,4}|[a-z]{1,2}")
_NUMBERED_CODE = re.compile(r"[A-Za-z]{1,4}[_-]\d+")
# With more digits, a code is somebody's or something's number.
_MAX_CODE_DIGITS = 3
_NAME_BREAK = re.compile(r"[\s,.'’&-]+")
_PARTICLES = frozenset(("al", "bin", "da", "de", "del", "der", "di", "la", "le", "van", "von"))
_MAX_NAME_WORDS = 5
# Shorter pairs are abbreviations, mostly: `Div Dist`.
_MIN_PAIR_LENGTH = 9
_USER_NAME = re.compile(r"[a-z]+\.[a-z]+|[a-z]{4,}\d+")


def fold(text: str) -> str:
    """Lower case with every character left in its place."""
    return text.replace("İ", "i").lower()


def folded_words(text: str) -> list[str]:
    """The words of a text as a search compares them: folded, and with their digits."""
    return WORD.findall(fold(text))


@lru_cache(maxsize=1 << 14)
def is_everyday(word: str) -> bool:
    """Whether a word is in the lexicon, or is built as such words are: `escalated`."""
    word = fold(word)
    if word in EVERYDAY or word.removesuffix("s") in EVERYDAY:
        return True
    return word.removesuffix("ing") in EVERYDAY or bool(_DERIVED.fullmatch(word))


def everyday_share(text: str) -> float:
    words = [word for word in split_words(text) if len(word) > 1 or not word.isascii()]
    return sum(map(is_everyday, words)) / len(words) if words else 0


@lru_cache(maxsize=1 << 12)
def is_plain(text: str) -> bool:
    """Whether text is only everyday words and short codes: `end_turn`, `POS PURCHASE`, `K7`."""
    words = split_words(text)
    if not words or sum(map(str.isdigit, text)) > _MAX_CODE_DIGITS:
        return False
    if _NUMBERED_CODE.fullmatch(text):
        return True
    rare = [word for word in words if not is_everyday(word)]
    if " " in text:
        # `POS PURCHASE` is plain, but neither `KIM, J` nor `RENT ANNA LEE`.
        has_word = any(len(word) > 2 and is_everyday(word) for word in words)
        if not has_word or sum(map(len, rare)) > 3:
            return False
    elif len(rare) > 1 and re.search(r"\d", text):  # the number plate `AB12CDE`
        return False
    return all(map(_ABBREVIATION.fullmatch, rare))


def is_token(text: str) -> bool:
    """Whether text is one run of characters, as ids, codes, paths and URLs are."""
    return len(text.split(maxsplit=1)) == 1 and (text.isascii() or not UNSPACED.search(text))


def is_name_like(text: str) -> bool:
    """Whether text is written as names are: `Ada`, `RIJN, ADA`, `王芳`, `a.rijn`."""
    if everyday_share(text) >= 0.5:
        return False
    if _USER_NAME.fullmatch(text):
        return True
    words = [word for word in _NAME_BREAK.split(text) if word and word not in _PARTICLES]
    if not 0 < len(words) <= _MAX_NAME_WORDS or re.search(r"[\d_/:]", text):
        return False
    if text.lower() == text.upper():  # a script without capitals
        return len(text) <= 4 or not UNSPACED.search(text) or " " in text
    if " " not in text:
        return text.istitle()
    return all(word[0].isupper() for word in words)


def is_full_name(text: str) -> bool:
    return " " in text and is_name_like(text) and not everyday_share(text)


def has_name_inside(text: str) -> bool:
    """Whether a phrase names someone: `Refund Ilka Rijnsma`, `refused by Rijn`."""
    words = [word.strip(",.:;()") for word in text.split() if word not in _PARTICLES]
    for first, second in pairwise(words):
        if not _is_rare_capitalised(second):
            continue
        if _is_rare_capitalised(first) and len(first + second) >= _MIN_PAIR_LENGTH:
            return True
        if first in ("by", "to", "from", "for", "with", "Mr", "Mrs", "Ms", "Dr"):
            return not second.isupper()
    return False


def _is_rare_capitalised(word: str) -> bool:
    return word[:1].isupper() and not re.search(r"\d", word) and not everyday_share(word)


def stands_alone(text: str, start: int, end: int) -> bool:
    """Whether text[start:end] is neither part of a longer word nor of a longer number."""
    before, after = text[max(start - 2, 0) : start], text[end : end + 2]
    return not _runs_on(text[start], before[::-1]) and not _runs_on(text[end - 1], after)


def _runs_on(edge: str, beyond: str) -> bool:
    if edge.isdigit() and beyond[:1] == "." and beyond[1:].isdigit():
        return True
    pair = edge + beyond[:1]
    return len(pair) == 2 and pair.isalnum() and not UNSPACED.search(pair)
