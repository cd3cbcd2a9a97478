"""How stand-ins are written. Each keeps the format of its original, and reaches nobody."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import Decimal
from operator import add
from typing import NamedTuple

from fixturesmith._core.numbers import NUMBER_LAYOUTS, parse_number, write_number
from fixturesmith._core.times import TEXT_LAYOUTS, parse_time, write_time
from fixturesmith._mask.text.patterns import EMAIL
from fixturesmith._mask.text.quantities import is_number
from fixturesmith._mask.text.spans import Kind
from fixturesmith._mask.text.words import is_token

# A keyed serial number has at least this many digits, so that two seldom meet.
_KEYED_DIGITS = 9
_URL = re.compile(r"([A-Za-z][\w+.-]{0,15})://\S+")
_IPV4 = re.compile(r"\d{1,3}(?:\.\d{1,3}){3}(:\d+|/\d+)?")
_IPV6 = re.compile(r"(?=.*::|(?:.*:){7})[\da-fA-F:]+")
_UUID = re.compile(r"[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}")
_HEX = re.compile(r"(0x)?((?(1)|(?=\w{8})(?=\d*[a-fA-F])(?=\D*\d))[\da-fA-F]+)")
_IBAN = re.compile(r"(?i)[A-Z]{2}\d\d[A-Z\d ]{11,40}")
_UNGROUPED = re.compile(r"\D*\d+(?:\.\d+)?\D*")
_LETTER = re.compile(r"[^\W\d_]")
_DIGIT = re.compile(r"\d")
_LABELS = {Kind.PERSON: "Person", Kind.NAME: "Name", Kind.SECRET: "Secret"}


class Form(NamedTuple):
    # The stand-ins of one series are numbered together.
    series: str
    write: Callable[[int], str]
    # How many serial numbers a key chooses from.
    room: int = 10**12


def form_of(value: str, kind: Kind, *, keyed: bool) -> Form:
    """The form of the stand-in for a stripped value. Its content decides before its kind does."""
    if form := _address_form(value) or _hex_form(value, keyed=keyed):
        return form
    if kind is Kind.BIRTH and (form := _date_form(value)):
        return form
    return (
        _digit_form(value, kind, keyed=keyed) if _is_code(value, kind) else _word_form(value, kind)
    )


def _is_code(value: str, kind: Kind) -> bool:
    """Whether a value has digits that can carry a serial number."""
    digits = sum(map(str.isdecimal, value))
    is_one_run = is_token(value) and len(value) <= 80 and kind is not Kind.HOST
    is_spaced = kind in (Kind.PHONE, Kind.ACCOUNT) and len(value) < 2 * digits <= 80
    return digits > 0 and (
        is_one_run or is_spaced or is_number(value) or bool(_IBAN.fullmatch(value))
    )


def _address_form(value: str) -> Form | None:
    if email := EMAIL.fullmatch(value):
        return Form("email", lambda n: _cased(f"person{n}{email[1]}example.com", value))
    if url := _URL.fullmatch(value):
        return Form("url", lambda n: f"{url[1]}://example.com/masked/{n}")
    if ip := _IPV4.fullmatch(value):
        # 240.0.0.0/4 is reserved, and has room where the documentation ranges have 762 addresses.
        port = ":1" if ":" in value else ip[1] or ""
        return Form("ip", lambda n: _write_ipv4(n) + port, 15 << 24)
    if _IPV6.fullmatch(value):
        return Form("ip", _write_ipv6)
    return None


def _write_ipv4(n: int) -> str:
    return ".".join(map(str, ((240 << 24) + n).to_bytes(4)))


def _write_ipv6(n: int) -> str:
    from ipaddress import IPv6Address

    return str(IPv6Address((0x2001_0DB8_FFFF << 80) + n))


def _hex_form(value: str, *, keyed: bool) -> Form | None:
    if _UUID.fullmatch(value):
        return Form("uuid", lambda n: f"ffffffff-0000-4000-8000-{n:012x}")
    if code := _HEX.fullmatch(value):
        prefix, width = code[1] or "", max(len(code[2]), _KEYED_DIGITS if keyed else 2)
        style = "X" if code[2].isupper() else "x"
        room = 16 ** min(width - 1, 15)
        return Form("hex", lambda n: f"{prefix}{15:{style}}{n:0{width - 1}{style}}", room)
    return None


def _date_form(value: str) -> Form | None:
    layout = next((each for each in TEXT_LAYOUTS if parse_time(value, each)), None)
    if layout is None:
        return None
    start = datetime(1904, 1, 1)
    # Two-digit years repeat after a century, so later ones need the long form to stay distinct.
    short = "%y" in layout

    def write(n: int) -> str:
        moment = start + timedelta(days=n)
        if short and n >= 36_000:
            return moment.date().isoformat()
        return str(write_time(moment, layout, value))

    return Form("date", write, 36_000)


def _word_form(value: str, kind: Kind) -> Form:
    if kind is Kind.HOST:
        return Form("host", lambda n: f"host{n}.example" if "." in value else f"host{n}")
    if kind is Kind.ADDRESS and " " in value and any(map(str.isdigit, value)):
        return Form("address", lambda n: f"{n} Example Street")
    label = _LABELS.get(kind, "Address" if kind is Kind.ADDRESS else "Text")
    if kind in (Kind.PERSON, Kind.NAME) or is_token(value):
        space = " " if " " in value else ""
        return Form(label, lambda n: _cased(f"{label}{space}{n}", value))
    return Form(label, lambda n: f"{label} {n}")


def _cased(text: str, like: str) -> str:
    if like.isupper():
        return text.upper()
    return text.lower() if like.islower() else text.capitalize()


def _digit_form(like: str, kind: Kind, *, keyed: bool) -> Form:
    """`like` with its punctuation in place, x for each letter and a serial for its digits."""
    crossed = _LETTER.sub(lambda letter: "X" if letter[0].isupper() else "x", like)
    before, *gaps = _DIGIT.split(crossed)
    width = max(len(gaps), _KEYED_DIGITS) if keyed else len(gaps)
    # No area code is all zeros, and nobody lives near 0°N 0°E. An integer can't start with 0.
    from_zero = kind is Kind.PHONE or (kind is Kind.ADDRESS and "." in like)
    lead = "1" if like.isdecimal() and like[0] != "0" else "0"

    def write(n: int) -> str:
        digits = f"{lead}{n:0{width - 1}}" if from_zero else _serial(n, width)
        spare = len(digits) - len(gaps)
        if spare and not _UNGROUPED.fullmatch(like) and (number := _as_number(digits, like)):
            return number
        return before + digits[:spare] + "".join(map(add, digits[spare:], gaps))

    return Form(f"digits {width}", write, 10 ** max(min(width - 3, 15), _KEYED_DIGITS - 1))


def _serial(n: int, width: int) -> str:
    """The nth number of this width, from 9...01 on. When they run out, of the next width."""
    while n > (room := 9 * 10 ** (width - 1)):
        n, width = n - room, width + 1
    least = room // 9
    start = 999 * least // 100 if width >= 8 else room
    return str(least + (start - least + n) % room)


def _as_number(digits: str, like: str) -> str | None:
    for mark in NUMBER_LAYOUTS:
        if (number := parse_number(like, mark)) is not None:
            scaled = Decimal(digits).scaleb(int(number.as_tuple().exponent))
            return write_number(scaled.copy_sign(number), mark, like)
    return None
