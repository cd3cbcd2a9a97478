"""Values that are plainly private by their form. No reason to keep a text covers them."""

import re
import string
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from fixturesmith._mask.text.field_names import hint_of_key
from fixturesmith._mask.text.quantities import is_empty
from fixturesmith._mask.text.spans import Kind, Span, find_decoded, without_overlaps
from fixturesmith._mask.text.words import everyday_share, is_everyday, is_plain

HARMLESS_HOST = re.compile(
    r"(?i)(?<![\w.-])(?:(?:[\w-]+\.)*(?:example(?:\.(?:com|org|net))?|localhost)"
    r"|git(?:hub|lab)\.com|(?:json-)?schema\.org|www\.w3\.org|127\.0\.0\.1|0\.0\.0\.0(?:/0)?)"
    r"(?![\w-]|\.\w)(?::\d+)?|^::1?$"
)
_DOMAINS = "com|org|net|edu|gov|io|dev|ai|co|cloud|local|internal|lan|corp|uk|de|fr|nl|ch|jp|cn|br"
_OCTET = r"(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"
_STREETS = "Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Drive|Boulevard|Blvd|Way|Court|Place|Square"
_API_TOKEN = (
    r"\b(?:(?:sk|pk|rk|tok|whsec|gh[pousr]|github_pat|glpat|hf|npm|xox[a-z])[_-]"
    r"(?=[\w-]{0,40}[\dA-Z])[\w-]{12,}|A[KS]IA[A-Z\d]{16}|AIza[\w-]{30,}"
    r"|eyJ[\w-]{8,}\.[\w-]+\.[\w-]*)"
)
# `token=...`, `password: ...`, `"pin": 1`, `--user ada`
_LABELLED = re.compile(
    r"""(?<![\w.-])(?:([\w.-]{1,60}+)["']?(?:=|:(?![/:]) ?)|(--[\w-]{1,60}+) +)"""
    r"""["']?+(?=([^\s&;,"'#<{}\[(-][^\s&;,"'#<{}]*))"""
)
_OUTLINE = str.maketrans(string.ascii_letters + string.digits, "a" * 26 + "A" * 26 + "0" * 10)


def _is_private_host(host: str) -> bool:
    return not HARMLESS_HOST.fullmatch(host) and any(map(str.isalpha, host))


def _is_private_domain(name: str) -> bool:
    """`spark.app` and `java.io` are no hosts."""
    is_host = name.lower().endswith((".com", ".org")) or everyday_share(name.rpartition(".")[0]) < 1
    return is_host and _is_private_host(name)


def is_card(text: str) -> bool:
    digits = re.sub("[ -]", "", text)
    if not (14 <= len(digits) <= 19 and digits.isdecimal() and digits[0] in "23456"):
        return False
    doubled = sum(sum(divmod(2 * int(digit), 10)) for digit in digits[-2::-2])
    return (doubled + sum(map(int, digits[::-2]))) % 10 == 0  # Luhn's check


def _is_private_ipv4(text: str) -> bool:
    # What ends in .0.0 and is no network is a version.
    return not text.startswith(("127.", "0.", "255.")) and not text.endswith(".0.0")


def _is_ipv6(text: str) -> bool:
    if "::" not in text and text.count(":") < 7:  # a time of day, mostly
        return False
    from ipaddress import IPv6Interface

    try:
        return int(IPv6Interface(text)) >= 1 << 112 and any(map(str.isdigit, text))
    except ValueError:
        return False


def _is_iban(text: str) -> bool:
    plain = text.replace(" ", "")
    number = int("".join(str(int(each, 36)) for each in plain[4:] + plain[:4]))
    # An ISIN is shorter, and one in 97 would pass.
    return len(plain) >= 15 and number % 97 == 1


def _is_phone(text: str) -> bool:
    is_amount = re.fullmatch(r"\+\d+(?: \d{3})*\.\d+", text)
    return 8 <= sum(map(str.isdigit, text)) <= 15 and not is_amount


