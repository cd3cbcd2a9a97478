"""Making a witness shorter and more real, for as long as it still separates the rules."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain, combinations
from typing import TypeVar

from fixturesmith._edit.consistency import with_keys_in_order, with_relations
from fixturesmith._edit.edited_row import EditedRow, in_order
from fixturesmith._generate.realism import REAL, Labeller, are_real
from fixturesmith._invariants.relation import Relation
from fixturesmith._rules.comparer import Comparer, Comparison
from fixturesmith._search.fixture import GivenFixture
from fixturesmith._search.witness import Witness

T = TypeVar("T")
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
        read: Collection[str],
    ) -> None:
        """`read` are the fields that the rules read."""
        self._read = read
        self.witness = witness
        self._comparer = comparer
        self._labeller = labeller
        self._fixture = fixture
        self._limit = comparer.spent + tries

    @property
    def is_out_of_tries(self) -> bool:
        return self._comparer.spent > self._limit

    def repair(self) -> None:
        """Restore every key, order and relation whose breach the difference does not need."""
        index = self._labeller.template_index
        breaks = self.witness.label.breaks
        broken = {each.conditions[0].path for each in breaks if each.conditions}
        fields = [path for path in index.across if path in broken]
        if fields and not self._repair_keys(fields) and len(fields) > 1:
            for path in fields:
                self._repair_keys([path])
        for rows in self._repairs(self.witness.edited_rows, index.templates):
            if not any(isinstance(each, Relation) for each in self.witness.label.breaks):
                return
            self._take_if_no_worse(rows)

    def _repair_keys(self, fields: list[str]) -> bool:
        index = self._labeller.template_index
        rows = with_keys_in_order(index, self.witness.edited_rows, fields, self._fixture.rows)
        if comparison := self._still_differs(rows, self.witness.comparison):
            self.witness = self._labelled(rows, comparison)
        return comparison is not None

    def _repairs(
        self, rows: Sequence[EditedRow], spares: Sequence[EditedRow] = ()
    ) -> Iterator[Sequence[EditedRow]]:
        """The rows with their relations kept, by changing ever more of what the rules read."""
        index = self._labeller.template_index
        if are_real(rows) or not self._labeller.relation_breaks([each.row for each in rows]):
            return

        def changed_fields(edited: EditedRow) -> list[str]:
            row, base = edited.row, edited.base
            return [path for path in self._read if index.find(row, path) != index.find(base, path)]

        # Keep all that the rules read; then only what the search changed; then nothing.
        for given in ([self._read] * len(rows), list(map(changed_fields, rows)), [()] * len(rows)):
            yield with_relations(index, rows, given, after=self._fixture.rows, spares=spares)

    def delete_rows(self) -> None:
        relations = self._labeller.template_index.relations
        if self.witness.realism != REAL and any(each.NEEDS_EVERY_ROW for each in relations):
            fewest_rows(self.witness.edited_rows, self._take_repaired)
            return
        latest = self.witness.comparison

        def separates(rows: Sequence[EditedRow]) -> bool:
            nonlocal latest
            comparison = self._still_differs(rows, latest)
            latest = comparison or latest
            return comparison is not None

        # Here deleting rows can't make a ledger less real, so only the last one needs a label.
        rows = fewest_rows(self.witness.edited_rows, separates)
        self.witness = self._labelled(rows, latest)

    def _take_repaired(self, rows: Sequence[EditedRow]) -> bool:
        """Take the rows as they are or, if that cuts a chain or a total, repaired."""
        if self._still_differs(rows, self.witness.comparison) is None:
            return False
        forms = chain([rows], self._repairs(rows))
        return any(self._take_if_no_worse(form, as_plain=True) for form in forms)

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

    def _take_if_no_worse(self, rows: Sequence[EditedRow], *, as_plain: bool = False) -> bool:
        """With `as_plain`, fewer rows do not make up for breaking more."""
        comparison = self._still_differs(rows, self.witness.comparison)
        if comparison is None:
            return False
        other = self._labelled(rows, comparison)
        if other.rank > self.witness.rank:
            return False
        if as_plain and other.steps_outside > self.witness.steps_outside:
            return False
        self.witness = other
        return True

    def _still_differs(self, rows: Sequence[EditedRow], before: Comparison) -> Comparison | None:
        """The comparison, if the rules differ, and not by a raise where they had two values."""
        if self._comparer.is_out_of_time or self.is_out_of_tries:
            return None
        ledger = self._fixture.with_rows(
            [edited.row for edited in rows], at_end=self.witness.at_end
        )
        now = self._comparer.compare(ledger)
        return now if now.differs and (before.raised or not now.raised) else None

    def _labelled(self, rows: Sequence[EditedRow], comparison: Comparison) -> Witness:
        at_end = self.witness.at_end
        return Witness(rows, comparison, self._labeller.label(rows, at_end=at_end), at_end)


def fewest_rows(ledger: Sequence[T], works: Callable[[Sequence[T]], bool]) -> list[T]:
    """A part of the ledger that works, and from which no row can go."""
    rows = list(ledger)
    while True:
        size = len(rows)
        rows = _without_stretches(rows, works)
        if len(rows) == size:
            rows = _without_several(rows, works)
        if len(rows) == size:
            return rows


def _without_stretches(rows: list[T], works: Callable[[Sequence[T]], bool]) -> list[T]:
    stretch = len(rows)
    while stretch > 1:
        stretch = (min(stretch, len(rows)) + 1) // 2
        # From the end, so that the earliest rows are the ones that stay.
        for end in range(len(rows), 0, -max(stretch, 1)):
            shorter = rows[: max(0, end - stretch)] + rows[end:]
            if works(shorter):
                rows = shorter
    return rows


def _without_several(rows: list[T], works: Callable[[Sequence[T]], bool]) -> list[T]:
    """Some rows can only go together, such as one from each side of a balance."""
    count = len(rows)
    if count > _ALL_PAIRS_UP_TO:
        return rows
    smallest = 1 if count <= _ALL_SUBSETS_UP_TO else count - 2
    for size in range(smallest, count - 1):
        for part in combinations(rows, size):
            if works(part):
                return list(part)
    return rows


def _try_undoing(rows: Sequence[EditedRow], works: _Works) -> None:
    """Undo all changes; failing that, each change in all rows; failing that, row by row."""
    addresses = dict.fromkeys(chain.from_iterable(edited.changes for edited in rows))
    if not addresses or works(in_order(edited.unchanged() for edited in rows)):
        return
    for address in addresses:
        holders = [index for index, edited in enumerate(rows) if address in edited.changes]
        if works(undone := [edited.undoing(address) for edited in rows]):
            rows = undone
        elif 1 < len(holders) <= _ROW_BY_ROW_UP_TO:
            for index in holders:
                undone = [*rows[:index], rows[index].undoing(address), *rows[index + 1 :]]
                if works(undone):
                    rows = undone
