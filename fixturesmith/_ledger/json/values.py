"""Parses JSON exactly, and finds what a parser would pass over in silence."""

import json
import math
import re
from collections.abc import Callable, Iterable
from typing import Any, TypedDict

from msgspec.json import Decoder, Encoder

from fixturesmith._core.rows import Row, nests_deeper

# Later steps walk rows recursively, and Python's stack holds about a thousand calls.
MAX_DEPTH = 250
REPEATED_KEY = "a key is repeated in one object; its last value counts, as in json.loads."
OVERFLOW = "a number is too large for a float; it is read as infinity, as in json.loads."

# Refuses NaN, lone surrogates and floats that overflow, which `parse_slowly` takes.
parse_quickly = Decoder(dict).decode
_encode = Encoder().encode
_BRACES_AS_BRACKETS = bytes.maketrans(b"{", b"[")
_ALL_BUT_MARKS = bytes(set(range(256)) - set(b'"{[\n\r'))
_BACKSLASH = ord("\\")
_ESCAPED_COLON = re.compile(rb"\\u003[aA]")
_CUT_TOKEN = re.compile(
    r"-?(?:I(?:n(?:f(?:i(?:n(?:it?)?)?)?)?)?)?|t(?:ru?)?|f(?:a(?:ls?)?)?|n(?:ul?)?|Na?"
    r"|\.|[eE][-+]?|\\?u[0-9a-fA-F]{0,4}\\?"
)


class TextCounts:
    """What is quick to count in the texts of some rows, and shows whether parsing lost anything."""

    def __init__(self, texts: list[bytes]) -> None:
        """Each text is one line."""
        self._texts = texts
        self._joined = b"".join(texts)
        marks = self._joined.translate(_BRACES_AS_BRACKETS, _ALL_BUT_MARKS)
        self._openings = marks.translate(None, b'"')
        self._quotes = len(marks) - len(self._openings)

    def is_shallow(self, rows: list[Row], max_depth: int) -> bool:
        # A line can't nest deeper than it has opening brackets.
        few = max_depth >= len(self._openings) or b"[" * (max_depth + 1) not in self._openings
        return few or not nests_deeper(rows, max_depth)

    def has_every_key(self, rows: list[Row], strings: int | None = None) -> bool:
        """Whether rows from `parse_quickly` surely repeat no key. It is much quicker to tell given
        `strings`, the number of keys and string values in the rows."""
        if strings is None:
            # Every key brings a colon, so the rows have fewer than their text if a key was lost.
            colons = self._joined.count(b":") + len(_ESCAPED_COLON.findall(self._escaped()))
            return _encode(rows).count(b":") == colons
        # A key that was lost took at least two quotes with it.
        spare = self._quotes - 2 * strings
        return not spare or spare == self._escaped().replace(b"\\\\", b"").count(b'\\"')

    def _escaped(self) -> bytes:
        return b"".join([text for text in self._texts if _BACKSLASH in text])


def parse_exactly(text: bytes) -> Any:
    try:
        return parse_quickly(text)
    except ValueError:
        return json.loads(text)


def parser_of_keys(keys: Iterable[str]) -> Callable[[bytes], Row]:
    """As `parse_quickly`, but it passes over a row's other keys, which is several times quicker."""
    fields = dict.fromkeys(keys, Any)
    if not all(map(str.isascii, fields)):
        return parse_quickly  # msgspec would miss such a key where it is escaped
    return Decoder(TypedDict("Keys", fields, total=False)).decode  # type: ignore[operator]


def parse_slowly(text: str) -> tuple[Any, list[str]]:
    """What `json.loads` returns, and a remark on each thing that it lost."""
    remarks = set()

    def make_object(pairs: list[tuple[str, Any]]) -> Row:
        made = dict(pairs)
        if len(made) < len(pairs):
            remarks.add(REPEATED_KEY)
        return made

    def make_float(digits: str) -> float:
        number = float(digits)
        if math.isinf(number):
            remarks.add(OVERFLOW)
        return number

    return json.loads(text, object_pairs_hook=make_object, parse_float=make_float), sorted(remarks)


def is_cut_short(error: json.JSONDecodeError) -> bool:
    """Whether the text is sound as far as it goes."""
    if error.msg.startswith("Unterminated string"):
        return True
    return error.msg != "Extra data" and bool(_CUT_TOKEN.fullmatch(error.doc, error.pos))


def describe(error: ValueError) -> str:
    """The cause, in words that quote nothing."""
    if not isinstance(error, json.JSONDecodeError):
        return "an integer has more digits than Python reads"
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    return f"not valid JSON ({cause[0].lower()}{cause[1:]} at column {error.colno})"
