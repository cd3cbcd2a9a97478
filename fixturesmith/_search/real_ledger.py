"""Searching a real ledger, all of it, and letting nothing private out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._generate.drafts import Draft
from fixturesmith._ledger.drafts import Departure, Drafts
from fixturesmith._ledger.ledger import FileLedger
from fixturesmith._sample.learn import Learned
from fixturesmith._search import stream
from fixturesmith._search.describe import summary
from fixturesmith._search.masking import masked_result, without_private_values
from fixturesmith._search.referee import Outcome, Referee
from fixturesmith._search.rules import Encode, plain_encoder
from fixturesmith._search.search import Request, Search, always_raise_error
from fixturesmith._search.separation import Separation


def search_ledger(learned: Learned, referee: Referee, request: Request) -> Separation:
    total, is_masked = learned.raw.rows, not learned.settings.no_mask
    held = [Draft.of(record.row, number) for number, record in learned.numbered.items()]
    whole = held if len(held) == total else stream.whole(learned.ledger, total)

    def the_rest() -> Iterator[Sequence[Draft]]:
        if whole is not held:
            yield from stream.stretches(learned.ledger)
            yield from filter(None, [whole])

    search = Search(learned.raw, referee, request, held, the_rest())
    try:
        search.run()
    except Error as error:
        if error.code == "rules-always-raise" and is_masked:
            raise always_raise_error(learned.shape, referee) from None
        raise
    found = masked_result(learned, search) if is_masked else search.result()
    notes = list(found.notes)
    if whole is not held:
        notes.append(
            f"Of {total:,} rows, the first and the rare ones ({len(held):,}) were combined freely; "
            "the others are tried only with their neighbours."
        )
    values = _on_the_whole(referee, whole) if whole else None
    if values is None:
        notes.append(
            "The ledger is too large to give the rules whole, so their values on it are left out."
        )
    elif is_masked:
        values = without_private_values(learned, search, values)
    return replace(found, whole=summary(values) if values else None, notes=notes)


def _on_the_whole(referee: Referee, whole: Sequence[Draft]) -> Outcome | None:
    try:
        return referee.compare([draft.row for draft in whole])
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
