"""What masking did. It names fields, and never a value."""

from dataclasses import dataclass, field

from fixturesmith._mask.kinds import Kind


@dataclass
class MaskReport:
    """Paths are as the masked shape writes them."""

    masked: dict[str, set[Kind]] = field(default_factory=dict)
    # Fields of which some text was written as it is, times and amounts aside.
    kept_text: dict[str, None] = field(default_factory=dict)
    # Fields that the user keeps although they hold values that are masked elsewhere.
    exposed: dict[str, None] = field(default_factory=dict)
    # CSV columns with a real cell that a spreadsheet would run.
    formulas: dict[str, None] = field(default_factory=dict)
    titles_masked: bool = False
    keyed: bool = False

    @property
    def kept(self) -> list[str]:
        """The text fields in which nothing was masked."""
        return [path for path in self.kept_text if path not in self.masked]
