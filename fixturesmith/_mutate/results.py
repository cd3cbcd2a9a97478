"""What a run found out about each mutant."""

from dataclasses import dataclass
from typing import Any

from fixturesmith._core.rows import Row
from fixturesmith._mutate.mutants.mutant import Mutant
from fixturesmith._shape.invariants import Invariant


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
    # An assertion that kills the mutant, once its call is given any `rows`.
    assertion: str | None = None
    rows: tuple[Row, ...] = ()
    realism: str | None = None
    breaks: tuple[Invariant, ...] = ()
    allow: tuple[str, ...] = ()
    tried: int = 0
    # Whether the rows are for a new test rather than for the one named.
    new_test: bool = False
    # Whether the assertion spells the rows out, so that it can be pasted as it is.
    is_complete: bool = False


@dataclass(frozen=True)
class Verdict:
    mutant: Mutant
    # "killed", "survived", "timeout", "invalid" or "not-run".
    result: str
    explanation: Explanation | None = None
    # The test that killed it, or why it is invalid.
    detail: str | None = None

    @property
    def needs_action(self) -> bool:
        """Whether it calls for a better test or a recorded reason."""
        return self.explanation is not None and not self.mutant.reason

    def to_json(self) -> dict[str, Any]:
        mutant, why = self.mutant, self.explanation or Explanation("", "")
        return {
            "id": mutant.id,
            "file": mutant.source.shown,
            "line": mutant.line,
            "kind": mutant.kind,
            "original": mutant.original,
            "replacement": mutant.replacement,
            "reason": mutant.reason,
            "result": self.result,
            "cause": why.cause or None,
            "message": why.message or self.detail,
            "test": {"file": why.test_file, "line": why.test_line} if why.test_file else None,
            "a_repr": why.a,
            "b_repr": why.b,
            "assertion": why.assertion,
            "rows": list(why.rows),
            "new_test": why.new_test,
            "realism": why.realism,
            "breaks": [each.to_json() for each in why.breaks],
            "allow": list(why.allow),
            "tried": why.tried,
        }


@dataclass(frozen=True)
class MutationRun:
    tests_run: int
    verdicts: tuple[Verdict, ...]
