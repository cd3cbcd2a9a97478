"""The user's key, with which a value has the same stand-in in every run."""

import os

_VARIABLE = "FIXTURESMITH_MASK_KEY"
_ROUNDS = 8


def has_key() -> bool:
    return bool(os.environ.get(_VARIABLE))


def keyed_number(text: str) -> int:
    """A large number that only the holder of the key can work out."""
    import hmac

    key, message = (each.encode("utf-8", "surrogatepass") for each in (os.environ[_VARIABLE], text))
    return int.from_bytes(hmac.digest(key, message, "sha256"))


def shuffled(number: int, size: int) -> int:
    """A number's place in a keyed shuffle of range(size)."""
    bits = (size.bit_length() + 1) // 2
    # A Feistel network shuffles a range of 2 * bits bits. Go round again until back inside ours.
    while True:
        left, right = divmod(number, 1 << bits)
        for turn in range(_ROUNDS):
            left, right = right, left ^ keyed_number(f"{size} {turn} {right}") % (1 << bits)
        number = left << bits | right
        if number < size:
            return number
