"""The result of a search."""

from dataclasses import dataclass, field
from typing import Any

from fixturesmith._core.rows import Row
from fixturesmith._core.words import counted
from fixturesmith._search.rules.snapshots import as_json
from fixturesmith._shape.invariants import Invariant

SEPARATED, NO_DIFFERENCE = "separated", "no-difference-found"


@dataclass(frozen=True, eq=False)
class Separation:
    """What `separate` found. It is true if a witness was found."""

    # "separated" or "no-difference-found".
    verdict: str
    # How many ledgers the rules were called on, and how many rows the longest had.
    tried: int
    longest: int = 0
    # "real", "recombined" or "unseen"; None without a witness.
    realism: str | None = None
    # The invariants that an unseen witness breaks, and the `allow` lines that make it legal.
    breaks: list[Invariant] = field(default_factory=list)
    allow: list[str] = field(default_factory=list)
    # The witness. Given a fixture, these are the rows to add, and `ledger` is it with them.
    rows: list[Row] = field(default_factory=list)
    ledger: list[Row] = field(default_factory=list)
    # What each rule returns on `ledger`; None for the rule that `raised` names.
    a: Any = None
    b: Any = None
    a_repr: str | None = None
    b_repr: str | None = None
    raised: str | None = None
    # The fields that the difference depends on.
    fields: list[str] = field(default_factory=list)
    # From a real ledger, the rules on all of it: rows, a, b, a_repr, b_repr and differs.
    whole: dict[str, Any] | None = None
    # The same for the fixture as it was given.
    fixture: dict[str, Any] | None = None
    # One sentence for each thing that was capped or left out.
    notes: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return self.verdict == SEPARATED

    def __repr__(self) -> str:
        if not self:
            return f"<Separation: no difference found in {self.tried:,} ledgers>"
        values = f"{self.a_repr} and {self.b_repr}"
        return f"<Separation: {values} on {counted(len(self.rows), f'{self.realism} row')}>"


def to_document(found: Separation) -> dict[str, Any]:
    """`ledger` is left out: it would repeat the witness, or quote a whole fixture."""
    return {key: value for key, value in vars(found).items() if key != "ledger"} | {
        "breaks": [invariant.to_json() for invariant in found.breaks],
        "a": as_json(found.a),
        "b": as_json(found.b),
    }
