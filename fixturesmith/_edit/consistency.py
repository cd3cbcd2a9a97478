"""Making separate rows into one consistent ledger.

First the keys are made distinct and the ordered fields put in order, a column at a time. Then each
row is repaired until it keeps the relations.
"""

from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import Any

from fixturesmith._core.rows import Row
from fixturesmith._edit.columns import (
    Cell,
    column,
    distinct,
    sorted_values,
    stepped_into_order,
    with_column,
)
from fixturesmith._edit.derived import DerivedValues, Leeway
from fixturesmith._edit.edited_row import EditedRow
from fixturesmith._edit.repair import Repairer
from fixturesmith._edit.templates import TemplateIndex
from fixturesmith._edit.times import at_time_of
from fixturesmith._invariants.on_values import ValueInvariant
from fixturesmith._invariants.relations.references import RefersTo

# For each row, the fields whose values must stay.
Given = Sequence[Collection[str]]

_SPARES_TRIED = 8
# A row that is put in to be named may name another, and so on up to this many.
_MAX_ANCESTORS = 3


def with_keys_in_order(
    index: TemplateIndex,
    rows: Sequence[EditedRow],
    fields: Collection[str],
    beside: Sequence[Row] = (),
    given: Given | None = None,
) -> list[EditedRow]:
    """Make these fields unique or ordered, as the shape has them. Keys avoid those of `beside`.

    With `given`, ordered values are moved a step at a time. Without, they change places.
    """
    rows = list(rows)
    if len(rows) + len(beside) < 2:
        return rows
    # Text that holds JSON comes last, since a change inside it changes the text too.
    for is_inside in (True, False):
        plain = [each.row for each in rows]
        cells: list[Cell] = []
        values: list[Any] = []
        for path in fields:
            if ("()" in path) == is_inside:
                own = column(index, plain, path)
                cells += own
                values += _consistent_values(index, path, own, beside, given)
        rows = with_column(rows, cells, values)
    return rows


def _consistent_values(
    index: TemplateIndex, path: str, cells: list[Cell], beside: Sequence[Row], given: Given | None
) -> list[Any]:
    kinds, field = index.across[path], index.shape.fields[path]
    values = [value for _, _, value in cells]
    fixed = {place for place, cell in enumerate(cells) if given and path in given[cell[0]]}
    is_unique, descending = "unique" in kinds, "descending" in kinds
    is_ordered = kinds != {"unique"} and not index.is_fixed(path)
    if is_ordered and given is not None:
        values = stepped_into_order(field, values, fixed, descending=descending, strictly=is_unique)
    if is_unique:
        taken = {value for _, _, value in column(index, beside, path)}
        values = distinct(index, field, values, taken, fixed)
    if is_ordered and given is None:
        values = sorted_values(field, values, descending=descending)
    return values


def with_relations(
    index: TemplateIndex,
    rows: Sequence[EditedRow],
    given: Given,
    *,
    invariants: Sequence[ValueInvariant] | None = None,
    after: Sequence[Row] = (),
    random: Random | None = None,
    spares: Sequence[EditedRow] = (),
) -> list[EditedRow]:
    """The rows changed to keep the relations, as far as the `given` fields let them.

    `invariants` are by default all that the shape has on values, and `after` are rows that come
    first. One of the `spares` is put in where a row needs another to name, or in place of a row
    that can't be repaired. Failing that, a derived value may leave its range.
    """
    if invariants is None:
        invariants = index.on_values
    if not index.relations or not invariants:
        return list(rows)
    values = DerivedValues(index, [*after, *(each.row for each in rows)], random)
    repairer = Repairer(invariants, values)
    for row, fields in zip(rows, given, strict=True):
        if fields:
            repairer.assume(row, fields)
    for example in index.examples_of_closed_keys:
        repairer.assume(*example)
    for earlier in after:
        repairer.accept(EditedRow.of(earlier))
    ledger = _LedgerBuilder(index, repairer, values.shuffled(spares))
    for row, fields in zip(rows, given, strict=True):
        ledger.add(row, fields)
    return ledger.rows


class _LedgerBuilder:
    """A ledger that grows by one repaired row at a time."""

    def __init__(
        self, index: TemplateIndex, repairer: Repairer, spares: Sequence[EditedRow]
    ) -> None:
        self.rows: list[EditedRow] = []
        self._index = index
        self._repairer = repairer
        self._spares = spares

    def add(self, row: EditedRow, given: Collection[str]) -> None:
        """Add the row, or what can take its place; failing all, the row as best repaired."""
        if self._try(row, given, _MAX_ANCESTORS):
            return
        for spare in self._spares[:_SPARES_TRIED]:
            if self._try(at_time_of(self._index, spare, row), given, 0):
                return
        repaired, broken = self._repairer.repaired(row, given, Leeway.SIGN)
        if broken:
            repaired, _ = self._repairer.repaired(row, given, Leeway.ANY)
        self._keep(repaired)

    def _try(self, row: EditedRow, given: Collection[str], ancestors: int) -> bool:
        """Add the row if it can be repaired, after up to `ancestors` rows for it to name."""
        repaired, broken = self._repairer.repaired(row, given)
        if broken and (plainer := _without_changes_to(self._index, row, broken, given)) is not row:
            row = plainer
            repaired, broken = self._repairer.repaired(row, given)
        if not broken:
            self._keep(repaired)
            return True
        if ancestors:
            for invariant in broken:
                for target in self._targets(invariant, row):
                    if self._try(target, given, ancestors - 1):
                        return self._try(row, given, 0)
        return False

    def _keep(self, row: EditedRow) -> None:
        self._repairer.accept(row)
        self.rows.append(row)

    def _targets(self, invariant: ValueInvariant, row: EditedRow) -> Iterator[EditedRow]:
        """A few spares that the row could name, those that name no row themselves first."""
        if not isinstance(invariant, RefersTo) or invariant.shared:
            return
        entry = self._index.entry
        named = [spare for spare in self._spares if any(invariant.targets(entry(spare)))]
        named.sort(key=lambda spare: len(invariant.entries(entry(spare))))
        for spare in named[:3]:
            yield at_time_of(self._index, spare, row)


def _without_changes_to(
    index: TemplateIndex, row: EditedRow, broken: Sequence[ValueInvariant], given: Collection[str]
) -> EditedRow:
    """The row with its real values back in the fields of these relations, where those fit."""
    involved: list[str] = []
    for invariant in broken:
        involved += invariant.paths
    for path in dict.fromkeys(involved):
        if path not in given and path not in index.across:
            for address, _ in index.find(row.row, path):
                row = row.undoing(address)
    return row
