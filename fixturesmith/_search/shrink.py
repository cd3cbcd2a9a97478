"""Making a witness shorter and more real, for as long as it still separates the rules."""

from collections.abc import Callable, Sequence
from itertools import combinations

from fixturesmith._edit.consistency import settle
from fixturesmith._edit.edited_row import EditedRow, in_order
from fixturesmith._generate.realism import REAL, Labeller
from fixturesmith._rules.comparer import Comparer, Comparison
from fixturesmith._search.fixture import GivenFixture
from fixturesmith._search.witness import Witness

_Works = Callable[[Sequence[EditedRow]], bool]

_ALL_SUBSETS_UP_TO = 7
_ALL_PAIRS_UP_TO = 16
_ROW_BY_ROW_UP_TO = 40


class Shrinker:
    """Each method replaces `witness` with a better one, if it finds any."""

    def __init__(
        self,
        witness: Witness,
        comparer: Comparer,
        labeller: Labeller,
        fixture: GivenFixture,
        tries: int,
    ) -> None:
        self.witness = witness
        self._comparer = comparer
        self._labeller = labeller
        self._fixture = fixture
        self._limit = comparer.spent + tries

    @property
    def is_out_of_tries(self) -> bool:
        return self._comparer.spent > self._limit

    def settle(self) -> None:
        """Mend every invariant across rows whose breach the difference does not need."""
        breaks = self.witness.label.breaks
        broken = {each.conditions[0].path for each in breaks if each.conditions}
        fields = [path for path in self._labeller.template_index.across if path in broken]
        if fields and not self._settle(fields) and len(fields) > 1:
            for path in fields:
                self._settle([path])

    def _settle(self, fields: list[str]) -> bool:
        edited_rows = settle(
            self._labeller.template_index, self.witness.edited_rows, fields, self._fixture.rows
        )
        if comparison := self._still_differs(edited_rows, self.witness.comparison):
            self.witness = self._labelled(edited_rows, comparison)
        return comparison is not None

    def delete_rows(self) -> None:
        latest = self.witness.comparison

        def separates(edited_rows: Sequence[EditedRow]) -> bool:
            nonlocal latest
            comparison = self._still_differs(edited_rows, latest)
            latest = comparison or latest
            return comparison is not None

        # Deleting rows can't make a ledger less real, so only the last one needs a label.
        edited_rows = _fewest_rows(self.witness.edited_rows, separates)
        self.witness = self._labelled(edited_rows, latest)

    def undo_changes(self) -> None:
        """Take back the changes that are not needed, which may let more rows go."""
        while self.witness.realism != REAL:
            before = self.witness
            _try_undoing(before.edited_rows, self._take_if_no_worse)
            if self.witness is before:
                return
            self.delete_rows()
            if len(self.witness.edited_rows) == len(before.edited_rows):
                return

    def _take_if_no_worse(self, edited_rows: Sequence[EditedRow]) -> bool:
        comparison = self._still_differs(edited_rows, self.witness.comparison)
        if (
            comparison
            and (other := self._labelled(edited_rows, comparison)).rank <= self.witness.rank
        ):
            self.witness = other
            return True
        return False

    def _still_differs(
        self, edited_rows: Sequence[EditedRow], before: Comparison
    ) -> Comparison | None:
        """The comparison, if the rules differ, and not by a raise where they had two values."""
        if self._comparer.is_out_of_time or self.is_out_of_tries:
            return None
        ledger = self._fixture.with_rows([d.row for d in edited_rows], at_end=self.witness.at_end)
        now = self._comparer.compare(ledger)
        return now if now.differs and (before.raised or not now.raised) else None

    def _labelled(self, edited_rows: Sequence[EditedRow], comparison: Comparison) -> Witness:
        at_end = self.witness.at_end
        return Witness(
            edited_rows, comparison, self._labeller.label(edited_rows, at_end=at_end), at_end
        )


def _fewest_rows(edited_rows: Sequence[EditedRow], works: _Works) -> list[EditedRow]:
    """A part of the ledger that works, and from which no row can go."""
    rows = list(edited_rows)
    while True:
        size = len(rows)
        rows = _without_stretches(rows, works)
        if len(rows) == size:
            rows = _without_several(rows, works)
        if len(rows) == size:
            return rows


def _without_stretches(rows: list[EditedRow], works: _Works) -> list[EditedRow]:
    stretch = len(rows)
    while stretch > 1:
        stretch = (min(stretch, len(rows)) + 1) // 2
        # From the end, so that the earliest rows are the ones that stay.
        for end in range(len(rows), 0, -max(stretch, 1)):
            shorter = rows[: max(0, end - stretch)] + rows[end:]
            if works(shorter):
                rows = shorter
    return rows


def _without_several(rows: list[EditedRow], works: _Works) -> list[EditedRow]:
    """Some rows can only go together, such as one from each side of a balance."""
    count = len(rows)
    if count > _ALL_PAIRS_UP_TO:
        return rows
    for size in range(1 if count <= _ALL_SUBSETS_UP_TO else count - 2, count - 1):
        for part in combinations(rows, size):
            if works(part):
                return list(part)
    return rows


def _try_undoing(edited_rows: Sequence[EditedRow], works: _Works) -> None:
    """Undo all changes; failing that, each change in all rows; failing that, row by row."""
    addresses = dict.fromkeys(
        address for edited_row in edited_rows for address in edited_row.changes
    )
    if not addresses or works(in_order(edited_row.unchanged() for edited_row in edited_rows)):
        return
    for address in addresses:
        holders = [
            index for index, edited_row in enumerate(edited_rows) if address in edited_row.changes
        ]
        if works(undone := [edited_row.undoing(address) for edited_row in edited_rows]):
            edited_rows = undone
        elif 1 < len(holders) <= _ROW_BY_ROW_UP_TO:
            for index in holders:
                undone = [
                    *edited_rows[:index],
                    edited_rows[index].undoing(address),
                    *edited_rows[index + 1 :],
                ]
                if works(undone):
                    edited_rows = undone
