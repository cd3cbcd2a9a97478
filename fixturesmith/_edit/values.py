"""Other values that a field could have had: the same type and format, and within its range."""

import math
import re
from decimal import Decimal
from random import Random
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.numbers import write_number
from fixturesmith._edit.templates import TemplateIndex
from fixturesmith._fields.field import Field

_EDGE_CHANCE = 0.3
_EMPTY_CHANCE = 0.2


def vary(index: TemplateIndex, field: Field, like: Any, random: Random) -> Any:
    """A value that can stand in for `like` in any row, or `like` itself if there is none."""
    if isinstance(like, list):
        return _resized(index, field, like, random)
    if field.values:
        others = [value for value, _ in field.values if _is_like(index, value, like)]
        return random.choice(others or [like])
    if isinstance(like, bool) or field.is_time:
        return like
    if field.magnitude(like) is not None:
        return _number(field, like, random)
    return _text(index, field, like, random) if isinstance(like, str) else like


def _is_like(index: TemplateIndex, value: Any, like: Any) -> bool:
    if type(value) is not type(like) or not isinstance(value, str):
        return type(value) is type(like)
    is_blank = index.shape.is_tabular and not value.strip()
    return not is_blank and not value.startswith(("{", "["))


def number_like(field: Field, number: float | Decimal, like: Any, places: int = 0) -> Any:
    """A number in the type and layout of `like`. As text, it has at least `places` decimals."""
    if isinstance(like, str):
        mark = field.layout if field.format == "number" and field.layout else "."
        if field.magnitude(like):
            places = max(places, places_of(step_of(field, like)))
        return write_number(number, mark, _model(field, number, like), places)
    return float(number) if isinstance(like, float) else round(number)


def _model(field: Field, number: float | Decimal, like: str) -> str:
    """The text whose form a number is written in: `like`, or an end of the field's range.

    Only a large number shows how digits are grouped, and only a negative one how the sign is.
    """
    own = field.magnitude(like) or 0
    end = field.minimum if number < 0 else field.maximum
    shows_too_little = (number < 0) != (own < 0) or abs(float(number)) >= 1000 > abs(float(own))
    is_like = isinstance(end, str) and ((field.magnitude(end) or 0) < 0) == (number < 0)
    return str(end) if shows_too_little and is_like else like


def places_of(number: int | Decimal) -> int:
    """How many decimals a number needs."""
    if isinstance(number, int):
        return 0
    return max(0, -int(number.normalize().as_tuple().exponent))


def step_of(field: Field, like: Any) -> Decimal:
    """The unit of the last digit that `like` is written with."""
    if isinstance(like, int):
        return Decimal(1)
    exponent = Decimal(str(field.magnitude(like))).as_tuple().exponent
    return Decimal(1).scaleb(min(exponent, 0) if isinstance(exponent, int) else 0)


def range_of(field: Field) -> tuple[Decimal, Decimal] | None:
    ends = [field.magnitude(field.minimum), field.magnitude(field.maximum)]
    low, high = (Decimal("nan" if end is None else str(end)) for end in ends)
    return (low, high) if low.is_finite() and high.is_finite() else None


def _number(field: Field, like: Any, random: Random) -> Any:
    ends = range_of(field)
    if ends is None:
        return like
    step = step_of(field, like)
    low, high = math.ceil(ends[0] / step), math.floor(ends[1] / step)
    if low > high:
        return like
    if random.random() < _EDGE_CHANCE:
        steps = random.choice([low, high, min(max(0, low), high)])
    else:
        steps = random.randint(low, high)
    value = steps if isinstance(like, int) else number_like(field, steps * step, like)
    return like if field.is_outside_range(value) else value


def _text(index: TemplateIndex, field: Field, like: str, random: Random) -> str:
    can_be_empty = field.empty and not {"array", "object"} & field.types.keys()
    if can_be_empty and not index.shape.is_tabular and random.random() < _EMPTY_CHANCE:
        return ""
    other = random.choice(index.seen(field.path) or [like])
    text: str = other if _is_like(index, other, like) else like
    if field.format in ("uuid", "hex"):
        return _redrawn(text, r"[0-9a-fA-F]{1,8}\Z", "0123456789abcdef", random)
    if field.format in ("id", "url", "email"):
        # The last digits but a leading one, unless they are part of a host, a port or an escape.
        last_digits = r"(?<=[0-9])[0-9]{1,4}(?=[^0-9]{0,40}\Z)"
        if field.format == "id":
            return _redrawn(text, last_digits, "0123456789", random)
        return _redrawn(text, r"(?<![%:.0-9])[0-9a-f]{3}(?=@)|(?<=\w{3})[0-9]\Z", "012345", random)
    if field.format is None and " " in text.strip() and " " in like.strip():
        start, end = like.split(" "), text.split(" ")
        spliced = [*start[: random.randint(1, len(start))], *end[random.randint(1, len(end)) :]]
        return " ".join(spliced) if any(word.strip() for word in spliced) else like
    # A low last digit keeps an address such as 10.0.0.255 valid.
    return _redrawn(text, r"[0-9]\Z", "12345", random) if field.format is None else text


def _redrawn(text: str, pattern: str, alphabet: str, random: Random) -> str:
    if re.search("[A-F]", text):
        alphabet = alphabet.upper()
    return re.sub(pattern, lambda m: "".join(random.choices(alphabet, k=len(m[0]))), text, count=1)


def _resized(index: TemplateIndex, field: Field, like: list[Any], random: Random) -> list[Any]:
    """An array of another seen length, with the same fields in it."""
    lengths = [len(value) for value in index.seen(field.path) if isinstance(value, list) and value]
    if not like or not lengths:
        return like
    length = random.randint(min(lengths), max(lengths))
    resized = (like * math.ceil(length / len(like)))[:length]

    def fields_in(items: list[Any]) -> set[tuple[str, bool]]:
        pairs = paths.walk(items, index.shape.maps, field.path)
        return {(path, value is None) for path, value in pairs}

    return resized if length >= len(like) or fields_in(resized) == fields_in(like) else like
