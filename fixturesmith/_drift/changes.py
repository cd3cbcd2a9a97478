"""What `drift` reports. Every path and value in here is already masked."""

from dataclasses import dataclass, field
from pathlib import Path

from fixturesmith._check.findings import Finding
from fixturesmith._ledger.ledger import Ledger
from fixturesmith._shape.invariants import Invariant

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


@dataclass
class Drift:
    ledger: Ledger
    # The NAME in the committed shape.
    name: str
    shape_file: Path
    rows: int
    shape_rows: int
    # How many fields and values were tested for having stopped.
    tested: int = 0
    changes: list[Change] = field(default_factory=list)
    # Findings on the project's fixtures that the committed shape does not give.
    fixtures: list[Finding] = field(default_factory=list)
    fixture_rows: int = 0
    notes: list[str] = field(default_factory=list)

    @property
    def found(self) -> bool:
        return bool(self.changes or self.fixtures)
