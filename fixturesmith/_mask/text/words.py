"""The words of a text, and whether they are everyday ones."""

import re

from fixturesmith._mask.text.lexicon import EVERYDAY, NAMES

# Scripts written without spaces, in which each character counts as a word.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
UNSPACED = re.compile(f"[{_UNSPACED}]")
WORD = re.compile(rf"[^\W_{_UNSPACED}]+|[^\W_]")
# Endings that words have and names seldom do. The exceptions are Alfred, Ahmed and Clement.
_DERIVED = re.compile(
    r"[a-z]{3,}(?:(?<!fr|dr|hm|am|mm)ed|[ts]ion|(?<!cle)ment|ness|ity|able|ible|ive|ful|less|ous|ical"
    r"|ize|ify|ology|graphy|[mrst]ics|ship|(?:ght|eek|nth)ly|[ae]ncy|(?:at|iz|ct|pp|ss|rt|ut)ing)s?"
)


def fold(text: str) -> str:
    """Lower case with every character left in its place."""
    return text.replace("İ", "i").lower()


def words_of(text: str) -> list[str]:
    """The folded words of a text."""
    return WORD.findall(fold(text))


def is_everyday(word: str) -> bool:
    """Whether a folded word says nothing about anyone: `paid`, `42`, `xxxx`."""
    if word in EVERYDAY or word.removesuffix("s") in EVERYDAY:
        return True
    return len(word) <= 2 if word.isdigit() else word.isascii() and len(set(word)) == 1


def is_wordlike(word: str) -> bool:
    """Whether a folded word is an everyday one, or is built as those are: `escalated`."""
    if is_everyday(word) or word.removesuffix("ing") in EVERYDAY:
        return True
    return bool(_DERIVED.fullmatch(word)) and word not in NAMES


def has_rare_word(text: str) -> bool:
    return not all(map(is_everyday, words_of(text)))


def is_all_wordlike(text: str) -> bool:
    return all(map(is_wordlike, words_of(text)))


def is_mostly_everyday(text: str) -> bool:
    """Whether at least half of the words are everyday ones, and none is a known name."""
    words = [word for word in words_of(text) if len(word) > 1 or not word.isascii()]
    return NAMES.isdisjoint(words) and 2 * sum(map(is_everyday, words)) >= len(words)


def is_term_like(text: str) -> bool:
    """Less sure than `is_mostly_everyday`: evidence about a whole field, not about one value."""
    return is_mostly_everyday(text) or is_all_wordlike(text)


def is_plain_phrase(text: str) -> bool:
    """Whether a phrase has everyday words, and none that could be a name."""
    words = WORD.findall(text)
    rare = [word for word in words if not is_everyday(fold(word))]
    are_lower_case = all(word.islower() or word.isdigit() for word in rare)
    return len(rare) < len(words) and are_lower_case and NAMES.isdisjoint(rare)


def is_token(text: str) -> bool:
    """Whether text is one run of characters, as ids, codes, paths and URLs are."""
    return len(text.split(maxsplit=1)) == 1 and (text.isascii() or not UNSPACED.search(text))


def stands_alone(text: str, start: int, end: int) -> bool:
    """Whether text[start:end] is neither part of a longer word nor of a longer number."""
    before, after = text[max(start - 2, 0) : start], text[end : end + 2]
    return not _runs_on(text[start], before[::-1]) and not _runs_on(text[end - 1], after)


def _runs_on(edge: str, beyond: str) -> bool:
    if edge.isdigit() and beyond[:1] == "." and beyond[1:].isdigit():
        return True
    pair = edge + beyond[:1]
    return len(pair) == 2 and pair.isalnum() and not UNSPACED.search(pair)
