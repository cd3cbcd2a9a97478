"""A ledger that separates the rules, and which of two such ledgers is the better."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fixturesmith._core.rows import Row, fresh
from fixturesmith._edit.edited_row import EditedRow
from fixturesmith._generate.realism import LEVELS, Label
from fixturesmith._rules.comparer import Comparison

# A new value or a repeated key is a smaller step than a hole where there never was one.
SMALL_STEP, LARGE_STEP = 2, 3


class Grade(NamedTuple):
    """Lower is better: two values before a raise, and then the more real."""

    raised: bool
    level: int


@dataclass(frozen=True)
class Witness:
    """Rows on which the rules differ, with their values and how real the rows are."""

    # Given a fixture, these are the rows to add to it.
    edited_rows: Sequence[EditedRow]
    comparison: Comparison
    label: Label
    # Whether its rows follow the fixture's, rather than being placed among them by time.
    at_end: bool = False

    @property
    def rows(self) -> list[Row]:
        return [fresh(edited.row) for edited in self.edited_rows]

    @property
    def ledger(self) -> list[Row]:
        """What the rules were called on: the rows, among those of any fixture."""
        return [fresh(row) for row in self.comparison.ledger]

    @property
    def realism(self) -> str:
        return self.label.realism

    @property
    def raised(self) -> str | None:
        return self.comparison.raised

    @property
    def grade(self) -> Grade:
        return Grade(self.raised is not None, LEVELS.index(self.realism))

    @property
    def steps_outside(self) -> int:
        kinds = (invariant.kind for invariant in self.label.breaks)
        return sum(LARGE_STEP if kind in ("always", "type") else SMALL_STEP for kind in kinds)

    @property
    def rank(self) -> tuple[Grade, int, int]:
        """Lower is better."""
        return self.grade, len(self.edited_rows), self.steps_outside
