"""The one exception that fixturesmith raises on purpose."""

from collections.abc import Iterable


class Error(Exception):
    """fixturesmith can't judge. `code` is a stable name for the cause."""

    __module__ = "fixturesmith"

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


def near_match(name: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The known name that `name` most likely misspells."""
    from difflib import get_close_matches

    def plain(text: str) -> str:
        return text.casefold().replace("_", "").replace("-", "").replace(" ", "")

    by_plain = {plain(each): each for each in sorted(known, reverse=True)}
    close = get_close_matches(plain(name), by_plain, n=1, cutoff=cutoff)
    return by_plain[close[0]] if close else None


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing."""
    match = near_match(name, known)
    return f" Did you mean {match}?" if match else ""
