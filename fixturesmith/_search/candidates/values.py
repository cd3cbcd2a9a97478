"""Values worth trying in a field: the rules' constants, their neighbours, and the usual edges."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from fixturesmith._core.rows import same
from fixturesmith._edit.values import number_like, range_of, step_of
from fixturesmith._fields.field import Field
from fixturesmith._generate.unseen import unseen_values
from fixturesmith._search.candidates.focus import Focus
from fixturesmith._search.candidates.times import times_to_try

_MAX_SEEN = 8
_MAX_TEXT_LENGTH = 10_000
_MAX_ARRAY_LENGTH = 200


def values_to_try(focus: Focus, field: Field, like: Any) -> list[Any]:
    """Values other than `like`, the most promising first."""
    named = [v for v, _ in field.values if v in focus.hints.strings or v in focus.numbers]
    seen = [value for value, _ in field.values] or focus.template_index.seen(field.path)[:3]
    values = [
        *named,
        *_of_type(focus, field, like),
        *seen[:_MAX_SEEN],
        *unseen_values(field, like),
        *_of_other_types(focus, like),
    ]
    once = {repr(value): value for value in values if not same(value, like)}
    return list(once.values())


def _of_type(focus: Focus, field: Field, like: Any) -> Iterator[Any]:
    if isinstance(like, list):
        yield from _arrays(focus, field, like)
    elif isinstance(like, dict):
        if field.path in focus.template_index.shape.maps:
            yield from _maps(focus, like)
    elif field.moment(like):
        yield from times_to_try(focus, field, like)
    elif (size := field.magnitude(like)) is not None:
        if size not in (math.inf, -math.inf):
            yield from (number_like(field, n, like) for n in _numbers(focus, field, like))
        if isinstance(like, str):
            # The ends as the ledger wrote them may have a separator or a sign that `like` lacks.
            yield from (end for end in (field.minimum, field.maximum) if isinstance(end, str))
            yield from focus.strings
    elif isinstance(like, str):
        yield from _texts(focus, like)
    elif like is None:
        yield from (*focus.strings[:3], *focus.numbers[:3], 0, "", False)


def _of_other_types(focus: Focus, like: Any) -> Iterator[Any]:
    """A number as text, only where a rule itself writes it so."""
    if type(like) is int:
        yield from (text for text in focus.strings if re.fullmatch("-?[0-9]+", text))


def _numbers(focus: Focus, field: Field, like: Any) -> Iterator[Decimal]:
    own, step = Decimal(str(field.magnitude(like))), step_of(field, like)
    named = [Decimal(str(number)) for number in focus.numbers if abs(number) < 1e30]
    if isinstance(like, float):
        step = min(step, Decimal("0.01"))
    for number in named:
        yield from (number, number + step, number - step)
    yield from range_of(field) or ()
    yield from (Decimal(0), Decimal(1), own + step, own - step, -own)
    for number in named:
        # A sign, the rest of a sum, and what divides evenly or rounds either way.
        yield from (-number, number - own, number / 2, number * 2, number * 3 / 2, number * 5 / 2)
        if number:
            yield Decimal(math.floor(own / number)) * number
    if step < 1:
        whole = Decimal(math.floor(own))
        yield from (whole + Decimal(part) for part in ("0", "0.5", "1.5", "0.99", "0.29", "0.125"))
        yield from (number + Decimal("0.5") for number in named)


def _texts(focus: Focus, like: str) -> Iterator[str]:
    yield from focus.parts
    yield from (like.upper(), like.lower(), f" {like}", f"{like} ", "", "other")
    for length in (int(number) for number in focus.numbers if 1 < number < _MAX_TEXT_LENGTH):
        padded = like.ljust(length + 1, like.strip()[-1:] or "x")
        yield from (padded[:length], padded[: length + 1], padded[: length - 1])
    for text in filter(None, focus.strings):
        yield from (text + like, like + text, f"{like}{text}{like}", text.upper(), text.title())
        yield from (text.lower(), f" {text}", f"{text} ", like.replace(text, ""))
        yield from (like.replace(text, text * 2), like.replace(text, text.swapcase()))
        yield text.join([like] * 3)
    yield from (" ", f"{like}é", f"{like}ß", f"{like}\n{like}", f"{like}  {like}", like[:-1])
    yield from focus.strings


def _arrays(focus: Focus, field: Field, like: list[Any]) -> Iterator[list[Any]]:
    seen = focus.template_index.seen(field.path)
    others = [value for value in seen if isinstance(value, list) and value]
    items = like or next(iter(others), [])
    yield from (items[:1], items + items[-1:], items[::-1], items[-1:], [])
    yield from (items + other[:1] for other in others[:3])
    for length in (int(number) for number in focus.numbers if 1 < number < _MAX_ARRAY_LENGTH):
        yield from ((items * (length + 1))[:size] for size in (length, length + 1))
    if not items:
        yield from ([text] for text in (*focus.strings[:3], "other"))
        yield from (["other", "other"], ["other", "another"])


def _maps(focus: Focus, like: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for key, value in list(like.items())[:1]:
        yield {key: value}
        for other in (*focus.strings, key.swapcase(), f"{key}2"):
            yield like | {other: value}
    for key in focus.strings:
        if key in like:
            yield {other: value for other, value in like.items() if other != key}
    yield dict(reversed(like.items()))
