"""Telling the numbers and days that identify someone from amounts and times, which stay."""

import re
from collections.abc import Sequence
from statistics import median

from fixturesmith._core import paths
from fixturesmith._core.times import parse_time
from fixturesmith._fields.field import Field
from fixturesmith._mask.policy.columns import ColumnTexts
from fixturesmith._mask.text.field_words import Hint, Holds
from fixturesmith._mask.text.patterns import is_card
from fixturesmith._mask.text.quantities import is_time, number_text, whole_digits
from fixturesmith._mask.text.spans import Kind
from fixturesmith._shape.model import Shape

_SAMPLE_SIZE = 60
# Below these sizes a number in such a field is a count or a row number.
_MIN_DIGITS = {
    Kind.SECRET: 3,
    Kind.ACCOUNT: 4,
    Kind.PERSON: 5,
    Kind.NAME: 5,
    Kind.PHONE: 6,
    Kind.IP: 8,
}
# Ten, 13, 16 or 19 digits that start with 1 are far more often a Unix time, and so is 2026030209.
# A round number is an amount.
_NO_ID = re.compile(r"1\d{9}(?:\d{3})*|20[0-4]\d[01]\d[0-3]\d{1,7}|\d*000")
# Fewer numbers may have one width by chance.
_MANY = 12
_DEGREES = re.compile(r"-?(?:[2-9]|[1-9]\d|1[0-7]\d)\.\d{4,8}")
_LOCATIONS = ("location", "loc", "geo", "coords", "latlng", "latlon")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d")
_TIME_OF_DAY = re.compile(r"(?<![\d:+-])(?!00:00)\d\d?:\d\d")


def number_kind(
    hint: Hint | None, column: ColumnTexts, as_text: Sequence[str], shape: Shape
) -> Kind | None:
    """What a field's numbers are, if they are private. `as_text` are some of those in strings."""
    path = column.place.path
    numbers = [number for number in column.numbers[:_SAMPLE_SIZE] if number and abs(number) < 1e40]
    if hint in (Kind.ADDRESS, Kind.BIRTH):
        return Kind(hint)
    if hint is None and _are_coordinates(path, numbers, shape):
        return Kind.ADDRESS
    digits = [whole_digits(text) for text in (*as_text, *map(number_text, numbers))]
    if hint is Holds.QUANTITIES or 2 * digits.count("") >= len(digits):
        return None
    if hint in _MIN_DIGITS:
        kind = Kind(hint)
        is_count = kind is Kind.PERSON and path.endswith("s")  # `users: 12000`
        return kind if not is_count and max(map(len, digits)) >= _MIN_DIGITS[kind] else None
    if all(map(is_card, digits)):
        return Kind.ACCOUNT
    shortest = _shortest_id(column, digits, shape)
    return Kind.ACCOUNT if hint is not Holds.IDS and _are_ids(digits, shortest) else None


def _shortest_id(column: ColumnTexts, digits: Sequence[str], shape: Shape) -> int:
    """From how many digits on a number in a field that says nothing is taken for an id."""
    if column.numbers:
        # Amounts that long seldom recur.
        recur = 3 * len(set(column.numbers)) <= 2 * len(column.numbers)
        return 8 if recur else 9
    # JSON has numbers, so digits in a string are likelier a code.
    return 5 if len(digits) >= _MANY and not shape.is_cell(column.place.path) else 8


def _are_ids(digits: Sequence[str], shortest: int) -> bool:
    """Long numbers of much one width. A counter is as long, but in order."""
    widths = set(map(len, digits))
    if min(widths) < shortest or len(widths) > (2 if min(widths) >= 9 else 1):
        return False
    is_counter = len(digits) > 5 and list(digits) == sorted(digits) and max(widths) < 10
    return not is_counter and 2 * sum(bool(_NO_ID.fullmatch(each)) for each in digits) < len(digits)


def _are_coordinates(path: str, numbers: Sequence[float], shape: Shape) -> bool:
    """`location: [52.52, 13.40]`, or one of two fields of precise values in small ranges."""
    if paths.name(path).lower() in _LOCATIONS:
        return any(n % 1 for n in numbers) and all(abs(n) <= 180 for n in numbers)
    own = _range_of_degrees(shape.fields.get(path))
    if own is None:
        return False
    siblings = (f for f in shape.fields.values() if paths.parent(f.path) == paths.parent(path))
    ranges = sorted(filter(None, map(_range_of_degrees, siblings)))
    # A bid and an ask are as precise, but their ranges meet.
    return len(ranges) > 1 and any(low > own[1] + 1 or high < own[0] - 1 for low, high in ranges)


def _range_of_degrees(field: Field | None) -> tuple[float, float] | None:
    ends = (str(field.minimum), str(field.maximum)) if field else ()
    if not ends or not all(map(_DEGREES.fullmatch, ends)):
        return None
    low, high = map(float, ends)
    return (low, high) if 0 < high - low < 10 else None


def are_birth_dates(path: str, quantities: Sequence[str], shape: Shape) -> bool:
    """Days without a time that lie years before the ledger's own, or are strewn over decades."""
    days = [text for text in quantities if is_time(text) and not _TIME_OF_DAY.search(text)]
    years = [int(found[0]) for found in map(_YEAR.search, days) if found]
    if len(years) < 3 or years in (sorted(years), sorted(years, reverse=True)):
        return False
    if path == shape.clock or (start := first_year(shape)) is None:
        return max(years) - min(years) >= 30
    return median(years) <= start - 5


def first_year(shape: Shape) -> int | None:
    """The year in which the ledger starts, if it has a clock."""
    clock = shape.fields.get(shape.clock or "")
    start = parse_time(clock.minimum, clock.layout) if clock and clock.layout else None
    return start.year if start else None
