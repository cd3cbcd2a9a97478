"""Steps through JSON text. Running off its end raises IndexError."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from msgspec.json import Decoder

from fixturesmith._core.rows import is_too_deep_inside, parse_inside

if TYPE_CHECKING:
    from mypy_extensions import i64

parse: Final[Any] = Decoder().decode
# A float holds this many digits exactly, and so dividing them by a power of ten rounds rightly.
_EXACT_DIGITS: Final = 15


class Unfamiliar(ValueError):
    """The text has something that the scanner leaves to the parser and the walk."""


def may_hold_json(string: str) -> bool:
    return is_opening(ord(string[0]))


def json_inside(string: str) -> object:
    try:
        value = parse(string)
    except (ValueError, RecursionError):
        return parse_inside(string)  # NaN, say, which only the standard library reads
    return None if is_too_deep_inside(value, string) else value


def is_at(text: bytes, at: i64, wanted: bytes) -> bool:
    size: i64 = len(wanted)
    if at + size > len(text):
        return False
    index: i64 = 0
    while index < size:
        if text[at + index] != wanted[index]:
            return False
        index += 1
    return True


def expect(text: bytes, at: i64, wanted: bytes) -> i64:
    if not is_at(text, at, wanted):
        raise Unfamiliar
    return at + len(wanted)


def skip_spaces(text: bytes, at: i64) -> i64:
    while is_space(text[at]):
        at += 1
    return at


def end_of_plain(text: bytes, at: i64, mark: i64) -> i64:
    """Where the next quote or `mark` is, or anything else but printable ASCII."""
    while True:
        byte: i64 = text[at]
        if byte == ord('"') or byte == mark or not ord(" ") <= byte <= ord("~"):
            return at
        at += 1


def end_of_string(text: bytes, at: i64) -> i64:
    while text[at] != ord('"'):
        at += 2 if text[at] == ord("\\") else 1
    return at


def read_digits(text: bytes, start: i64, mark: i64) -> tuple[i64, i64, i64]:
    """A number's first digits as an integer, its scale, and where those digits end.

    The scale is 10 to the power of the digits after the decimal `mark`, or 0 if there is no mark.
    """
    at = start
    digits: i64 = 0
    scale: i64 = 0
    while at - start < _EXACT_DIGITS:
        byte: i64 = text[at]
        if is_digit(byte):
            digits, scale = 10 * digits + byte - ord("0"), 10 * scale
        elif byte == mark and scale == 0 and at > start:
            scale = 1
        else:
            break
        at += 1
    return digits, scale, at


def read_key(text: bytes, at: i64) -> tuple[str, i64]:
    """The key that starts here, and the place after its colon."""
    stop = end_of_string(text, expect(text, at, b'"')) + 1
    key: str = parse(text[at:stop])
    return key, expect(text, skip_spaces(text, stop), b":")


def is_space(byte: i64) -> bool:
    return byte <= ord(" ") and (
        byte == ord(" ") or byte == ord("\n") or byte == ord("\r") or byte == ord("\t")
    )


def is_opening(byte: i64) -> bool:
    return byte == ord("{") or byte == ord("[")


def is_digit(byte: i64) -> bool:
    return ord("0") <= byte <= ord("9")


def is_in_number(byte: i64) -> bool:
    is_sign = byte == ord("-") or byte == ord("+")
    return is_digit(byte) or is_sign or byte == ord(".") or byte == ord("e") or byte == ord("E")
