"""Texts that are no words: empty values, numbers, amounts, times and formulas."""

import re
from decimal import Decimal
from functools import lru_cache

from fixturesmith._core.numbers import NUMBER_LAYOUTS, parse_number
from fixturesmith._mask.text.words import WORD

# A shorter number turns up by chance, as an amount or a count.
LONG_DIGITS = 7

_PLACEHOLDERS = frozenset(
    ("n/a", "na", "nan", "nil", "none", "null", "unknown", "undefined", "true", "false", "redacted")
)
_MAX_PLACEHOLDER_LENGTH = max(map(len, _PLACEHOLDERS))
_ZERO = re.compile(r"\W*0(?:[.,]0+|[xX])?\W*")
_WHOLE = re.compile(r"\d+|\d{1,3}(?:[ .]\d{3}){2,}")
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
# Not any three capitals: `EMP-1042` is no amount.
CURRENCY = (
    "USD|EUR|GBP|JPY|CHF|CNY|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|INR|BRL|MXN|KRW|HKD|SGD|ZAR|BTC"
)
_UNIT = CURRENCY + r"|[kKMGT]i?B|[mµn]?s|min|h|k[gmr]|zł|Kč|R\$|[元円원]"
_WITH_UNIT = re.compile(rf"(?:(?:{_UNIT})\s?)?([^A-Za-z]+?)(?:\s?(?:{_UNIT}|CR|DR))?")


def is_empty(text: str) -> bool:
    """Whether stripped text stands for no value: ``, `-`, `***`, `N/A`, `0.00`."""
    if (len(text) > _MAX_PLACEHOLDER_LENGTH and text[0].isalpha()) or "1" <= text[:1] <= "9":
        return False
    if not WORD.search(text):
        return len(set(text)) <= 2
    return text.lower().strip("<>[]()") in _PLACEHOLDERS or bool(_ZERO.fullmatch(text))


def is_number(text: str) -> bool:
    return any(parse_number(text, mark) is not None for mark in NUMBER_LAYOUTS)


def whole_digits(text: str) -> str:
    """The digits of a whole number that has no sign or unit, as an id has none. Else nothing."""
    return re.sub(r"\D", "", text) if _WHOLE.fullmatch(text) else ""


def is_short_number(text: str) -> bool:
    return len(text) < LONG_DIGITS and text.isascii() and text.isdecimal()


def number_text(number: float) -> str:
    """A number as digits, the same for 7 and 7.0."""
    if isinstance(number, int) or number.is_integer():
        return str(int(number))
    text = repr(number)
    return f"{Decimal(text):f}" if "e" in text else text


@lru_cache(maxsize=1 << 12)
def is_quantity(text: str) -> bool:
    """Whether text is a time, a number or an amount with its unit."""
    if len(text) > 100:
        return False
    if is_time(text):
        return True
    amount = _WITH_UNIT.fullmatch(text)
    return amount is not None and is_number(amount[1])


def is_time(text: str) -> bool:
    return bool(_TIME.fullmatch(text)) or _is_time_in_words(text)


def _is_time_in_words(text: str) -> bool:
    """`Wed Oct 10 20:19:24 +0000 2018`, `2 March 2026`, `1h 30m`."""
    if " " not in text or not re.search(r"\d", text) or re.search(r"\d{5}", text.split(".")[0]):
        return False
    words = re.findall(r"[^\W\d_]+", text.lower())
    return bool(words) and _TIME_WORDS.issuperset(words)


def is_formula(cell: str) -> bool:
    """Whether a spreadsheet would run this cell."""
    text = cell.strip()
    return text.startswith(("=", "+", "-", "@")) and not is_empty(text) and not is_quantity(text)
