"""What masking did. It names fields, and never a value."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from fixturesmith._core import paths
from fixturesmith._core.rows import Row
from fixturesmith._mask.policy.treatment import Reason
from fixturesmith._mask.text.quantities import is_formula
from fixturesmith._mask.text.spans import Kind


@dataclass
class MaskReport:
    """Paths are as the masked shape writes them."""

    masked: dict[str, set[Kind]] = field(default_factory=dict)
    # Fields of which some text was written as it is, times and amounts aside, and why.
    real_text: dict[str, set[Reason]] = field(default_factory=dict)
    # Fields that the user keeps although they hold values that are masked elsewhere.
    exposed: dict[str, None] = field(default_factory=dict)
    # CSV columns with a real cell that a spreadsheet would run.
    formulas: dict[str, None] = field(default_factory=dict)
    # Whether any line around a CSV table was masked.
    title_lines: bool = False
    keyed: bool = False

    @property
    def kept(self) -> list[str]:
        """The text fields in which nothing was masked."""
        return [path for path in self.real_text if path not in self.masked]


def formula_columns(rows: Iterable[Row]) -> list[str]:
    """The CSV columns with a cell that a spreadsheet would run."""
    found = []
    for row in rows:
        found += [key for key, cell in row.items() if is_formula(str(cell))]
    return [paths.child(paths.ROOT, key) for key in dict.fromkeys(found)]
