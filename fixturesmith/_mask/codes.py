"""Stand-ins for short numbers, of which a ledger may well use every one: 00 to 99."""

from collections.abc import Callable, Iterator

# A shorter number turns up by chance, as an amount or a count.
TELLING_DIGITS = 7
_ROUNDS = 8


def is_short_code(text: str) -> bool:
    return len(text) < TELLING_DIGITS and text.isascii() and text.isdecimal()


def all_codes(width: int) -> Iterator[str]:
    """Every code of this width. Those that are no integers come last, and 0 is no code."""
    return (f"{n:0{width}}" for n in range(10**width - 1, 0 if width == 1 else -1, -1))


def permuted(code: str, keyed_number: Callable[[str], int]) -> str:
    """The code's place in a keyed shuffle of all that have its width, and a leading 0 if it has."""
    width = len(code)
    least = 10 ** (width - 1)
    low, size = (0, least) if code[0] == "0" else (least, 9 * least)
    bits = (size.bit_length() + 1) // 2
    number = int(code) - low
    # A Feistel network shuffles a range of 2 * bits bits. Go round again until back inside ours.
    while True:
        left, right = divmod(number, 1 << bits)
        for turn in range(_ROUNDS):
            left, right = right, left ^ keyed_number(f"{low} {size} {turn} {right}") % (1 << bits)
        number = left << bits | right
        if number < size:
            return f"{low + number:0{width}}"
