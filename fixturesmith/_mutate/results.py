"""What a run found out about each mutant."""

from dataclasses import dataclass

from fixturesmith._mutants.mutant import Mutant
from fixturesmith._mutate.messages import AddedRows, OnLedger

OUT_OF_TIME = "the time ran out"


@dataclass(frozen=True)
class Explanation:
    """One cause, with its evidence."""

    cause: str
    # One sentence of measured facts.
    message: str
    # The line of a test that the message is about.
    test_file: str | None = None
    test_line: int | None = None
    # The original's value and the mutant's, as Python shows them.
    a: str | None = None
    b: str | None = None
    # An assertion that kills the mutant, once its call is given the rows of any `witness`.
    assertion: str | None = None
    # Whether the assertion spells those rows out, so that it can be pasted as it is.
    is_complete: bool = False
    witness: AddedRows | None = None
    tried: int = 0
    # Whether it comes from a brief search, and a longer one is to follow.
    is_provisional: bool = False


@dataclass(frozen=True)
class Verdict:
    """What became of one mutant."""

    mutant: Mutant
    # "killed", "survived", "timeout", "invalid" or "not-run".
    result: str
    explanation: Explanation | None = None
    # The test that killed it, or why it is invalid or was not run.
    detail: str | None = None
    # With --ledger, for a survivor.
    on_ledger: OnLedger | None = None

    @property
    def is_provisional(self) -> bool:
        return self.explanation is not None and self.explanation.is_provisional

    @property
    def needs_action(self) -> bool:
        """Whether it calls for a better test or a recorded reason."""
        return self.explanation is not None and not self.mutant.reason


@dataclass(frozen=True)
class MutationRun:
    """The verdicts, in the order of the files and their lines."""

    tests_run: int
    verdicts: tuple[Verdict, ...]
    notes: tuple[str, ...] = ()
