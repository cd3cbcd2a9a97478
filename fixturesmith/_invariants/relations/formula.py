"""What sums, products, durations and running totals share: a result, to some rounding."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import ROUND_CEILING, ROUND_DOWN, ROUND_FLOOR, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from typing import NamedTuple, Self

from fixturesmith._invariants.chance import chance_in_place
from fixturesmith._invariants.entries import Entry, Number, size_of
from fixturesmith._invariants.on_values import Memory
from fixturesmith._invariants.relation import Relation
from fixturesmith._invariants.table import EntryColumn, EntryTable

# How far a result that was computed in floating point may be off, as a share of itself.
FLOAT_ERROR = Decimal("1e-12")
_MAX_PROBES = 30
# Beside these, None stands for Python's `round` on floats.
_ROUNDINGS = {
    "half-up": ROUND_HALF_UP,
    "half-even": ROUND_HALF_EVEN,
    "floor": ROUND_FLOOR,
    "toward-zero": ROUND_DOWN,
    "ceiling": ROUND_CEILING,
}
# So many decimals are the noise of floating point, and no rounding.
_NOISY_PLACES = 10


class Formula(Relation):
    """A relation whose first member is computed from the others.

    With `places`, any rounding passes the test, and made rows follow `rounding`.
    """

    def result(self, entry: Entry, memory: Memory) -> Number | None:
        """What the first member should be; None if that can't be told."""
        raise NotImplementedError

    def result_in_floats(self, entry: Entry, memory: Memory) -> float:
        """The result as floating point gives it, which may differ in the last digit."""
        return float(self.result(entry, memory) or 0)

    def rounded_result(self, entry: Entry, memory: Memory) -> Number:
        if self.places is None:
            return self.result(entry, memory) or 0
        if self.rounding:
            units = Decimal(self.result(entry, memory) or 0).scaleb(self.places)
            return units.to_integral_value(_ROUNDINGS[self.rounding]).scaleb(-self.places)
        in_floats = self.result_in_floats(entry, memory)
        is_unrounded = self.places >= _NOISY_PLACES
        return Decimal(repr(in_floats if is_unrounded else round(in_floats, self.places)))

    def refined(self, tested: Sequence[Entry]) -> Self:
        """With the first way of rounding that gives every real result."""
        if self.places is None:
            return self
        path = self.paths[0]
        for rounding in (None, *_ROUNDINGS):
            trial = replace(self, rounding=rounding)
            if all(trial.rounded_result(entry, Memory()) == entry.number(path) for entry in tested):
                return trial
        return self

    def holds(self, entry: Entry, memory: Memory) -> bool:
        actual, expected = entry.number(self.paths[0]), self.result(entry, memory)
        if actual is None or expected is None or actual == expected:
            return True
        if self.places is None:
            return False
        error = size_of(actual - expected)
        # Rounded terms can add up to one unit off in the last decimal. Whole numbers can't.
        unit = Decimal(1).scaleb(-self.places)
        return error < unit or error <= max(unit * bool(self.places), size_of(actual) * FLOAT_ERROR)

    def chance(self, tested: Sequence[Entry], table: EntryTable) -> float:
        chances = []
        for path in self.paths:
            values = [self.operand(entry, path) or 0 for entry in tested]
            if len(set(values)) > 1:
                chances.append(chance_in_place(values))
            elif not any(values):
                return 1  # it plays no part
        # A constant, such as a fixed fee, may take part, but it is no evidence.
        return max(chances) if len(chances) > 1 else 1

    def operand(self, entry: Entry, path: str) -> Number | None:
        return entry.number(path)


class FormulaProbe(NamedTuple):
    """An entry to look for formulas in."""

    entry: Entry
    # The columns that are not zero in it, and those of them that no earlier probe had.
    columns: list[EntryColumn]
    new: set[EntryColumn]


def probes(table: EntryTable, columns: Sequence[EntryColumn]) -> list[FormulaProbe]:
    """The fullest entries that together have all the columns."""
    filled: dict[Entry, list[EntryColumn]] = {}
    for column in columns:
        for entry in column.entries:
            if entry.number(column.path):
                filled.setdefault(entry, []).append(column)
    found: list[FormulaProbe] = []
    covered: set[EntryColumn] = set()
    for entry in sorted(filled, key=lambda entry: -len(filled[entry])):
        if new := set(filled[entry]) - covered:
            covered |= new
            found.append(FormulaProbe(entry, filled[entry], new))
    table.sample.is_capped |= len(found) > _MAX_PROBES
    return found[:_MAX_PROBES]


def signed_terms(names: Sequence[str], factors: Sequence[float]) -> str:
    """`a + b - c`."""
    signs = ["+" if factor > 0 else "-" for factor in factors]
    return " ".join(f"{sign} {name}" for sign, name in zip(signs, names, strict=True))
