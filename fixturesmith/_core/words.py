"""Small pieces of English for messages."""

from collections.abc import Iterable


def inflected(count: int, noun: str, plural: str | None = None) -> str:
    """`row` for one, and `rows` for any other number."""
    if count == 1:
        return noun
    return plural or f"{noun}s"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """`1 row`, `1,200 rows`."""
    return f"{count:,} {inflected(count, noun, plural)}"


def with_article(noun: str) -> str:
    """`an array`, `a string`."""
    return f"an {noun}" if noun.lower().startswith(("a", "e", "i", "o")) else f"a {noun}"


def type_of(value: object) -> str:
    """`an int`, `a list`."""
    return with_article(type(value).__name__)


def listed(items: Iterable[str], most: int = 6, width: int | None = None) -> str:
    """`a, b, c and 9 more`. With a `width`, only the names that fit in it, but at least one."""
    names = list(items)
    if len(names) <= most + 1:
        most = len(names)
    while width and most > 1 and len(", ".join(names[:most])) > width:
        most -= 1
    if most == len(names):
        return ", ".join(names)
    return f"{', '.join(names[:most])} and {len(names) - most:,} more"


def cut(text: str, width: int) -> str:
    """The text or, if it is too long, its start and an ellipsis."""
    return text if len(text) <= width else f"{text[: width - 3]}..."


def shared_length(a: str, b: str) -> int:
    """How many characters two texts have in common at the start."""
    pairs = enumerate(zip(a, b, strict=False))
    return next((index for index, (x, y) in pairs if x != y), min(len(a), len(b)))
