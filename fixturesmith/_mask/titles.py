"""The lines above a CSV header and below its last row, which often name the account holder."""

import re
from collections.abc import Iterator

from fixturesmith._mask.policy.pieces import all_pieces
from fixturesmith._mask.policy.policy import Policy
from fixturesmith._mask.stand_ins.issuer import Issuer
from fixturesmith._mask.text.field_names import hint_of_key
from fixturesmith._mask.text.patterns import private_spans
from fixturesmith._mask.text.quantities import (
    CURRENCY,
    is_empty,
    is_quantity,
    is_time,
    whole_digits,
)
from fixturesmith._mask.text.spans import Kind, Span, values_in
from fixturesmith._mask.text.words import fold, is_everyday

# A cell, or a label in one. A comma in a number and a colon in a time separate nothing.
_CELL = re.compile(r'(?:[^,;\t|"=:：\r\n]|(?<=\d)[,:](?=\d))+')
_TIME = re.compile(r"\d{4}-\d\d-\d\d(?:[T ][\d:.]+Z?)?|\d\d?[./-]\d\d?[./-]\d{2,4}|\d\d?:[\d:]+")
_AMOUNT = re.compile(r"(?<![\w.-])(?:\d[\d.,']*[.,]\d\d|\d{1,3}|(?:19|20)\d\d)元?(?![\w-]| \d{3})")
_LONG_NUMBER = re.compile(r"\d(?:[ -]?\d){6,}")
_MAX_LABEL_LENGTH = 30


def mask_title(text: str, policy: Policy, issuer: Issuer) -> str:
    """A title with its labels, times, amounts and everyday words, and stand-ins for the rest."""
    for cell, kind in reversed(list(_cells(text))):
        value = text[cell]
        if spans := _spans(value, kind, policy):
            text = text[: cell.start] + issuer.stand_in(value, spans) + text[cell.stop :]
    return text


def private_title_values(text: str) -> Iterator[tuple[str, Kind]]:
    """The values that are private by their form, or by the label before them."""
    for cell, kind in _cells(text):
        value = text[cell]
        yield from values_in(value, private_spans(value))
        if kind is not Kind.TEXT:
            yield value, kind
        for number in _LONG_NUMBER.findall(_AMOUNT.sub(" ", _TIME.sub(" ", value))):
            yield number, Kind.ACCOUNT


def _cells(text: str) -> Iterator[tuple[slice, Kind]]:
    """The cells of a title, stripped, each with the kind that the label before it gives it."""
    for line in re.finditer(r"[^\r\n]+", text):
        label = None
        for cell in _CELL.finditer(text, *line.span()):
            if is_empty(value := cell[0].strip()):
                continue
            start = cell.start() + cell[0].index(value)
            yield slice(start, start + len(value)), label or Kind.TEXT
            label = None if label else _kind_of_label(value)


def _kind_of_label(cell: str) -> Kind | None:
    if cell.lower() in ("name", "nom", "naam", "nombre"):
        return Kind.PERSON
    hint = hint_of_key(cell) if len(cell) <= _MAX_LABEL_LENGTH else None
    return hint if isinstance(hint, Kind) and hint is not Kind.TEXT else None


def _spans(cell: str, kind: Kind, policy: Policy) -> list[Span]:
    private = private_spans(cell)
    if kind is not Kind.TEXT and cell not in policy.mentions:
        return all_pieces(cell, kind, private).spans
    is_label = cell.isalpha() and (hint_of_key(cell) or re.fullmatch(CURRENCY, cell))
    is_amount = is_time(cell) or (is_quantity(cell) and len(whole_digits(cell)) < 5)
    if not private and (is_label or (is_amount and not policy.mask_all)):
        return []
    rest = cell
    if not private and not policy.mask_all:
        for pattern in (_TIME, _AMOUNT):
            rest = pattern.sub(lambda match: "\0" * len(match[0]), rest)
    spans = []
    for span in all_pieces(rest, Kind.TEXT, private).spans:
        word = fold(cell[span.start : span.end])
        is_public = is_everyday(word) or word in policy.mentions.words
        if span.kind is not Kind.TEXT or not is_public or policy.values.private_kind(cell):
            spans.append(span)
    return spans
