"""How stand-ins are written. Each has the form of its original, and reaches nobody."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import lru_cache
from math import prod
from typing import NamedTuple

from fixturesmith._core.times import TEXT_LAYOUTS, parse_time, write_time
from fixturesmith._mask.text.quantities import LONG_DIGITS, is_time
from fixturesmith._mask.text.spans import Kind

# The first character of each alphabet pads a stand-in, so that it is plainly not real.
_LETTERS = "xbcdfghjkmnpqrstvwz"
_DIGITS = "0123456789"
_HEX = "0123456789abcdef"
_HEX_LETTERS = "fabcde"
_MAX_DIGITS = 40
_GROUP = rf"\d{{1,{_MAX_DIGITS}}}"
_NUMBER = re.compile(rf"[^\w%]*{_GROUP}(?:[\W_]{{1,2}}{_GROUP}){{0,12}}\W*")
_UUID = re.compile(r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}")
_LONG_HEX = re.compile(r"(0x)?((?(1)|(?=\w{8})(?=.*\d))[\da-f]+)")
# From this length on, a secret keeps its length, and no code shows where its capitals were.
_RANDOM_LENGTH = 16
# A word's length would help to guess it, so only its class shows. Short codes keep their own.
_WORD_LENGTHS = (12, 8, 5, 4, 3, 2, 1)
# With a key, a long number has room for this many, so that two seldom meet.
_KEYED_WIDTH = 11


class Form(NamedTuple):
    # The stand-ins of one series are numbered together.
    series: str
    # Writes the nth, in lower case. Beyond `room`, it may be longer than the original.
    write: Callable[[int], str]
    room: int
    # It writes only digits, which go into the original's punctuation.
    is_number: bool = False


def form_of(piece: str, kind: Kind, *, keyed: bool) -> Form:
    """The form of the stand-in for one piece of a text. Its content decides before its kind."""
    if kind is Kind.EMAIL:
        at = "@" if "@" in piece or "%" not in piece else "%40"
        return Form("email", lambda n: f"person{n + 1}{at}example.com", 10**12)
    if kind is Kind.HOST and "." in piece:
        return Form("host", lambda n: f"host{n + 1}.example", 10**12)
    if kind is Kind.IP and (form := _ip_form(piece)):
        return form
    if piece.isascii() and piece.isdigit() and len(piece) <= _MAX_DIGITS:  # the commonest piece
        return _number_form(piece, keyed=keyed)
    folded = piece.lower()
    if is_time(piece) and (form := _date_form(piece)):
        return form
    if _UUID.fullmatch(folded):
        return _template_form("f", *[_HEX] * 7, *"-0000-4000-8000-", *[_HEX] * 12)
    if _NUMBER.fullmatch(piece) and piece.isascii():
        return _number_form(piece, keyed=keyed)
    # `DE89370400440532013000` is an IBAN.
    if (code := _LONG_HEX.fullmatch(folded)) and not (kind is Kind.ACCOUNT and folded[0] != "0"):
        first = "f" if len(code[2]) >= 8 else _HEX
        return _template_form(*(code[1] or ""), first, *[_HEX] * (len(code[2]) - 1))
    return _template_form(*_alphabets(piece, kind))


def _alphabets(piece: str, kind: Kind) -> list[str]:
    """For each position of a word's stand-in, the characters that it may have."""
    if kind is Kind.SECRET:  # which must not show where its digits were
        return ["x", *[_LETTERS] * (len(piece) - 1 if len(piece) >= _RANDOM_LENGTH else 7)]
    if piece.isascii() and piece.isalnum() and (len(piece) < 3 or not piece.isalpha()):
        # It may be a short hash, or a byte of a MAC address.
        letters = _HEX_LETTERS if re.fullmatch(r"(?i)[\da-f]{2,7}", piece) else _LETTERS
        return [_DIGITS if character.isdigit() else letters for character in piece]
    length = next(each for each in _WORD_LENGTHS if each <= len(piece))
    if length < 4 and piece.isascii():
        return [_LETTERS] * length
    return ["x", *[_LETTERS] * max(length - 1, 3)]


