"""The lines above a CSV header and below its last row, which often name the account holder."""

import re
from collections.abc import Iterator

from fixturesmith._mask import looks
from fixturesmith._mask.hints import hint_of_key
from fixturesmith._mask.kinds import Kind, Span
from fixturesmith._mask.spans import find_spans

_CELL = re.compile(r'[^,;\t|"=:：\r\n]+')
_NUMBER = re.compile(r"(?<![\w.,'])[A-Z]{0,4}\d(?:[\d./-]| (?=\d))*\d[A-Z]?(?![\w:])")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d{2,4}")
_LETTERS = re.compile(r"[^\W_]*[^\W\d_][^\W_]*")


def title_spans(text: str) -> list[Span]:
    """The values that are private by their form, or by the label before them."""
    numbers = (
        Span(*match.span(), Kind.ACCOUNT)
        for match in _NUMBER.finditer(text)
        if _is_account(match[0])
    )
    return [*find_spans(text), *numbers, *_labelled(text)]


def _is_account(text: str) -> bool:
    is_amount = not text.isdigit() and "." in text and looks.is_number(text)
    return sum(map(str.isdigit, text)) >= 6 and not is_amount and not _DATE.match(text)


def _labelled(text: str) -> Iterator[Span]:
    label, line_end = None, 0
    for cell in _CELL.finditer(text):
        value = cell[0].strip()
        if not value:
            continue
        start = cell.start() + cell[0].index(value)
        if label and start < line_end and not looks.is_empty(value):
            yield Span(start, start + len(value), label)
            label = None
            continue
        hint = hint_of_key(value) if len(value) <= 30 else None
        label = Kind.PERSON if value.lower() in ("name", "nom", "naam", "nombre") else None
        if isinstance(hint, Kind) and hint is not Kind.TEXT:
            label = hint
        line_end = (text + "\n").replace("\r", "\n").index("\n", start)


def blot(text: str) -> str:
    """Text with x for each word that is not known to be harmless. No rule reads a title."""

    def blot_word(match: re.Match[str]) -> str:
        word = match[0]
        is_label = text[match.end() : match.end() + 1] in (":", "：") and hint_of_key(word)
        if looks.is_common(looks.fold(word)) or (is_label and len(word) <= 16):
            return word
        return word if re.fullmatch(r"\d+[T元]\d*|\d+Z", word) else "x" * len(word)

    return _LETTERS.sub(blot_word, text)
