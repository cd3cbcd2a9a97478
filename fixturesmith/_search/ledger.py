"""Searching a real ledger, however long, and letting nothing private out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from fixturesmith._core.errors import Error
from fixturesmith._edit.edited_row import EditedRow
from fixturesmith._generate.realism import REAL
from fixturesmith._ledger.ledger import Ledger
from fixturesmith._rules.comparer import Comparer
from fixturesmith._rules.whole import TooLarge, compare_on_whole
from fixturesmith._sample.learn import Learned
from fixturesmith._search.masking import masked_result, without_private_values
from fixturesmith._search.result import SearchResult
from fixturesmith._search.search import Search, SearchRequest

# Up to this size the search also tries the ledger in one piece, and shrinks it from there.
MAX_ROWS_SEARCHED = 50_000
_MAX_CHARACTERS_SEARCHED = 10_000_000
_ROWS_IN_STRETCH = 2_000
_CHARACTERS_IN_STRETCH = 2_000_000


def search_ledger(learned: Learned, comparer: Comparer, request: SearchRequest) -> SearchResult:
    rows = _RealRows(learned)
    is_masked = not learned.settings.no_mask
    search = Search(learned.raw, comparer, request, rows.held, rows.stretches())
    try:
        search.run()
    except Error as error:
        if error.code == "rules-always-raise" and is_masked:  # its message quotes a real row
            raise comparer.always_raises("a", learned.shape.examples[0]) from None
        raise
    result = masked_result(learned, search) if is_masked else search.result()
    notes = list(result.notes)
    witness = result.witness
    is_smallest = (
        witness and witness.realism == REAL and not witness.raised and len(witness.edited_rows) <= 1
    )
    if not rows.are_all_held and not is_smallest:
        notes.append(rows.note())
    try:
        on_whole = compare_on_whole(comparer, learned.ledger)
    except TooLarge as reason:
        notes.append(f"The values on the whole ledger are left out: {reason}.")
        return replace(result, notes=notes)
    if on_whole.differs and not witness:
        notes.append("The rules do differ on the whole ledger, but on no part that was tried.")
    if is_masked:
        on_whole = without_private_values(learned, search, on_whole)
    return replace(result, on_whole=on_whole, notes=notes)


class _RealRows:
    """The rows that learning kept, and the others, which are read again if they are needed."""

    def __init__(self, learned: Learned) -> None:
        self._ledger, self._total = learned.ledger, learned.raw.rows
        self._streamed = 0
        self.held = [
            EditedRow.of(record.row, number) for number, record in learned.numbered.items()
        ]
        self.are_all_held = len(self.held) == self._total
        self.whole = self.held if self.are_all_held else self._read_whole()

    def _read_whole(self) -> list[EditedRow] | None:
        if self._total > MAX_ROWS_SEARCHED:
            return None
        first = next(_read(self._ledger, self._total, _MAX_CHARACTERS_SEARCHED), [])
        return first if len(first) == self._total else None

    def stretches(self) -> Iterator[Sequence[EditedRow]]:
        if self.are_all_held:
            return
        for stretch in _read(self._ledger, _ROWS_IN_STRETCH, _CHARACTERS_IN_STRETCH):
            self._streamed += len(stretch)
            yield stretch
        if self.whole:
            yield self.whole

    def note(self) -> str:
        if self._streamed >= self._total:
            others = "the others were tried only with their neighbours"
        elif self._streamed:
            others = f"the others up to row {self._streamed:,} were tried with their neighbours"
        else:
            others = "the others were not tried"
        held = f"the first and the rare ones ({len(self.held):,})"
        return f"Of {self._total:,} rows, {held} were combined freely; {others}."


def _read(ledger: Ledger, max_rows: int, max_characters: int) -> Iterator[list[EditedRow]]:
    """Every row once, in runs of neighbours."""
    stretch: list[EditedRow] = []
    size = 0
    for position, record in enumerate(ledger.records()):
        stretch.append(EditedRow.of(record.row, position))
        size += len(record.text)
        if len(stretch) >= max_rows or size >= max_characters:
            yield stretch
            stretch, size = [], 0
    if stretch:
        yield stretch
