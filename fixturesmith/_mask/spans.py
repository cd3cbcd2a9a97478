"""Private values that can be told by their form, wherever they stand in a text."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial
from typing import NamedTuple

from fixturesmith._mask import looks
from fixturesmith._mask.escapes import find_decoded, is_encoded
from fixturesmith._mask.kinds import Kind, Span
from fixturesmith._mask.labels import has_label, labelled_spans
from fixturesmith._mask.lexicon import GIVEN_NAMES


class _Finder(NamedTuple):
    kind: Kind
    # A quick test that spares most texts the pattern, and most runs the cost of compiling it.
    clue: str
    # The private part is the pattern's group, if it has one.
    pattern: str
    accepts: Callable[[str], bool] = bool


_Clue = Callable[[str], object]

_RESERVED_HOST = re.compile(r"(?i)(?:.*\.)?(?:example(?:\.(?:com|org|net))?|localhost|invalid)")
_PUBLIC_HOSTS = ("github.com", "gitlab.com", "json-schema.org", "schema.org", "www.w3.org")
_SUFFIXES = (
    "com|org|net|edu|gov|io|dev|app|ai|co|cloud|biz|xyz|local|internal|intranet|lan|corp"
    "|uk|de|fr|nl|ch|se|dk|fi|es|eu|jp|cn|kr|ru|br|au|ca|nz"
)
_OCTET = r"(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"
_SEGMENT = r"""[^\s/\\:;,?#&"'<>|()]+"""
_TOKEN = (
    r"\b(?:(?:sk|pk|rk|tok|whsec|gh[pousr]|github_pat|glpat|hf|npm|xox[a-z])[_-]"
    r"(?=[\w-]{0,40}[\dA-Z])[\w-]{12,}|A[KS]IA[A-Z\d]{16}|AIza[\w-]{30,}"
    r"|eyJ[\w-]{8,}\.[\w-]+\.[\w-]*)"
)
_RANDOM_ID = re.compile(r"(?:[a-z]{1,10}_){0,2}(?=\w*[a-z])(?=\w*[A-Z])[A-Za-z\d]{20,32}")
_is_short_word = re.compile("[A-Za-z_-]{0,15}").fullmatch
_STREETS = "Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Drive|Boulevard|Blvd|Way|Court|Place|Square"


def is_private_host(host: str) -> bool:
    harmless = _RESERVED_HOST.fullmatch(host) or host.lower() in _PUBLIC_HOSTS
    return not harmless and any(map(str.isalpha, host)) and _is_uncommon(host)


def _is_private_ipv4(text: str) -> bool:
    # What ends in .0.0 is a whole network, or a version.
    return not text.startswith(("127.", "0.", "255.")) and not text.endswith(".0.0")


def _is_ipv6(text: str) -> bool:
    from ipaddress import IPv6Address

    try:
        return int(IPv6Address(text)) >= 1 << 112 and any(map(str.isdigit, text))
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


def _is_spelled_ipv4(text: str) -> bool:
    return _is_private_ipv4(text.replace("-", "."))


def _is_random(text: str) -> bool:
    """Whether letters of both cases and digits alternate more often than in CamelCase."""
    runs = re.findall(r"[A-Z]?[a-z]{3,}|(\d+|[A-Z]+|[a-z]+)", text)
    mixed = text != text.lower() and text != text.upper()
    return mixed and sum(map(bool, runs)) >= max(6, len(text) // 4)


def _is_uncommon(text: str) -> bool:
    return not all(map(looks.is_common, looks.words_of(text)))


def _is_card(text: str) -> bool:
    return looks.is_card(re.sub(r"\D", "", text))


_FINDERS = (
    _Finder(Kind.EMAIL, "@", r"(?<![\w.+*-])\w[\w.+*'-]{0,80}@[\w-]+(?:\.[\w-]+)*"
            r"\.[^\W\d_]{2,}"),
    _Finder(Kind.SECRET, "://", r"://([^\s/@]+)@"),
    _Finder(Kind.HOST, "://", r"://(?:[^\s/@]+@)?([\w.-]*\w)", is_private_host),
    _Finder(Kind.HOST, rf"\.(?:{_SUFFIXES})\b", rf"(?<![\w.-])(?:[\w-]+\.)+(?:{_SUFFIXES})"
            r"(?![\w(-]|\.\w)", is_private_host),
    _Finder(Kind.HOST, r":\d\d", r"(?<![\w.-])([a-z][\w-]*(?:\.[\w-]+)*\.[a-z]{6,}):\d{2,5}\b",
            is_private_host),
    _Finder(Kind.HOST, r"\\\\", r"(?<![\w:\\])\\\\([\w.-]+)\\", is_private_host),
    _Finder(Kind.IP, r"\.\d+\.\d", rf"(?<![\d.])(?:{_OCTET}\.){{3}}{_OCTET}(?!\d|\.\d)",
            _is_private_ipv4),
    _Finder(Kind.IP, r"-\d+-\d+-\d+-\d", rf"\b(?:ip|ec2)-({_OCTET}(?:-{_OCTET}){{3}})(?!\d)",
            _is_spelled_ipv4),
    _Finder(Kind.IP, r"::|:\w+:\w+:\w+:", r"(?i)(?:(?<![\w:])|(?<=[g-z]:))(?:[\da-f]{0,4}:){2,7}"
            r"[\da-f]{0,4}(?!\w)", _is_ipv6),
    _Finder(Kind.ACCOUNT, r"[:-]\w\w[:-]\w\w[:-]\w\w[:-]",
            r"(?i)\b(?:(?:[\da-f]{2}:){5}|(?:[\da-f]{2}-){5})[\da-f]{2}\b"),
    _Finder(Kind.PERSON, r"[/\\]", r"(?i)(?:[:/\\](?:home|users?|u|people|profiles?|members?"
            r"|customers?|usercache|var/mail|Documents and Settings)[/\\]+|/[~@]|pytest-of-)"
            rf"({_SEGMENT}(?: {_SEGMENT}(?=[/\\]))?)", _is_uncommon),
    _Finder(Kind.NAME, r"\.com[/:]", r"\b(?:github|gitlab|twitter|x|facebook|instagram|linkedin)"
            rf"\.com[/:](?:in/)?({_SEGMENT})", _is_uncommon),
    _Finder(Kind.PERSON, "@", r"(?<![\w./-])[a-z][\w.-]{0,40}@[a-z][\w-]{0,60}(?=:)", _is_uncommon),
    _Finder(Kind.PERSON, "@", r"(?<![\w./-])([a-z][\w.-]{0,40})@(?:localhost|corp|local)\b(?!\.)",
            _is_uncommon),
    _Finder(Kind.PERSON, r"[A-Z]\\", r"(?<![\w:\\])[A-Z]{3,15}\\([a-z][\w.]+)(?![\w.\\])",
            _is_uncommon),
    _Finder(Kind.SECRET, " -p", r"\b(?:mysql\w*|mariadb|sshpass)\b.{0,200}? -p(\S+)"),
    _Finder(Kind.PERSON, "~", r"(?<!\S)~(\w[\w.-]*)/", _is_uncommon),
    _Finder(Kind.PERSON, "@", r"(?<![\w.*/-])@([A-Za-z]\w{2,})(?![\w/])", _is_uncommon),
    _Finder(Kind.ACCOUNT, r"[A-Z]{2}\d\d",
            r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b", _is_iban),
    _Finder(Kind.ACCOUNT, r"\d{4}[ -]?\d{4}", r"(?<![A-Za-z\d.])(?:\d{15,16}|\d{4}(?:[ -]\d{4,6})"
            r"{2,3})(?![A-Za-z\d]|[.-]\d)", _is_card),
    _Finder(Kind.ACCOUNT, r"-\d\d-\d{4}", r"(?<![\w-])\d{3}-\d\d-\d{4}(?![\w-])"),
    _Finder(Kind.ACCOUNT, r"[*•xX卡n][ (（-]?\d{4}", r"(?:[*•]{2}|[xX]{4}|卡|ending in)[ (（-]?"
            r"(\d{4})(?!\d)"),
    _Finder(Kind.ACCOUNT, "0x|bc1", r"(?<![A-Za-z\d])(?:0x[\da-fA-F]{40}|bc1[a-z\d]{25,60})\b"),
    _Finder(Kind.PHONE, r"\+\d", r"(?<![\w+])\+[1-9][\d ().-]{6,20}\d(?!\w)", _is_phone),
    _Finder(Kind.PHONE, r"\d{3}[ .-]\d{4}", r"(?<![\w.-])(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}"
            r"(?![\w-])"),
    _Finder(Kind.PHONE, r"0\d+[ /-]\d{3}", r"(?<![\w.,:/-])0[1-9]\d{0,3}[ /-]\d{3,4}[ -]?\d{3,4}"
            r"(?![\w-])", _is_phone),
    _Finder(Kind.ADDRESS, r"\d{4}, ?-?\d", r"(?<![\d.])\d\d?\.\d{4,}, ?-?\d{1,3}\.\d{4,}"),
    _Finder(Kind.ADDRESS, r"\d [A-Z]", rf"\b\d{{1,5}} (?:[A-Z][a-z]+ ){{1,3}}(?:{_STREETS})\b"),
    _Finder(Kind.SECRET, r"[\w-]{16}", _TOKEN),
    _Finder(Kind.SECRET, r"[A-Za-z\d]{16}", r"[A-Za-z\d+]{20,}={0,2}", _is_random),
    _Finder(Kind.SECRET, r"/[A-Za-z\d]{4}", r"[A-Za-z\d+/]{40,}={0,2}", _is_random),
    _Finder(Kind.SECRET, "B[ea]", r"\b(?:Bearer|Basic) ((?=\S*[\d=])[\w.~+/=-]{8,})"),
)  # fmt: skip

_FULL_NAME = r"\b(?=(([A-Z][^\W\d_]+) [A-Z][^\W\d_]+))"


def find_spans(text: str) -> list[Span]:
    """The private parts of a text. They may overlap."""
    return [] if _is_short_word(text) else list(_remembered_spans(text))


@lru_cache(maxsize=1 << 12)
def _remembered_spans(text: str) -> tuple[Span, ...]:
    return tuple(_find(text, _clues()))


def span_finder(texts: Iterable[str]) -> Callable[[str], list[Span]]:
    """`find_spans` for these texts only, which is quicker: most patterns are ruled out at once."""
    joined = "\n".join(texts)
    return partial(_find, clues=[(clue, finder) for clue, finder in _clues() if clue(joined)])


def is_random_id(text: str) -> bool:
    """Whether text is one code that only its randomness could mark as a secret."""
    return bool(_RANDOM_ID.fullmatch(text)) and not _compiled(_TOKEN).search(text)


def _find(text: str, clues: list[tuple[_Clue, _Finder]]) -> list[Span]:
    found = _find_as_written(text, clues)
    if "%" in text and is_encoded(text):
        found += find_decoded(text, partial(_find_as_written, clues=_clues()))
    return found


def _find_as_written(text: str, clues: list[tuple[_Clue, _Finder]]) -> list[Span]:
    found = [
        Span(*match.span(match.lastindex or 0), finder.kind)
        for clue, finder in clues
        if clue(text)
        for match in _compiled(finder.pattern).finditer(text)
        if finder.accepts(match[match.lastindex or 0])
    ]
    if has_label(text):
        found += labelled_spans(text)
    if " " in text:
        found += _full_names(text)
    return found


def _full_names(text: str) -> Iterator[Span]:
    for match in _compiled(_FULL_NAME).finditer(text):
        if match[2].lower() in GIVEN_NAMES:
            yield Span(*match.span(1), Kind.NAME)


def without_overlaps(spans: Iterable[Span]) -> list[Span]:
    """Spans in order, with those that overlap joined into one."""
    joined: list[Span] = []
    for span in sorted(spans, key=lambda each: (each.start, -each.end)):
        if not joined or span.start >= joined[-1].end:
            joined.append(span)
        elif span.end > joined[-1].end:
            joined[-1] = joined[-1]._replace(end=span.end)
    return joined


def replace_spans(text: str, spans: Iterable[Span], replace: Callable[[str, Kind], str]) -> str:
    pieces, at = [], 0
    for start, end, kind in without_overlaps(spans):
        pieces += [text[at:start], replace(text[start:end], kind)]
        at = end
    return "".join(pieces) + text[at:]


@cache
def _clues() -> list[tuple[_Clue, _Finder]]:
    return [(re.compile(finder.clue).search, finder) for finder in _FINDERS]


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern)
