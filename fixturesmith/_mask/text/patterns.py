"""Private values that can be told by their form, wherever they stand in a text."""

import re
import string
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from fixturesmith._mask.text.labels import labelled_spans
from fixturesmith._mask.text.lexicon import NAMES
from fixturesmith._mask.text.names import is_joined_name, is_spaced_name
from fixturesmith._mask.text.spans import Kind, Span, find_decoded
from fixturesmith._mask.text.words import has_rare_word

EMAIL = re.compile(r"[^\s@/:]{1,100}(@|%40)[^\s@/]{1,250}\.\w+")

_RESERVED_HOST = re.compile(r"(?i)(?:.*\.)?(?:example(?:\.(?:com|org|net))?|localhost|invalid)")
_PUBLIC_HOSTS = ("github.com", "gitlab.com", "json-schema.org", "schema.org", "www.w3.org")
_DOMAINS = (
    "com|org|net|edu|gov|io|dev|app|ai|co|cloud|biz|xyz|local|internal|intranet|lan|corp"
    "|uk|de|fr|nl|ch|se|dk|fi|es|eu|jp|cn|kr|ru|br|au|ca|nz"
)
_OCTET = r"(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"
_SEGMENT = r"""[^\s/\\:;,?#&"'<>|()]+"""
_HOMES = (
    "home|users?|u|people|profiles?|members?|customers?|accounts?|patients?|students?|employees?"
    "|usercache|var/mail|Documents and Settings"
)
_SITES = r"(?:github|gitlab|twitter|x|facebook|instagram|linkedin)\.com|(?:t|wa|paypal)\.me"
_HONORIFICS = "Mr|Mrs|Ms|Dr|Prof|Herr|Frau|Mme|Sra"
_LETTER = r"[^\W\d_]"
_CAPITAL = "[A-ZÀ-ÞА-Я]"
_ONE_TIME_LINKS = "activate|confirm|invite|reset|reset-password|token|unsubscribe|verify"
_IBAN_GAP = r"(?: (?![a-z]+\b))?"
_STREETS = "Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Drive|Boulevard|Blvd|Way|Court|Place|Square"
_TOKEN_PREFIX = "(?:sk|pk|rk|tok|whsec|gh[pousr]|github_pat|glpat|hf|npm|xox[a-z])[_-]"
_TOKEN = (
    rf"\b(?:{_TOKEN_PREFIX}"
    r"(?=[\w-]{0,40}[\dA-Z])[\w-]{12,}|A[KS]IA[A-Z\d]{16}|AIza[\w-]{30,}"
    r"|eyJ[\w-]{8,}\.[\w-]+\.[\w-]*)"
)
_RANDOM_ID = re.compile(r"(?:[a-z]{1,10}_){0,2}(?=\w*[a-z])(?=\w*[A-Z])[A-Za-z\d]{20,32}")
# A prefix, then digits too few for an account, or hex that is no IBAN, or a UUID.
_PLAIN_ID = re.compile(
    rf"(?!{_TOKEN_PREFIX}|(?i:xxxx))(?:([a-z]{{1,12}})[_-]|[A-Z]{{1,2}}-?)?"
    r"(?:[0-9]{1,12}|(?![a-f]{0,2}[0-9]+$)(?=[a-f]*[0-9])[0-9a-f]{8,31}"
    r"|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
)
_OUTLINE = str.maketrans(string.ascii_letters + string.digits, "a" * 26 + "A" * 26 + "0" * 10)


def is_private_host(host: str) -> bool:
    # `spark.app` and `java.io` are no hosts.
    is_surely_one = host.lower().endswith((".com", ".org")) or has_rare_word(host)
    return is_surely_one and not _is_harmless_host(host)


def _is_private_in_url(host: str) -> bool:
    """After `://` a dotted name is a host, however ordinary its words."""
    return not _is_harmless_host(host) if "." in host else is_private_host(host)


def _is_harmless_host(host: str) -> bool:
    is_public = _RESERVED_HOST.fullmatch(host) or host.lower() in _PUBLIC_HOSTS
    return bool(is_public) or not any(map(str.isalpha, host))


def is_card(text: str) -> bool:
    digits = re.sub("[ -]", "", text)
    if not (14 <= len(digits) <= 19 and digits.isdecimal() and digits[0] in "23456"):
        return False
    doubled = sum(sum(divmod(2 * int(digit), 10)) for digit in digits[-2::-2])
    return (doubled + sum(map(int, digits[::-2]))) % 10 == 0  # Luhn's check


