"""Reading a ledger that is too long to hold."""

from collections.abc import Iterator

from fixturesmith._generate.drafts import Draft
from fixturesmith._ledger.ledger import Ledger

# The rules take a list, so these bound the memory that they are given.
MOST_ROWS_WHOLE = 50_000
_MOST_CHARACTERS_WHOLE = 10_000_000
_ROWS_IN_STRETCH = 2_000
_CHARACTERS_IN_STRETCH = 2_000_000


def stretches(
    ledger: Ledger, rows: int = _ROWS_IN_STRETCH, characters: int = _CHARACTERS_IN_STRETCH
) -> Iterator[list[Draft]]:
    """Every row once, in runs of neighbours."""
    stretch: list[Draft] = []
    size = 0
    for position, record in enumerate(ledger.records()):
        stretch.append(Draft.of(record.row, position))
        size += len(record.text)
        if len(stretch) >= rows or size >= characters:
            yield stretch
            stretch, size = [], 0
    if stretch:
        yield stretch


def whole(ledger: Ledger, rows: int) -> list[Draft] | None:
    """All `rows` rows of the ledger, unless they are too many or too large."""
    if rows > MOST_ROWS_WHOLE:
        return None
    first = next(stretches(ledger, rows, _MOST_CHARACTERS_WHOLE), [])
    return first if len(first) == rows else None