@lru_cache(maxsize=1 << 10)
def _template_form(*alphabets: str) -> Form:
    """The serial number goes in from the left, so that the starts of long ids differ too."""
    padding = "".join(alphabet[0] for alphabet in alphabets)

    def write(n: int) -> str:
        characters: list[str] = []
        for alphabet in alphabets:
            if not n:
                return "".join(characters) + padding[len(characters) :]
            n, index = divmod(n, len(alphabet))
            characters.append(alphabet[index])
        while n:
            n, index = divmod(n, len(alphabets[-1]))
            characters.append(alphabets[-1][index])
        return "".join(characters)

    series = f"{len(alphabets)}" if len(alphabets) > 5 else " ".join(alphabets)
    return Form(series, write, prod(map(len, alphabets[:40])))


def _number_form(like: str, *, keyed: bool) -> Form:
    """A long number starts with 100, or with 000 if it may. No phone number does."""
    digits = like if like.isdigit() else re.sub(r"\D", "", like)
    width, is_long = len(digits), len(digits) >= LONG_DIGITS
    if is_long and keyed and like.isdigit():
        width = max(width, _KEYED_WIDTH)
    is_padded = digits[0] == "0" or (is_long and like[0] == "+" and "." not in like)
    return _digits_form(width, is_padded)


@lru_cache(maxsize=1 << 10)
def _digits_form(width: int, is_padded: bool) -> Form:
    low = 0 if is_padded else 10 ** (width - 1)
    room = 10 ** (width - 1) * (1 if is_padded else 9)
    if width >= LONG_DIGITS:
        room = 10 ** (width - 3)
    return Form(f"digits {low} {width}", lambda n: f"{low + n:0{width}}", room, is_number=True)


def _ip_form(piece: str) -> Form | None:
    """An address in a reserved range; for a network, a network of the same size."""
    from ipaddress import ip_interface

    try:
        real = ip_interface(piece)
    except ValueError:
        return None
    suffix = "".join(piece.partition("/")[1:])
    is_network = bool(suffix) and real.ip == real.network.network_address
    step = real.network.num_addresses if is_network else 1
    # 240.0.0.0/4 has room where the ranges for documentation have 762 addresses.
    start, size = (240 << 24, 1 << 28) if real.version == 4 else (0x2001_0DB8 << 96, 1 << 96)
    address = type(real.ip)

    def write(n: int) -> str:
        number = (start // step + n + (not is_network)) * step
        return f"{address(number % (1 << real.max_prefixlen))}{suffix}"

    return Form(f"ip{real.version} {step}", write, max(2, size // step - 2))


def _date_form(piece: str) -> Form | None:
    layout = next((each for each in TEXT_LAYOUTS if parse_time(piece, each)), None)
    if layout is None:
        return None

    def write(n: int) -> str:
        moment = datetime(1904, 1, 2) + timedelta(days=n)
        # Two-digit years repeat after a century, so later ones need the long form.
        if "%y" in layout and n >= 36_000:
            return moment.date().isoformat()
        return str(write_time(moment, layout, piece))

    return Form("date", write, 36_000)


def cased(text: str, like: str) -> str:
    """A stand-in with capitals where its original has them."""
    if "@" in text and "@" in like:
        return "@".join(map(cased, text.split("@"), like.rsplit("@", 1)))
    if like.isupper():
        return text.upper()
    if like == like.lower() or text != text.lower():  # a date has its own capitals
        return text
    # Of a long code, only show that it has capitals.
    capitals = [at for at, letter in enumerate(like[: len(text)]) if letter.isupper()]
    capitals = [at for at in capitals if text[at].isalpha() and len(like) < _RANDOM_LENGTH]
    if not capitals:
        letters = [at for at, letter in enumerate(text) if letter.isalpha()]
        capitals = letters[1:2] if text.startswith("0x") else letters[:1]
    return "".join(each.upper() if at in capitals else each for at, each in enumerate(text))


def punctuated(digits: str, like: str) -> str:
    """Digits in the places of those of `like`. Any that are spare go in front."""
    if like.isdecimal():
        return digits
    before, *gaps = re.split(r"\d", like)
    spare = len(digits) - len(gaps)
    return before + digits[:spare] + "".join(map(str.__add__, digits[spare:], gaps))
