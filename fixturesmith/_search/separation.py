"""`fixturesmith.Separation`: the part of a search's result that users can rely on."""

from dataclasses import dataclass, field, replace
from typing import Any, final

from fixturesmith._core.rows import Row
from fixturesmith._core.words import counted
from fixturesmith._rules.comparer import Comparison
from fixturesmith._rules.snapshots import as_json
from fixturesmith._search.result import SearchResult


@final
@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Separation:
    """What `separate` found. It is true if there is a witness.

    Its attributes are the keys of `separate --json`, and `ledger`.
    """

    __module__ = "fixturesmith"

    # "separated" or "no-difference-found".
    verdict: str
    # "real", "recombined" or "unseen"; None without a witness.
    realism: str | None = None
    # The invariants that an unseen witness breaks, and the `allow` lines that make it legal.
    breaks: list[dict[str, Any]] = field(default_factory=list)
    allow: list[str]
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
    fields: list[str]
    # From a real ledger, the rules on all of it: rows, a, b, a_repr, b_repr and differs.
    whole: dict[str, Any] | None
    # The same for the fixture as it was given.
    fixture: dict[str, Any] | None
    # How many ledgers the rules were called on.
    tried: int
    # One sentence for each thing that was capped or left out.
    notes: list[str]

    def __bool__(self) -> bool:
        return self.verdict == "separated"

    def __repr__(self) -> str:
        if not self:
            return f"<Separation: no difference found in {self.tried:,} ledgers>"
        values = f"{self.a_repr} and {self.b_repr}"
        return f"<Separation: {values} on {counted(len(self.rows), f'{self.realism} row')}>"


def separation_of(result: SearchResult) -> Separation:
    found = Separation(
        verdict="no-difference-found",
        allow=list(result.allow),
        fields=list(result.fields),
        whole=summary_of(result.on_whole),
        fixture=summary_of(result.on_fixture),
        tried=result.tried,
        notes=list(result.notes),
    )
    if (witness := result.witness) is None:
        return found
    a, b = witness.comparison.a, witness.comparison.b
    return replace(
        found,
        verdict="separated",
        realism=witness.realism,
        breaks=[invariant.to_json() for invariant in witness.label.breaks],
        rows=witness.rows,
        ledger=witness.ledger,
        a=a.value,
        b=b.value,
        a_repr=str(a),
        b_repr=str(b),
        raised=witness.raised,
    )


def to_document(result: SearchResult) -> dict[str, Any]:
    found = separation_of(result)
    document = vars(found) | {"a": as_json(found.a), "b": as_json(found.b)}
    del document["ledger"]  # it would repeat the witness, or quote a whole fixture
    return document


def summary_of(comparison: Comparison | None) -> dict[str, Any] | None:
    """Both values on one ledger, as JSON has them."""
    if comparison is None:
        return None
    return {
        "rows": len(comparison.ledger),
        "a": as_json(comparison.a.snapshot),
        "b": as_json(comparison.b.snapshot),
        "a_repr": str(comparison.a),
        "b_repr": str(comparison.b),
        "differs": comparison.differs,
    }
