"""The formats that a column of strings could have, and its range and order under each."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache, partial
from string import ascii_letters, digits
from typing import Any, NamedTuple

from msgspec.json import Decoder

from fixturesmith._core.numbers import NUMBER_LAYOUTS, parse_number
from fixturesmith._core.times import ISO, TEXT_LAYOUTS, parse_time, seconds_of
from fixturesmith._fields.positions import Locate, gather
from fixturesmith._fields.span import ValueRange, extended, joined

# Real columns hold the odd "N/A". A format outlives this many.
MAX_MISFITS = 20


class ValueFormat(NamedTuple):
    format: str
    layout: str | None = None


class SettledRange(NamedTuple):
    """Numbers written as digits with perhaps a minus, which lie strictly between two ends."""

    low: float
    high: float
    # The decimal mark; None if they must be whole.
    mark: str | None


_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]++"
_HOST_LABEL = r"[A-Za-z0-9]++(?:-++[A-Za-z0-9]++)*+"
PATTERNS = {
    "uuid": r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}",
    "hex": r"0x[0-9a-fA-F]*+|[0-9a-fA-F]{8,}+",
    "url": r"[a-zA-Z][a-zA-Z0-9+.-]*+://\S*+",
    # As strict as the validators of JSON Schema are: `git@host.org:repo` is none.
    "email": rf"{_ATOM}(?:\.{_ATOM})*+@{_HOST_LABEL}(?:\.{_HOST_LABEL})++",
    "id": r"(?:[A-Za-z_:-]*+[0-9][A-Za-z0-9_:-]*+)",
}
_ONE = {name: re.compile(pattern) for name, pattern in PATTERNS.items()}
_ALL = {name: re.compile(f"(?:(?:{pattern})\n)*+") for name, pattern in PATTERNS.items()}
_LIKE_A_TIME = re.compile(
    r"\s*+(?:\d{1,4}[-/. 年]\w{1,3}[-/. 月]\d|\d\d? [A-Z]|\d{8}T|[A-Z, ]{4,12}\d)",
    re.IGNORECASE,
)
_MARK = re.compile("[-/.,: ]")
_PLAIN_NUMBER_BYTES = {".": b"0123456789-.\n", ",": b"0123456789-\n"}
_PADDED_NUMBERS = re.compile(r"(?:-?[0-9]++(?:\.[0-9]++)?\n)*+")
_parse_floats = Decoder(list[float]).decode
_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"0" * 9)
_ID_OUTLINE = bytes(
    ord("0" if c in digits else "a" if c in ascii_letters + "_:-" else c if c == "\n" else "?")
    for c in map(chr, range(256))
)
_LINE_OF_LETTERS = re.compile(b"\na*+\n")
# A float holds a number of this many characters exactly enough to sort it.
_FLOAT_SAFE = 15
_MAX_TIME_OR_NUMBER_LENGTH = 100
_HOUR_END, _SECONDS_END = len("2026-01-01T00"), len("2026-01-01T00:00:00")

# In order of preference: day before month, and the particular before the general.
READINGS = (
    *(ValueFormat("time", layout) for layout in TEXT_LAYOUTS if layout != "%Y%m%d"),
    *(ValueFormat("number", mark) for mark in NUMBER_LAYOUTS),
    *map(ValueFormat, PATTERNS),
)
_OF_WHOLE_NUMBERS = {each for each in READINGS if each.format in ("number", "id")}
_TIMES = [each for each in READINGS if each.format == "time"]
_OTHERS = [each for each in READINGS if each.format != "time"]


class Formats:
    """A reading is dropped once too many values miss it, which no later value can undo."""

    def __init__(self) -> None:
        self.total = 0
        self.fits: Counter[ValueFormat] = Counter()
        self.spans: dict[ValueFormat, ValueRange] = {}

    def add(
        self, texts: Sequence[str], distinct: Sequence[str], lines: str, locate: Locate
    ) -> None:
        """Count texts, none of them empty.

        `distinct` holds each at least once, and `lines` is those with a line end after each.
        """
        readings = set(self.fits)
        if self.total <= MAX_MISFITS:
            readings.update(*map(_readings_of, set(texts[: MAX_MISFITS + 1])))
        self.total += len(texts)
        # Patterns run over all the lines at once, unless a value holds a line end itself.
        whole = lines if readings and lines.count("\n") == len(distinct) else None
        for reading in readings:
            if reading.layout:
                self._add_span(reading, texts, distinct, whole, locate)
            elif whole and _all_fit(reading.format, whole):
                self.fits[reading] += len(texts)
            else:
                self.fits[reading] += sum(map(bool, map(_ONE[reading.format].fullmatch, texts)))
        self._drop_misfits()

    @property
    def is_open(self) -> bool:
        """Whether some format is still possible."""
        return bool(self.fits) or self.total <= MAX_MISFITS

    def settled_range(self) -> SettledRange | None:
        """The plain numbers, if any, that fit every open reading and would only be counted."""
        spans = self.spans.values()
        if self.total <= MAX_MISFITS or not spans or not self.fits.keys() <= _OF_WHOLE_NUMBERS:
            return None
        if not all(span.is_shuffled for span in spans):
            return None
        low, high = max(span.low[0] for span in spans), min(span.high[0] for span in spans)
        mark = next(iter(self.fits)).layout if len(self.fits) == 1 else None
        return SettledRange(float(low), float(high), mark)

    def count_settled(self, count: int) -> None:
        """Count texts that were within a `settled_range`."""
        self.total += count
        for reading in self.fits:
            self.fits[reading] += count
        for span in self.spans.values():
            span.count += count

    def _add_span(
        self,
        reading: ValueFormat,
        texts: Sequence[str],
        distinct: Sequence[str],
        lines: str | None,
        locate: Locate,
    ) -> None:
        span = self.spans.get(reading)
        if span and span.is_rising and reading.layout == ISO and distinct is texts and lines:
            # Only the ends of a run of times in order can tell anything new.
            key = partial(_key, reading)
            if _is_sorted_run(texts, lines) and span.last <= key(texts[0]):
                latest = key(texts[-1])
                first = bisect_left(texts, latest, key=key)
                span.add([latest], [texts[first]], locate)
                self.fits[reading] = span.count = span.count + len(texts) - 1
                return
        keys = _keys(reading, texts, distinct, lines)
        if None not in keys:
            span = extended(span, keys, texts, locate)
        elif fitting := [index for index, key in enumerate(keys) if key is not None]:
            kept = gather(keys, fitting), gather(texts, fitting)
            span = extended(span, *kept, lambda index: locate(fitting[index]))
        if span:
            self.spans[reading], self.fits[reading] = span, span.count

    def _drop_misfits(self) -> None:
        for reading, fits in list(self.fits.items()):
            if self.total - fits > MAX_MISFITS:
                del self.fits[reading]
                self.spans.pop(reading, None)

    def absorb(self, later: "Formats", rows: int) -> None:
        self.total += later.total
        self.fits.update(later.fits)
        for reading, span in later.spans.items():
            self.spans[reading] = joined(self.spans.get(reading), span, rows) or span
        self._drop_misfits()

    def best(self) -> list[ValueFormat]:
        """The readings that fit most values, and at least nine in ten; the likeliest first."""
        most = max(self.fits.values(), default=0)
        if not most or most < 0.9 * self.total:
            return []
        tied = [reading for reading in READINGS if self.fits[reading] == most]
        if times := [reading for reading in tied if reading.format == "time"]:
            # 01/02, 01/03, 02/01 is in order when read month first.
            return sorted(times, key=lambda reading: self.spans[reading].disorder)
        return tied


def _all_fit(name: str, lines: str) -> bool:
    if name == "id" and lines.isascii():
        # The commonest format, and quicker so: each line has digits and nothing foreign.
        outline = b"\n" + lines.encode().translate(_ID_OUTLINE)
        return b"?" not in outline and not _LINE_OF_LETTERS.search(outline)
    return bool(_ALL[name].fullmatch(lines))


def _readings_of(text: str) -> list[ValueFormat]:
    readings = [each for each in _OTHERS if _key(each, text) is not None]
    if not _LIKE_A_TIME.match(text):
        return readings
    if _key(_TIMES[0], text) is not None:
        return [*readings, _TIMES[0]]
    # Compiling the patterns of all the layouts would take longer than reading a small ledger.
    marks = _first_marks(text.strip())
    likely = (each for each in _TIMES if _first_marks(each.layout or "") == marks)
    return readings + [each for each in likely if _key(each, text) is not None]


def _first_marks(text: str) -> list[str]:
    return _MARK.findall(text)[:3]


def _key(reading: ValueFormat, text: str) -> Any:
    """What sorts a value under a reading, or None if the value does not fit it."""
    if reading.layout is None:
        return _ONE[reading.format].fullmatch(text)
    return _sort_key(reading, text) if len(text) <= _MAX_TIME_OR_NUMBER_LENGTH else None


@lru_cache(maxsize=1 << 13)
def _sort_key(reading: ValueFormat, text: str) -> Any:
    layout = reading.layout or ""
    if reading.format == "time":
        moment = parse_time(text, layout)
        return seconds_of(moment) if moment else None
    number = parse_number(text, layout)
    return float(number) if number is not None and len(text) <= _FLOAT_SAFE else number


def _keys(
    reading: ValueFormat, texts: Sequence[str], distinct: Sequence[str], lines: str | None
) -> Sequence[Any]:
    quick = _quick_keys(reading, distinct, lines) if lines else None
    keys = quick or [_key(reading, text) for text in distinct]
    if distinct is texts:
        return keys
    return list(map(dict(zip(distinct, keys, strict=True)).__getitem__, texts))


def _quick_keys(reading: ValueFormat, texts: Sequence[str], lines: str) -> list[float] | None:
    """The keys of a column of plain numbers or of uniform ISO times, without a loop in Python."""
    if reading.format == "number":
        return _plain_numbers(texts, lines, reading.layout or "")
    moments = _moments(texts, lines) if reading.layout == ISO else None
    return list(map(datetime.timestamp, moments)) if moments else None


def _plain_numbers(texts: Sequence[str], lines: str, mark: str) -> list[float] | None:
    if not lines.isascii() or max(map(len, texts)) > _FLOAT_SAFE:
        return None
    encoded = lines.encode()
    if encoded.translate(None, _PLAIN_NUMBER_BYTES[mark]):
        return None
    try:
        return _parse_floats(b"[%b]" % encoded[:-1].replace(b"\n", b","))
    except ValueError:
        # JSON has no leading zeros.
        return list(map(float, texts)) if _PADDED_NUMBERS.fullmatch(lines) else None


def _is_sorted_run(texts: Sequence[str], lines: str) -> bool:
    """Whether these are all ISO times, in order."""
    if _sort_as_text(texts, lines):
        return sorted(texts) == texts
    moments = _moments(texts, lines)
    return moments is not None and sorted(moments) == moments


def _sort_as_text(texts: Sequence[str], lines: str) -> bool:
    """Whether, if in order as text, these are ISO times within one hour and zone."""
    first, last = texts[0], texts[-1]
    has_seconds = len(first) >= _SECONDS_END and first[_SECONDS_END - 3] == ":"
    if not has_seconds or first[:_HOUR_END] != last[:_HOUR_END] or not _are_alike(texts, lines):
        return False
    zone, width = first[_SECONDS_END:].lstrip(".,0123456789"), len(first) + 1
    # Within an hour, only the tens of the minutes and the seconds can be out of range.
    tens = lines[_HOUR_END + 1 :: width] + lines[_SECONDS_END - 2 :: width]
    return lines.count(f"{zone}\n") == len(texts) and set(tens) <= set("012345")


def _are_alike(texts: Sequence[str], lines: str) -> bool:
    """Whether the first is an ISO time, and the others differ from it only in their digits."""
    if not lines.isascii() or texts[0] != texts[0].strip() or not parse_time(texts[0], ISO):
        return False
    outline = lines.encode().translate(_DIGITS_TO_ZERO)
    return outline == outline[: len(texts[0]) + 1] * len(texts)


def _moments(texts: Sequence[str], lines: str) -> list[datetime] | None:
    if not _are_alike(texts, lines):
        return None
    in_utc = "Z" if len(texts[0]) > len("2026-01-01") else "T00:00Z"
    try:
        has_zone = datetime.fromisoformat(texts[0]).tzinfo
        zoned = texts if has_zone else lines.replace("\n", f"{in_utc}\n").splitlines()
        return list(map(datetime.fromisoformat, zoned))
    except ValueError:
        return None