def is_plain_id(text: str) -> bool:
    """`evt_1e2feb89`, `S604`. Most distinct texts of a large ledger are, and need no search."""
    match = _PLAIN_ID.fullmatch(text)
    return match is not None and match[1] not in NAMES


def is_random_id(text: str) -> bool:
    """Whether text is one code that only its randomness could mark as a secret."""
    return bool(_RANDOM_ID.fullmatch(text)) and not _compiled(_TOKEN).search(text)


def _is_user_folder(name: str) -> bool:
    """`users/models.py` is source code."""
    return has_rare_word(name) and not name.endswith((".py", ".js", ".ts", ".go", ".rb", ".java"))


def _is_private_ipv4(text: str) -> bool:
    address = text.replace("-", ".")
    # What ends in .0.0 is a whole network, or a version.
    return not address.startswith(("127.", "0.", "255.")) and not address.endswith(".0.0")


def _is_ipv6(text: str) -> bool:
    if "::" not in text and text.count(":") < 7:  # a time of day, mostly
        return False
    from ipaddress import IPv6Address

    try:
        return int(IPv6Address(text)) >= 1 << 112 and any(map(str.isdigit, text))
    except ValueError:
        return False


def _is_iban(text: str) -> bool:
    plain = text.replace(" ", "")
    if re.fullmatch(r"[a-f]{2}\d+[a-f][\da-f]*", plain):  # a hash
        return False
    number = int("".join(str(int(each, 36)) for each in plain[4:] + plain[:4]))
    # An ISIN is shorter, and one in 97 would pass.
    return len(plain) >= 15 and number % 97 == 1


def _is_phone(text: str) -> bool:
    is_amount = re.fullmatch(r"\+\d+(?: \d{3})*\.\d+", text)
    return 8 <= sum(map(str.isdigit, text)) <= 15 and not is_amount


