"""What a piece of text looks like: a word, a quantity, a name, a plain phrase."""

import re
from functools import lru_cache
from itertools import pairwise

from fixturesmith._core.numbers import NUMBER_LAYOUTS, parse_number
from fixturesmith._mask.lexicon import COMMON, GIVEN_NAMES

# Scripts written without spaces, in which each character counts as a word.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
WORD = re.compile(rf"[^\W_{_UNSPACED}]+|[^\W_]")
UNSPACED = re.compile(f"[{_UNSPACED}]")

EMAIL = re.compile(r"[^\s@/:]{1,100}(@|%40)[^\s@/]{1,250}\.\w+")

_PLACEHOLDERS = frozenset(
    ("n/a", "na", "nan", "nil", "none", "null", "unknown", "undefined", "true", "false", "redacted")
)
_LONGEST_PLACEHOLDER = max(map(len, _PLACEHOLDERS))
_ZERO = re.compile(r"\W*0(?:[.,]0+|x)?\W*")
_TIME = re.compile(
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}|\d\d?[ -][A-Z][a-z]{2}[ -]\d+)"
    r"(?:[T ]+\d\d?:\d\d[\d:.,]*(?: ?(?:Z|UTC|GMT|[AP]M|[+-][\d:]+))?)?"
    r"|\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?(?:Z|[AP]M|[+-][\d:]+))?"
)
_CALENDAR = """january february march april may june july august september october november december
    monday tuesday wednesday thursday friday saturday sunday"""
_CLOCK = """am pm at t z utc gmt cet cest bst est edt cst cdt mst mdt pst pdt jst ist st nd rd th
    d h m s ms min sec day days hour hours minutes seconds 年 月 日"""
_TIME_WORDS = frozenset(
    (*_CALENDAR.split(), *(name[:3] for name in _CALENDAR.split()), *_CLOCK.split())
)
_UNIT = r"[A-Z]{3}|[kKMGT]i?B|[mµn]?s|min|h|k[gmr]|zł|Kč|R\$|[元円원]"
_WITH_UNIT = re.compile(rf"(?:(?:{_UNIT})\s?)?([^A-Za-z]+?)(?:\s?(?:{_UNIT}|CR|DR))?")
_NAME_BREAK = re.compile(r"[\s,.'’&-]+")
_PARTICLES = frozenset(("al", "bin", "da", "de", "del", "der", "di", "la", "le", "van", "von"))
_NAME_WORDS = 5
# A text is judged several times: to plan its field, to mask it and to prove that it was.
_REMEMBERED = 1 << 12
_DERIVED = re.compile(
    r"[a-z]{3,}(?:(?<!fr|dr|hm|am|mm)ed|[ts]ion|(?<!cle)ment|ness|ity|able|ible|ive|ful|less|ous|ical"
    r"|ize|ify|[ae]ncy|(?:at|iz|ct|pp|ss|rt|ut)ing)s?"
)
_HANDLE = re.compile(r"[a-z]{4,}\d{0,4}|[a-z]+[._][a-z]{3,}")


def fold(text: str) -> str:
    """Lower case with every character left in its place."""
    return text.replace("İ", "i").lower()


def words_of(text: str) -> list[str]:
    return WORD.findall(fold(text))


def is_common(word: str) -> bool:
    """Whether a folded word says nothing about anyone: `paid`, `42`, `xxxx`."""
    if word in COMMON or word.removesuffix("s") in COMMON:
        return True
    return len(word) <= 2 if word.isdigit() else word.isascii() and len(set(word)) == 1


def is_ordinary(word: str) -> bool:
    """Whether a folded word is common, or is built as words are and names seldom: `escalated`."""
    if is_common(word) or word.removesuffix("ing") in COMMON:
        return True
    return bool(_DERIVED.fullmatch(word)) and word not in GIVEN_NAMES


def is_empty(text: str) -> bool:
    """Whether stripped text stands for no value: ``, `-`, `***`, `N/A`, `0.00`."""
    if (len(text) > _LONGEST_PLACEHOLDER and text[0].isalpha()) or "1" <= text[:1] <= "9":
        return False
    if not WORD.search(text):
        return len(set(text)) <= 2
    return text.lower().strip("<>[]()") in _PLACEHOLDERS or bool(_ZERO.fullmatch(text))


def is_number(text: str) -> bool:
    return any(parse_number(text, mark) is not None for mark in NUMBER_LAYOUTS)


