"""What `drift` reports. Every path and value in here is already masked."""

from dataclasses import dataclass
from pathlib import Path

from fixturesmith._check.findings import Finding
from fixturesmith._invariants.invariant import Invariant
from fixturesmith._ledger.ledger import Ledger
from fixturesmith._shape.model import Shape

NEW_FIELD = "new-field"
NEW_TYPE = "new-type"
NEW_VALUE = "new-value"
BROKEN_INVARIANT = "broken-invariant"
STOPPED = "stopped-appearing"
# What may be a fault in the ledger comes before what is merely new.
CODES = (STOPPED, BROKEN_INVARIANT, NEW_TYPE, NEW_VALUE, NEW_FIELD)


@dataclass(frozen=True)
class Change:
    code: str
    # The first row that shows it; for something that stopped, the last row that had it.
    file: str
    line: int
    fields: tuple[str, ...]
    # How many rows show it.
    rows: int
    message: str
    invariant: Invariant | None = None
    chance: float | None = None


@dataclass(frozen=True)
class Drift:
    """A ledger compared with its committed shape."""

    ledger: Ledger
    # The committed shape, and its file.
    shape: Shape
    shape_file: Path
    rows: int
    # How many fields and values were tested for having stopped.
    stretches_tested: int
    fixture_rows: int
    changes: list[Change]
    # What `check` would find in the project's fixtures, once the shape is made again.
    findings: list[Finding]
    notes: list[str]

    @property
    def drifted(self) -> bool:
        return bool(self.changes or self.findings)