def _is_random(text: str) -> bool:
    """Whether letters of both cases and digits alternate more often than in CamelCase."""
    if text in (text.lower(), text.upper()):
        return False
    runs = re.findall(r"[A-Z]?[a-z]{3,}|(\d+|[A-Z]+|[a-z]+)", text)
    return sum(map(bool, runs)) >= max(6, len(text) // 4)


class _Pattern(NamedTuple):
    kind: Kind
    # Every match holds one of these, split at `|`, if its letters are written a or A and its digits
    # 0. Looking for them spares most texts the regex, and most runs the cost of compiling it.
    clues: str
    # Its group is the private value, if it has one. It never matches a line break.
    regex: str
    accepts: Callable[[str], bool] = bool


_PATTERNS = (
    # ada@rijn.nl, also in full-width letters
    _Pattern(Kind.EMAIL, "@|＠",
             r"(?<![\w.+*-])\w[\w.．+*'-]{0,80}[@＠][\w-]+(?:[.．][\w-]+)*[.．][^\W\d_]{2,}"),
    # ftp://ada:pw@host
    _Pattern(Kind.SECRET, "://", r"://([^\s/@]+)@"),
    _Pattern(Kind.HOST, "://", r"://(?:[^\s/@]+@)?([\w.-]*\w)", _is_private_in_url),
    # rijn.nl, rack4.office:8020, \\nas\share
    _Pattern(Kind.HOST, ".aa", rf"(?<![\w.-])(?:[\w-]+\.)+(?:{_DOMAINS})(?![\w(-]|\.\w)",
             is_private_host),
    _Pattern(Kind.HOST, "a:00", r"(?<![\w.-])([a-z][\w-]*(?:\.[\w-]+)*\.[a-z]{6,}):\d{2,5}\b",
             is_private_host),
    _Pattern(Kind.HOST, "\\\\", r"(?<![\w:\\])\\\\([\w.-]+)\\", is_private_host),
    # 10.1.2.3, ip-10-1-2-3, 2a02:8109::5f1
    _Pattern(Kind.IP, ".0.0|.00.0|.000.0", rf"(?<![\d.])(?:{_OCTET}\.){{3}}{_OCTET}(?!\d|\.\d)",
             _is_private_ipv4),
    _Pattern(Kind.IP, "aa-0|aa0-0", rf"\b(?:ip|ec2)-({_OCTET}(?:-{_OCTET}){{3}})(?!\d)",
             _is_private_ipv4),
    _Pattern(Kind.IP, ":", r"(?i)(?:(?<![\w:])|(?<=[g-z]:))(?:[\da-f]{0,4}:){2,7}[\da-f]{0,4}"
             r"(?!\w)", _is_ipv6),
    # A MAC address
    _Pattern(Kind.ACCOUNT, ":|-",
             r"(?i)\b(?:(?:[\da-f]{2}:){5}|(?:[\da-f]{2}-){5})[\da-f]{2}\b"),
    # /home/ada, github.com/ada
    _Pattern(Kind.PERSON, "/|\\|aaaaaa-aa-", rf"(?i)(?:[:/\\](?:{_HOMES})[/\\]+|/[~@]|pytest-of-)"
             rf"({_SEGMENT}(?: {_SEGMENT}(?=[/\\]))?)", _is_user_folder),
    _Pattern(Kind.NAME, ".aaa/|.aaa:|.aa/", rf"\b(?:{_SITES})[/:](?:in/)?({_SEGMENT})",
             has_rare_word),
    # Anna Rijn, rijn_anna, Dr Rijn. Pairs may overlap, so they are matched by looking ahead.
    _Pattern(Kind.NAME, " ", rf"\b(?=({_CAPITAL}{_LETTER}+ {_CAPITAL}{_LETTER}+))", is_spaced_name),
    _Pattern(Kind.NAME, ".|_|+|-", rf"(?<![^\W_])(?=({_LETTER}{{3,}}+[._+-]{_LETTER}{{3,}}+))",
             is_joined_name),
    _Pattern(Kind.PERSON, "a A|a. A", rf"\b(?:{_HONORIFICS})\.? ({_CAPITAL}{_LETTER}{{2,}})",
             has_rare_word),
    # ada@box:/srv, ada@localhost, CORP\ada
    _Pattern(Kind.PERSON, "@", r"(?<![\w./-])[a-z][\w.-]{0,40}@[a-z][\w-]{0,60}(?=:)",
             has_rare_word),
    _Pattern(Kind.PERSON, "@", r"(?<![\w./-])([a-z][\w.-]{0,40})@(?:localhost|corp|local)\b(?!\.)",
             has_rare_word),
    _Pattern(Kind.PERSON, "A\\a", r"(?<![\w:\\])[A-Z]{3,15}\\([a-z][\w.]+)(?![\w.\\])",
             has_rare_word),
    # mysql -psecret
    _Pattern(Kind.SECRET, " -a", r"\b(?:mysql\w*|mariadb|sshpass)\b.{0,200}? -p(\S+)"),
    # ~ada/notes, @ada
    _Pattern(Kind.PERSON, "~", r"(?<!\S)~(\w[\w.-]*)/", has_rare_word),
    _Pattern(Kind.PERSON, "@", r"(?<![\w.*/-])@([A-Za-z]\w{2,})(?![\w/])", has_rare_word),
    # An IBAN; one in any case, and before a word such as EUR
    _Pattern(Kind.ACCOUNT, "AA00", r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b",
             _is_iban),
    _Pattern(Kind.ACCOUNT, "AA00|aa00|Aa00", r"(?ai)\b[a-z]{2}\d\d ?[a-z\d]{4}"
             rf"(?:{_IBAN_GAP}[a-z\d]{{4}}){{1,6}}(?:{_IBAN_GAP}[a-z\d]{{1,3}})?\b", _is_iban),
    # A card, national numbers of the US, the UK and Brazil, ****4417, a wallet
    _Pattern(Kind.ACCOUNT, "000000000000000|0000 0000|0000-0000",
             r"(?<![A-Za-z\d.])(?:\d{15,16}|\d{4}(?:[ -]\d{4,6}){2,3})(?![A-Za-z\d]|[.-]\d)",
             is_card),
    _Pattern(Kind.ACCOUNT, "000-00-0000", r"(?<![\w-])\d{3}-\d\d-\d{4}(?![\w-])"),
    _Pattern(Kind.ACCOUNT, "AA 00 00 00 A", r"\b[A-Z]{2} \d\d \d\d \d\d [A-D]\b"),
    _Pattern(Kind.ACCOUNT, ".000.000-00", r"(?<![\w.])\d{3}\.\d{3}\.\d{3}-\d\d(?!\d)"),
    _Pattern(Kind.ACCOUNT, "0000", r"(?:[*•][*•]|[xX][xX]{3}|卡|ending in)[ (（-]?(\d{4})(?!\d)"),
    _Pattern(Kind.ACCOUNT, "0a|aa0", r"(0x(?<![A-Za-z\d]..)[\da-fA-F]{40}"
             r"|bc1(?<![A-Za-z\d]...)[a-z\d]{25,60})\b"),
    # +44 7700 900123, (415) 555-2671, 030 1234567
    _Pattern(Kind.PHONE, "+0", r"(?<![\w+])\+[1-9][\d ().-]{6,20}\d(?!\w)", _is_phone),
    _Pattern(Kind.PHONE, "000 0000|000.0000|000-0000",
             r"(?<![\w.-])(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}(?![\w-])"),
    _Pattern(Kind.PHONE, "00 000|00/000|00-000",
             r"(?<![\w.,:/-])0[1-9]\d{0,3}[ /-]\d{3,4}[ -]?\d{3,4}(?![\w-])", _is_phone),
    # 52.5200,13.4050; 12 Tanner Street
    _Pattern(Kind.ADDRESS, "0000,", r"(?<![\d.])\d\d?\.\d{4,}, ?-?\d{1,3}\.\d{4,}"),
    _Pattern(Kind.ADDRESS, "0 Aa", rf"\b\d{{1,5}} (?:[A-Z][a-z]+ ){{1,3}}(?:{_STREETS})\b"),
    # The patient's segment of an HL7 message
    _Pattern(Kind.TEXT, "AAA", r"\bPID\|(\d*\|[^\r\n]+)"),
    # A link that logs its holder in
    _Pattern(Kind.SECRET, "a/", rf"/(?:{_ONE_TIME_LINKS})s?/((?=[\w-]*\d)[\w-]{{12,}})"),
    # A token with a known prefix, random text without and with slashes, an HTTP credential
    _Pattern(Kind.SECRET, "aa_|aa-|A", _TOKEN),
    _Pattern(Kind.SECRET, "A", r"[A-Za-z\d+]{20,}={0,2}", _is_random),
    _Pattern(Kind.SECRET, "/", r"[A-Za-z\d+/]{40,}={0,2}", _is_random),
    _Pattern(Kind.SECRET, "aaaa ", r"\b(?:Bearer|Basic) ((?=\S*[\d=])[\w.~+/=-]{8,})"),
)  # fmt: skip
_CLUES = [(clue, pattern) for pattern in _PATTERNS for clue in pattern.clues.split("|")]
_compiled = cache(re.compile)


@lru_cache(maxsize=1 << 12)
def find_spans(text: str) -> tuple[Span, ...]:
    """The private values in a text. They may overlap."""
    return () if is_plain_id(text) else (*_by_pattern(text), *_by_context(text))


def find_in_each(texts: Sequence[str]) -> dict[str, list[Span]]:
    """`find_spans` for many texts, in one search. Those with nothing private are left out."""
    found = defaultdict(list)
    joined = "\n".join(texts)
    if spans := list(_by_pattern(joined)):
        starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
        for start, end, kind in spans:
            at = bisect_right(starts, start) - 1
            found[texts[at]].append(Span(start - starts[at], end - starts[at], kind))
    for text in texts if any(mark in joined for mark in "=:> %") else ():
        if spans := _by_context(text):
            found[text] += spans
    return found


def key_spans(key: str) -> list[Span]:
    """The private values in a field's name. `spark.app` is no host, and `adam_eps` no name."""
    if "/" in key or key.endswith((".com", ".org")):
        return list(find_spans(key))
    doubtful = (Kind.HOST,) if " " in key else (Kind.HOST, Kind.NAME)
    return [span for span in find_spans(key) if span.kind not in doubtful]


def _by_pattern(text: str) -> Iterator[Span]:
    outline = (text if text.isascii() else re.sub(r"\d", "0", text)).translate(_OUTLINE)
    for pattern in {pattern: None for clue, pattern in _CLUES if clue in outline}:
        for match in _compiled(pattern.regex).finditer(text):
            group = match.lastindex or 0
            if pattern.accepts(match[group]):
                yield Span(*match.span(group), pattern.kind)


def _by_context(text: str) -> list[Span]:
    """What only shows itself after a label, or once the text is decoded."""
    decoded = find_decoded(text, lambda plain: [*_by_pattern(plain), *labelled_spans(plain)])
    return [*labelled_spans(text), *decoded]