def _is_random(text: str) -> bool:
    """Whether letters of both cases and digits alternate more often than in CamelCase."""
    if text in (text.lower(), text.upper()) or text.startswith("0x"):
        return False
    runs = re.findall(r"[A-Z]?[a-z]{3,}|(\d+|[A-Z]+|[a-z]+)", text)
    return sum(map(bool, runs)) >= max(6, len(text) // 4)


class _Matcher(NamedTuple):
    kind: Kind
    # Every match holds one of these, split at `|`, if its letters are written a or A and its digits
    # 0. Looking for them spares most texts the regex, and most runs the cost of compiling it.
    clues: str
    # Its group is the private value, if it has one. It never matches a line break.
    regex: str
    accepts: Callable[[str], bool] = bool


_PATTERNS = (
    # ftp://ada:pw@host
    _Matcher(Kind.SECRET, "://", r"://([^\s/@]+)@"),
    # ada@rijn.nl, also in full-width letters
    _Matcher(Kind.EMAIL, "@|＠",
             r"(?<![\w.+*-])\w[\w.．+*'-]{0,80}[@＠][\w-]+(?:[.．][\w-]+)*[.．][^\W\d_]{2,}"),
    # https://rijn.example, rijn.nl
    _Matcher(Kind.HOST, "://", r"://(?:[^\s/@]+@)?([\w-]+\.[\w.-]*\w)", _is_private_host),
    _Matcher(Kind.HOST, ".aa", rf"(?<![\w.-])(?:[\w-]+\.)+(?:{_DOMAINS})(?![\w(-]|\.\w)",
             _is_private_domain),
    # 10.1.2.3, 10.1.0.0/16, 2a02:8109::5f1
    _Matcher(Kind.IP, ".0.0|.00.0|.000.0",
             rf"(?<![\d.])(?:{_OCTET}\.){{3}}{_OCTET}(?:/(?:3[0-2]|[12]?\d))?(?!\d|\.\d)",
             _is_private_ipv4),
    _Matcher(Kind.IP, "::|0:0|0:a|a:0|0:A|A:0", r"(?i)(?:(?<![\w:])|(?<=[g-z]:))"
             r"(?=[\da-f:]{0,30}::|(?:[\da-f]{1,4}:){7})"
             r"(?:[\da-f]{0,4}:){2,7}[\da-f]{0,4}(?:/\d{1,3})?(?!\w)", _is_ipv6),
    # /home/ada
    _Matcher(Kind.PERSON, "aaa/|aaa\\", r"(?i)[/\\](?:home|users)[/\\]+([\w.-]+)",
             lambda name: not is_everyday(name) and not name.endswith((".py", ".js", ".ts"))),
    # An IBAN, a card, a social security number
    _Matcher(Kind.ACCOUNT, "AA00", r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b",
             _is_iban),
    _Matcher(Kind.ACCOUNT, "000000000000000|0000 0000|0000-0000",
             r"(?<![A-Za-z\d.])(?:\d{15,16}|\d{4}(?:[ -]\d{4,6}){2,3})(?![A-Za-z\d]|[.-]\d)",
             is_card),
    _Matcher(Kind.ACCOUNT, "000-00-0000", r"(?<![\w-])\d{3}-\d\d-\d{4}(?![\w-])"),
    # The last digits of a card: ****4417
    _Matcher(Kind.ACCOUNT, "0000", r"(?:[*•][*•]|[xX][xX]{3}|卡|ending in)[ (（-]?(\d{4})(?!\d)"),
    # +44 7700 900123, (415) 555-2671
    _Matcher(Kind.PHONE, "+0", r"(?<![\w+])\+[1-9][\d ().-]{6,20}\d(?!\w)", _is_phone),
    _Matcher(Kind.PHONE, "000 0000|000.0000|000-0000",
             r"(?<![\w.-])(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}(?![\w-])"),
    # 52.5200,13.4050; 12 Tanner Street
    _Matcher(Kind.ADDRESS, "0000,", r"(?<![\d.])\d\d?\.\d{4,}, ?-?\d{1,3}\.\d{4,}"),
    _Matcher(Kind.ADDRESS, "0 Aa", rf"\b\d{{1,5}} (?:[A-Z][a-z]+ ){{1,3}}(?:{_STREETS})\b"),
    # A token with a known prefix, random text, an HTTP credential
    _Matcher(Kind.SECRET, "aa_|aa-|A", _API_TOKEN),
    _Matcher(Kind.SECRET, "A", r"[A-Za-z\d]{20,}", _is_random),
    _Matcher(Kind.SECRET, "aaaa ", r"\b(?:Bearer|Basic) ((?=\S*[\d=])[\w.~+/=-]{8,})"),
)  # fmt: skip
_CLUES = [(clue, pattern) for pattern in _PATTERNS for clue in pattern.clues.split("|")]
_compiled = cache(re.compile)


@lru_cache(maxsize=1 << 12)
def private_spans(text: str) -> tuple[Span, ...]:
    """The plainly private parts of a text, in order."""
    return tuple(without_overlaps(find_private(text)))


def find_private(text: str) -> list[Span]:
    """The same for a long text, in no order and with overlaps."""
    return [*_find(text), *find_decoded(text, _find)]


def _find(text: str) -> Iterator[Span]:
    outline = (text if text.isascii() else re.sub(r"\d", "0", text)).translate(_OUTLINE)
    for pattern in {pattern: None for clue, pattern in _CLUES if clue in outline}:
        for match in _compiled(pattern.regex).finditer(text):
            group = match.lastindex or 0
            if pattern.accepts(match[group]):
                yield Span(*match.span(group), pattern.kind)
    if "=" in outline or "a:" in outline or "A:" in outline or "--" in outline:
        yield from _labelled(text)


def _labelled(text: str) -> Iterator[Span]:
    """`user=ada` names someone, but `user:suspended` is a term. A password may be any word."""
    for match in _LABELLED.finditer(text):
        kind, value = hint_of_key(match[1] or match[2]), match[3]
        if kind not in (Kind.PERSON, Kind.SECRET) or is_empty(value):
            continue
        is_assigned = not match[0].endswith(":")
        if not is_plain(value) or (kind is Kind.SECRET and is_assigned):
            yield Span(*match.span(3), Kind(kind))
