"""Searching a real ledger, all of it, and letting nothing private out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._generate.drafts import Draft
from fixturesmith._ledger.drafts import Departure, Drafts
from fixturesmith._ledger.ledger import FileLedger, Ledger
from fixturesmith._sample.learn import Learned
from fixturesmith._search.describe import summary
from fixturesmith._search.masking import masked_result, without_private_values
from fixturesmith._search.rules.comparer import Comparer, Outcome
from fixturesmith._search.rules.rule import Encode, plain_encoder
from fixturesmith._search.search import Request, Search, always_raise_error
from fixturesmith._search.separation import Separation


def search_ledger(learned: Learned, comparer: Comparer, request: Request) -> Separation:
    total, is_masked = learned.raw.rows, not learned.settings.no_mask
    held = [Draft.of(record.row, number) for number, record in learned.numbered.items()]
    whole = held if len(held) == total else _all_rows(learned.ledger, total)

    def the_rest() -> Iterator[Sequence[Draft]]:
        if whole is not held:
            yield from _stretches(learned.ledger)
            yield from filter(None, [whole])

    search = Search(learned.raw, comparer, request, held, the_rest())
    try:
        search.run()
    except Error as error:
        if error.code == "rules-always-raise" and is_masked:
            raise always_raise_error(learned.shape, comparer) from None
        raise
    found = masked_result(learned, search) if is_masked else search.result()
    notes = list(found.notes)
    if whole is not held:
        notes.append(
            f"Of {total:,} rows, the first and the rare ones ({len(held):,}) were combined freely; "
            "the others are tried only with their neighbours."
        )
    values = _on_the_whole(comparer, whole) if whole else None
    if values is None:
        notes.append(
            "The ledger is too large to give the rules whole, so their values on it are left out."
        )
    elif is_masked:
        values = without_private_values(learned, search, values)
    return replace(found, whole=summary(values) if values else None, notes=notes)


def _on_the_whole(comparer: Comparer, whole: Sequence[Draft]) -> Outcome | None:
    try:
        return comparer.compare([draft.row for draft in whole])
    except Error:
        return None  # a rule that answered on every part is slow here, not hung


def encoder_for(learned: Learned) -> Encode:
    """Writes rows as the ledger does, since a rule that takes a path knows only that form."""
    ledger = learned.ledger
    if not isinstance(ledger, FileLedger):
        return plain_encoder(learned.raw)
    title = str if learned.settings.no_mask else learned.masker.title

    def encode(rows: Sequence[Row]) -> bytes:
        drafts = Drafts(ledger, [(None, row) for row in rows], title)
        try:
            return drafts.encode()
        except UnicodeEncodeError:
            return drafts.encode([Departure.UTF8])

    return encode


# The rules take a list, so these bound the memory that they are given.
MOST_ROWS_WHOLE = 50_000
_MOST_CHARACTERS_WHOLE = 10_000_000
_ROWS_IN_STRETCH = 2_000
_CHARACTERS_IN_STRETCH = 2_000_000


def _stretches(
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


def _all_rows(ledger: Ledger, rows: int) -> list[Draft] | None:
    """All `rows` rows of the ledger, unless they are too many or too large."""
    if rows > MOST_ROWS_WHOLE:
        return None
    first = next(_stretches(ledger, rows, _MOST_CHARACTERS_WHOLE), [])
    return first if len(first) == rows else None