@lru_cache(maxsize=_REMEMBERED)
def is_quantity(text: str) -> bool:
    """Whether text is a time, a number or an amount with its unit."""
    if len(text) > 100:
        return False
    if _TIME.fullmatch(text) or _is_time_in_words(text):
        return True
    amount = _WITH_UNIT.fullmatch(text)
    return amount is not None and is_number(amount[1])


def _is_time_in_words(text: str) -> bool:
    """`Wed Oct 10 20:19:24 +0000 2018`, `2 March 2026`, `1h 30m`."""
    if " " not in text or not re.search(r"\d", text):
        return False
    words = re.findall(r"[^\W\d_]+", text.lower())
    return (
        bool(words)
        and _TIME_WORDS.issuperset(words)
        and not re.search(r"\d{5}", text.split(".")[0])
    )


def is_token(text: str) -> bool:
    """Whether text is one run of characters, as ids, codes, paths and URLs are."""
    return len(text.split(maxsplit=1)) == 1 and (text.isascii() or not UNSPACED.search(text))


@lru_cache(maxsize=_REMEMBERED)
def is_name_like(text: str) -> bool:
    """Whether text is written as names are: `Ada`, `Ada van Rijn`, `RIJN, ADA`, `王芳`."""
    words = [word for word in _NAME_BREAK.split(text) if word and word not in _PARTICLES]
    if not 0 < len(words) <= _NAME_WORDS or not all(word.isalpha() for word in words):
        return False
    if text.lower() == text.upper():  # a script without capitals
        return len(text) <= 4 or not UNSPACED.search(text) or " " in text
    if is_token(text):
        return len(text) > 1 and not text.isupper() and all(map(_is_capitalised, words))
    return all(word[0].isupper() for word in words)


def _is_capitalised(word: str) -> bool:
    return re.sub("^(?:Ma?c|D[ei]|L[ae])(?=[A-Z])", "", word).istitle()


def is_full_name(text: str) -> bool:
    """Whether text is several capitalised words, none of them a common one."""
    is_phrase = " " in text and is_name_like(text)
    return is_phrase and not any(len(word) > 1 and is_common(word) for word in words_of(text))


def has_given_name(text: str) -> bool:
    """Whether text is a person's name by its first word: `alice`, `john.smith`, `JOHN SMITH`."""
    words = words_of(text.rstrip("0123456789"))
    return 0 < len(words) <= 3 and words[0] in GIVEN_NAMES


def is_familiar(text: str) -> bool:
    """Whether at least half of the words are common ones, and none is a given name."""
    words = [word for word in words_of(text) if len(word) > 1 or not word.isascii()]
    return GIVEN_NAMES.isdisjoint(words) and 2 * sum(map(is_common, words)) >= len(words)


def is_term_like(text: str) -> bool:
    """Like `is_familiar`, and less sure: evidence about a whole field, not about one value."""
    return is_familiar(text) or all(map(is_ordinary, words_of(text)))


def is_handle(text: str) -> bool:
    """Whether text could be a user name: `arijn`, `ada.rijn`."""
    return bool(_HANDLE.fullmatch(text)) and not any(map(is_ordinary, words_of(text)))


def is_plain_phrase(text: str) -> bool:
    """Whether a phrase has common words, and none that could be a name."""
    words = WORD.findall(text)
    rare = [word for word in words if not is_common(fold(word))]
    could_be_name = (not word.islower() and not word.isdigit() for word in rare)
    return len(rare) < len(words) and not any(could_be_name) and GIVEN_NAMES.isdisjoint(rare)


def mentions_a_name(text: str) -> bool:
    """Whether a rare word is capitalised in mid-sentence: `refused by Rijn`."""
    words = WORD.findall(text)
    is_sentence = any(word.islower() and word in COMMON for word in words)
    # These join the words of a heading: `Health and Wellbeing`.
    after = [word for before, word in pairwise(words) if before not in ("and", "or", "as")]
    return is_sentence and any(word.istitle() and not is_ordinary(fold(word)) for word in after)


def passes_luhn(digits: str) -> bool:
    doubled = sum(sum(divmod(2 * int(digit), 10)) for digit in digits[-2::-2])
    return (doubled + sum(map(int, digits[::-2]))) % 10 == 0


def is_card(digits: str) -> bool:
    return 14 <= len(digits) <= 19 and digits[0] in "23456" and passes_luhn(digits)


def is_formula(cell: str) -> bool:
    """Whether a spreadsheet would run this cell."""
    text = cell.strip()
    return text.startswith(("=", "+", "-", "@")) and not is_empty(text) and not is_quantity(text)
