"""The lines above a CSV header and below its last row, which often name the account holder."""

import re
from collections.abc import Iterator

from fixturesmith._mask.policy.policy import Policy
from fixturesmith._mask.stand_ins.issuer import Issuer
from fixturesmith._mask.text.hints import hint_of_key
from fixturesmith._mask.text.patterns import find_spans
from fixturesmith._mask.text.quantities import is_empty, is_number
from fixturesmith._mask.text.spans import Kind, Span, replace_spans
from fixturesmith._mask.text.words import fold, is_everyday

_CELL = re.compile(r'[^,;\t|"=:：\r\n]+')
_NUMBER = re.compile(r"(?<![\w.,'])[A-Z]{0,4}\d(?:[\d./-]| (?=\d))*\d[A-Z]?(?![\w:])")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d{2,4}")
_ALNUM = re.compile(r"[^\W_]")
# What a time or an amount has of letters: `01T10`, `00Z`, `50元`.
_MARKED_NUMBER = re.compile(r"\d+[T元]\d*|\d+Z")
_WORD_WITH_LETTERS = re.compile(r"[^\W_]*[^\W\d_][^\W_]*")


def mask_title(text: str, policy: Policy, issuer: Issuer) -> str:
    """Stand-ins for the private values, and x for all other words but everyday ones and labels."""

    def crossed_out(rest: str) -> str:
        rest = replace_spans(rest, policy.known.find(rest), lambda value, _: _ALNUM.sub("x", value))
        rest = _WORD_WITH_LETTERS.sub(_crossed_out_if_rare, rest)
        return re.sub(r"\d", "9", rest) if policy.mask_all else rest

    return replace_spans(text, title_spans(text), issuer.stand_in, crossed_out)


def title_spans(text: str) -> list[Span]:
    """The values that are private by their form, or by the label before them."""
    numbers = (
        Span(*match.span(), Kind.ACCOUNT)
        for match in _NUMBER.finditer(text)
        if _is_account(match[0])
    )
    return [*find_spans(text), *numbers, *_labelled(text)]


def _is_account(text: str) -> bool:
    is_amount = not text.isdigit() and "." in text and is_number(text)
    return sum(map(str.isdigit, text)) >= 6 and not is_amount and not _DATE.match(text)


def _labelled(text: str) -> Iterator[Span]:
    """The cells that follow a label on their line: `Holder:;Ada Rijn`."""
    for line in re.finditer(r"[^\r\n]+", text):
        label = None
        for cell in _CELL.finditer(text, *line.span()):
            if not (value := cell[0].strip()):
                continue
            if label and not is_empty(value):
                start = cell.start() + cell[0].index(value)
                yield Span(start, start + len(value), label)
                label = None
            else:
                label = _kind_of_label(value)


def _kind_of_label(cell: str) -> Kind | None:
    if cell.lower() in ("name", "nom", "naam", "nombre"):
        return Kind.PERSON
    hint = hint_of_key(cell) if len(cell) <= 30 else None
    return hint if isinstance(hint, Kind) and hint is not Kind.TEXT else None


def _crossed_out_if_rare(match: re.Match[str]) -> str:
    word = match[0]
    has_colon = match.string.startswith((":", "："), match.end())
    is_label = has_colon and len(word) <= 16 and hint_of_key(word)
    stays = is_label or is_everyday(fold(word)) or _MARKED_NUMBER.fullmatch(word)
    return word if stays else "x" * len(word)
