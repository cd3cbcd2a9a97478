"""Times as ledgers write them.

A layout is "iso", "epoch-s", "epoch-ms", "epoch-us", "epoch-ns" or a `strptime` pattern. Patterns
are parsed here because `strptime` is slow and its month names follow the machine's locale.
"""

import re
from datetime import UTC, datetime, timedelta, timezone
from functools import cache
from typing import Any

ISO = "iso"
EPOCH_UNITS = {"epoch-s": 1, "epoch-ms": 10**3, "epoch-us": 10**6, "epoch-ns": 10**9}

_DATES = (
    *(f"%d{mark}%m{mark}{year}" for mark in "/.-" for year in ("%Y", "%y")),
    *(f"%m{mark}%d{mark}{year}" for mark in "/-" for year in ("%Y", "%y")),
    *("%Y/%m/%d", "%Y.%m.%d", "%Y年%m月%d日", "%d %b %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y"),
    *("%d %B %Y", "%B %d, %Y"),
)
_CLOCKS = (
    *("", " %H:%M:%S", " %H:%M", " %I:%M:%S %p", " %I:%M %p"),
    *(", %H:%M:%S", ", %I:%M:%S %p", ", %H:%M", ", %I:%M %p"),
)
TEXT_LAYOUTS = (
    ISO,
    *(date + clock for clock in _CLOCKS for date in _DATES),
    "%d/%b/%Y:%H:%M:%S %z",
    "%a, %d %b %Y %H:%M:%S %z",
    "%a %b %d %H:%M:%S %z %Y",
    "%Y%m%dT%H%M%SZ",
    "%Y%m%d",
)

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_MONTHS = tuple(name[:3] for name in _MONTH_NAMES)
_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_ISO = re.compile(
    r"\d{4}-\d\d-\d\d"
    r"(?:(?P<mark>[T ]|, )\d\d:\d\d(?P<seconds>:\d\d(?P<fraction>[.,]\d{1,12})?)?"
    r"(?P<zone>Z| ?[+-]\d\d(?::?\d\d)?(?P<named> [A-Z]{3,5})?| UTC)?)?",
    re.ASCII,
)
_PARTS = {
    "Y": r"(?:19|2\d)\d\d",
    "y": r"\d\d",
    "b": "|".join(_MONTHS),
    "B": "|".join(_MONTH_NAMES),
    "a": "|".join(_WEEKDAYS),
    "p": "[AP]M",
    "z": r"[+-]\d{4}|GMT",
    **dict.fromkeys("mdHI", r"\d\d?"),
    **dict.fromkeys("MS", r"\d\d"),
}


@cache
def _pattern(layout: str) -> re.Pattern[str]:
    parts = _PARTS | dict.fromkeys("mdH", r"\d\d") if layout.startswith("%Y%m") else _PARTS
    source = re.sub(r"%(\w)", lambda m: f"(?P<{m[1]}>{parts[m[1]]})", re.escape(layout))
    return re.compile(source, re.ASCII | re.IGNORECASE)


def parse_time(value: Any, layout: str) -> datetime | None:
    """The moment that a value names, or None. It is naive if the value names no zone."""
    try:
        if layout in EPOCH_UNITS:
            return _from_epoch(value, EPOCH_UNITS[layout])
        if not isinstance(value, str):
            return None
        text = value.strip()
        if layout == ISO:
            if not (iso := _ISO.fullmatch(text)):
                return None
            offset = (iso["zone"] or "").removesuffix(iso["named"] or "").strip()
            local = text.removesuffix(iso["zone"] or "").replace(", ", " ")
            return datetime.fromisoformat(local + offset.replace("UTC", "Z"))
        match = _pattern(layout).fullmatch(text)
        return _from_parts(match.groupdict()) if match else None
    except (ValueError, OverflowError):
        return None


