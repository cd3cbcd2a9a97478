"""Cutting a masked text into the pieces that are replaced, and those that stay."""

import re
import string
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field

from fixturesmith._mask.policy.mentions import Mentions
from fixturesmith._mask.policy.treatment import Reason
from fixturesmith._mask.text.patterns import HARMLESS_HOST
from fixturesmith._mask.text.quantities import CURRENCY, is_number, is_time
from fixturesmith._mask.text.spans import Kind, Span, blanked
from fixturesmith._mask.text.words import TOKEN, fold, is_everyday, is_token

_DAY = r"(?:19|20)\d\d[-/.][01]\d[-/.][0-3]\d|[0-3]?\d[-/.][0-3]?\d[-/.](?:19|20)\d\d"
_PIECES = (
    r"[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}",  # a UUID
    rf"(?:{_DAY})(?!\d)",
    # Seven digits or more. Replaced group by group, they might make a real phone number.
    r"(?!\d{7})\d(?:[ ().-]{0,2}\d){6,}(?![^\W_])",
    r"(?:%[89A-Fa-f][\dA-Fa-f])+",  # encoded letters
    r"(?P<punctuation>%(?:25)*(?:[02][\dA-Fa-f]|[357][A-Fa-f]|40))",
    TOKEN.pattern,
)
_PIECE = re.compile("|".join(_PIECES))
# What parsers look for, and says nothing about anyone.
_FORMS = (
    r"\b(?:https?|ftp|file|s3|gs|hdfs|wss?|ssh|git|postgres(?:ql)?|mysql|redis)(?=://)",
    r"(?<=\w\.)(?:jsonl?|csv|txt|log|md|pdf|png|jpe?g|html|xml|ya?ml|py|js|ts|gz|zip|parquet)\b",
    r"(?<![\w:])(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d)?(?![\w:])",  # a time of day
    # An amount or a small count in a phrase. A phone number's group is neither.
    r"(?<!\S)(?<!\d )[-+$€£]?(?:\d{1,3}(?:[.,]\d{3})?[.,]\d{1,4}|\d{1,3})(?!\S| \d)",
    rf"\b(?:{CURRENCY})\b",
    r"^[A-Z](?=:\\)",  # a drive
)
_FORM = re.compile("|".join(_FORMS), re.IGNORECASE)
_DAY_ALONE = re.compile(rf"(?<!\d)(?:{_DAY})(?!\d)")
_PREFIX = re.compile(r"[A-Za-z]{1,12}(?=[-_:#][\w-]*\d|\d+$)")
_MAX_SHARED_PREFIX = 4
_MIN_SHARING = 3
_TEMPLATE_SAMPLE = 100
# Each of these is one piece, whose stand-in has a form of its own.
_WHOLE_KINDS = (Kind.EMAIL, Kind.IP, Kind.HOST, Kind.SECRET, Kind.PHONE)


@dataclass
class Pieces:
    """The pieces of a text to replace, in order, and why the other words stay."""

    spans: list[Span] = field(default_factory=list)
    reasons: set[Reason] = field(default_factory=set)


def all_pieces(text: str, kind: Kind, private: Sequence[Span] = ()) -> Pieces:
    """A text of which no word stays. `private` are its plainly private parts."""
    if not private and (kind is Kind.SECRET or is_number(text) or is_time(text)):
        return Pieces([Span(0, len(text), kind)])
    spans, rest = _private_pieces(text, private)
    return Pieces(sorted([*spans, *_pieces(rest, kind)]))


def _private_pieces(text: str, private: Sequence[Span]) -> tuple[list[Span], str]:
    """The pieces of the plainly private parts, and the text without them."""
    spans: list[Span] = []
    for span in private:
        if span.kind in _WHOLE_KINDS:
            spans.append(span)
        else:
            spans += _pieces(text, span.kind, span.start, span.end)
        text = blanked(text, span.start, span.end)
    return spans, text


def _pieces(text: str, kind: Kind, start: int = 0, end: int | None = None) -> Iterator[Span]:
    for match in _PIECE.finditer(text, start, len(text) if end is None else end):
        if not match["punctuation"]:
            yield Span(*match.span(), kind)


def template_words(texts: Sequence[str]) -> set[str]:
    """The folded words that belong to the form of a field's texts, not to any one of them.

    They are the few letters with which several ids start, and the everyday words that nearly all
    texts have, such as `posts` in their URLs.
    """
    texts = list(dict.fromkeys(texts))[:_TEMPLATE_SAMPLE]
    prefixes = Counter(fold(match[0]) for match in map(_PREFIX.match, texts) if match)
    common = (prefix for prefix, n in prefixes.items() if n >= _MIN_SHARING)
    found = {each for each in common if len(each) <= _MAX_SHARED_PREFIX or is_everyday(each)}
    words: Counter[str] = Counter()
    for text in texts:
        words.update(set(TOKEN.findall(fold(text[:200]))))
    shared = (word for word, n in words.items() if n >= max(_MIN_SHARING, 0.9 * len(texts)))
    return found | set(filter(is_everyday, shared))


@dataclass(frozen=True)
class Cutter:
    """Cuts texts so that the words which the project's code needs stay."""

    mentions: Mentions
    template: Container[str]
    # A day inside a text stays if it is no earlier than this year. Others may be days of birth.
    since: int | None

    def cut(self, text: str, kind: Kind, private: Sequence[Span], *, is_phrase: bool) -> Pieces:
        """`is_phrase` leaves the everyday words too, as in a term that names someone."""
        spans, rest = _private_pieces(text, private)
        pieces = Pieces(spans)
        for start, end, reason in self._fixed_parts(rest):
            pieces.reasons.add(reason)
            rest = blanked(rest, start, end)
        folded = fold(rest)
        for span in _pieces(rest, kind):
            word = folded[span.start : span.end]
            if word in self.mentions.words:
                pieces.reasons.add(Reason.MENTIONED)
            elif (letters := word.rstrip(string.digits)) in self.template:
                pieces.reasons.add(Reason.FORM)
                pieces.spans += _pieces(rest, kind, span.start + len(letters), span.end)
            elif is_phrase and is_everyday(word):
                pieces.reasons.add(Reason.TERM)
            elif kind is not Kind.PERSON and (infix := self.mentions.infix(word)):
                pieces.reasons.add(Reason.MENTIONED)
                pieces.spans += _pieces(rest, kind, span.start, span.start + infix[0])
                pieces.spans += _pieces(rest, kind, span.start + infix[1], span.end)
            else:
                pieces.spans.append(span)
        pieces.spans.sort()
        return pieces

    def _fixed_parts(self, text: str) -> Iterator[tuple[int, int, Reason]]:
        if length := self.mentions.prefix_length(fold(text)):
            yield 0, length, Reason.MENTIONED
        elif is_token(text) and (prefix := _PREFIX.match(text)) and self._is_prefix(prefix[0]):
            yield 0, prefix.end(), Reason.FORM
        if text.isalnum():
            return
        for match in (*_FORM.finditer(text), *HARMLESS_HOST.finditer(text)):
            yield *match.span(), Reason.FORM
        if not self.since:
            return
        for day in _DAY_ALONE.finditer(text):
            year = max(map(int, re.findall(r"\d+", day[0])))
            if year >= self.since:
                yield *day.span(), Reason.FORM

    def _is_prefix(self, letters: str) -> bool:
        folded = fold(letters)
        is_known = folded in self.template or folded in self.mentions.words
        return is_known or len(letters) <= 2 or is_everyday(letters)
