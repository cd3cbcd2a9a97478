"""How real a ledger of edited rows is: real, recombined or unseen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._edit.edited_row import EditedRow
from fixturesmith._edit.templates import TemplateIndex
from fixturesmith._invariants.invariant import Invariant
from fixturesmith._judge.ledgers import value_violations
from fixturesmith._judge.novelty import Novelty
from fixturesmith._judge.rows import row_violations
from fixturesmith._shape.model import Shape

REAL, RECOMBINED, UNSEEN = LEVELS = ("real", "recombined", "unseen")


def checked_level(realism: object) -> str:
    if not isinstance(realism, str) or realism not in LEVELS:
        raise Error("bad-argument", f"realism is real, recombined or unseen, not {realism!r}.")
    return realism


@dataclass(frozen=True)
class Label:
    """How real a ledger is and, if it is unseen, the invariants that make it so."""

    realism: str
    breaks: tuple[Invariant, ...] = ()


class Labeller:
    """Labels ledgers. A weak invariant counts here: what breaks one was never seen either."""

    def __init__(self, shape: Shape, real: Sequence[Row] = (), fixture: Sequence[Row] = ()) -> None:
        self.shape = shape
        strict = tuple(replace(invariant, weak=False) for invariant in shape.invariants)
        # Its shape holds weak invariants as binding as the others.
        self.template_index = TemplateIndex(replace(shape, invariants=strict))
        allowed = [template.row for template in self.template_index.allowed]
        self.novelty = Novelty(self.template_index.shape, real, allowed)
        self._originals = dict(zip(strict, shape.invariants, strict=True))
        self._fixture = fixture
        self._breaks: WeakKeyDictionary[EditedRow, list[Invariant]] = WeakKeyDictionary()

    def label(self, edited: Sequence[EditedRow], *, at_end: bool = False) -> Label:
        """Label rows that are to be added to the fixture, whose own faults are not theirs."""
        is_real = are_real(edited)
        if is_real and not self._fixture:
            return Label(REAL)
        rows = [each.row for each in edited]
        broken = []
        for each in edited:
            broken += self.row_breaks(each)
        broken += self.key_and_order_breaks(rows, at_end=at_end)
        # Real rows are real, even where leaving others out cuts a chain or a total.
        if not is_real:
            broken += self.relation_breaks(rows)
        if broken:
            return Label(UNSEEN, tuple(dict.fromkeys(broken)))
        return Label(REAL if is_real else RECOMBINED)

    def row_breaks(self, edited: EditedRow) -> list[Invariant]:
        if not edited.changes:
            return []
        if edited not in self._breaks:
            self._breaks[edited] = self.breaks_of(edited.row, edited.base)
        return self._breaks[edited]

    def breaks_of(self, row: Row, base: Row) -> list[Invariant]:
        """What a row that was made from the real row `base` breaks, but for relations."""
        if violations := row_violations(self.shape, row):
            return [violation.invariant for violation in violations]
        if violations := row_violations(self.template_index.shape, row):
            return [replace(violation.invariant, weak=True) for violation in violations]
        return self.novelty.of_row(row, base)

    def key_and_order_breaks(self, rows: list[Row], *, at_end: bool = False) -> list[Invariant]:
        index = self.template_index
        faults = list(value_violations(index.shape, rows, index.keys_and_orders))
        both = [*self._fixture, *rows] if self._fixture else []
        for fault in value_violations(index.shape, both, index.keys_and_orders):
            # Rows that are placed by time can clash with the fixture in their keys only.
            if fault.row >= len(self._fixture) and (at_end or fault.invariant.kind == "unique"):
                faults.append(fault)
        return [self._originals[fault.invariant] for fault in faults]

    def relation_breaks(self, rows: list[Row]) -> list[Invariant]:
        index = self.template_index
        faults = value_violations(index.shape, [*self._fixture, *rows], index.relations)
        return [
            self._originals[each.invariant] for each in faults if each.row >= len(self._fixture)
        ]


def are_real(rows: Sequence[EditedRow]) -> bool:
    """Whether they are rows of the ledger, unchanged and in its order."""
    positions = [each.position for each in rows if not each.changes]
    in_ledger = [position for position in positions if position is not None]
    return len(in_ledger) == len(rows) and in_ledger == sorted(set(in_ledger))