def _from_epoch(value: Any, unit: int) -> datetime | None:
    # Programs write 0 or -1 for a time that is not set.
    if type(value) not in (int, float, str) or float(value) <= 0:
        return None
    return EPOCH + timedelta(seconds=float(value) / unit)


def _from_parts(parts: dict[str, str]) -> datetime:
    short_year = int(parts.get("y", 0))
    year = int(parts.get("Y", 0)) or short_year + (2000 if short_year < 69 else 1900)
    name = parts.get("b") or parts.get("B")
    month = _MONTHS.index(name[:3].title()) + 1 if name else int(parts["m"])
    hour = int(parts.get("H", 0))
    if "I" in parts:
        hour = int(parts["I"]) % 12 + (12 if parts["p"].upper() == "PM" else 0)
    zone = None
    if "z" in parts:
        offset = parts["z"].upper().replace("GMT", "+0000")
        span = timedelta(hours=int(offset[1:3]), minutes=int(offset[3:]))
        zone = timezone(-span if offset[0] == "-" else span)
    minute, second = int(parts.get("M", 0)), int(parts.get("S", 0))
    return datetime(year, month, int(parts["d"]), hour, minute, second, tzinfo=zone)


def seconds_of(moment: datetime) -> float:
    """A number that sorts moments. A naive one is read as UTC, so every machine agrees."""
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def day_of(value: Any, layout: str) -> str | None:
    """The day as the ledger wrote it, in the value's own zone: 2026-03-02."""
    moment = parse_time(value, layout)
    return moment.date().isoformat() if moment else None


def has_clock(layout: str, example: Any) -> bool:
    """Whether values like `example` tell the time of day."""
    if layout == ISO:
        return len(str(example).strip()) > len("2026-03-02")
    return "%d" not in layout or "%M" in layout


def write_time(moment: datetime, layout: str, like: Any) -> Any:
    """`moment` in the type, precision and zone of `like`, a value that fits the layout."""
    if layout in EPOCH_UNITS:
        return _write_epoch(moment, EPOCH_UNITS[layout], like)
    model = parse_time(like, layout)
    if model and model.tzinfo and moment.tzinfo:
        moment = moment.astimezone(model.tzinfo)
    text = like.strip()
    write = _write_iso(moment, text) if layout == ISO else _write_pattern(moment, layout, text)
    return like.replace(text, write)


def _write_epoch(moment: datetime, unit: int, like: Any) -> Any:
    aware = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    scaled = (aware - EPOCH) // timedelta(microseconds=1) * unit
    fractional = isinstance(like, float) or "." in str(like)
    number = scaled / 10**6 if fractional else scaled // 10**6
    return str(number) if isinstance(like, str) else number


def _write_iso(moment: datetime, like: str) -> str:
    model = _ISO.fullmatch(like)
    text = moment.date().isoformat()
    if model and model["mark"]:
        text += f"{model['mark']}{moment:%H:%M}"
        if model["seconds"]:
            text += f":{moment:%S}"
        if fraction := model["fraction"]:
            text += f"{fraction[0]}{moment.microsecond:06}000000"[: len(fraction)]
        text += model["zone"] or ""
    return text


def _write_pattern(moment: datetime, layout: str, like: str) -> str:
    match = _pattern(layout).fullmatch(like)
    model = match.groupdict() if match else {}
    width = min((len(model[part]) for part in "md" if part in model), default=2)
    parts = {
        **{part: f"{moment:%{part}}" for part in "YyHIMS"},
        "m": f"{moment.month:0{width}}",
        "d": f"{moment.day:0{width}}",
        "b": _MONTHS[moment.month - 1],
        "B": _MONTH_NAMES[moment.month - 1],
        "a": _WEEKDAYS[moment.weekday()],
        "p": "PM" if moment.hour >= 12 else "AM",
        "z": model.get("z", "+0000"),
    }
    return re.sub(r"%(\w)", lambda m: parts[m[1]], layout)
