"""`fixturesmith.Challenge`: what `challenge` found, fit to be shown."""

from dataclasses import dataclass
from typing import Any, final

from fixturesmith._core.rows import Row
from fixturesmith._core.words import counted
from fixturesmith._rules.snapshots import as_json


@final
@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Rival:
    """Another reasonable version of a rule, as a question. Its attributes are its JSON keys."""

    id: str
    kind: str
    question: str
    # False for one that only `--all` shows.
    likely: bool
    # On the rows that the challenge's own value covers. None without the real ledger.
    value: Any
    value_repr: str | None
    # At most four rows, where they stand in the ledger, and the fields that matter in them.
    rows: list[Row]
    lines: list[dict[str, Any]]
    fields: list[str]
    realism: str = "real"
    # What the rule and the rival return on `rows`. None if masking hides the difference.
    a: Any
    b: Any
    a_repr: str | None
    b_repr: str | None

    def __repr__(self) -> str:
        return f"<Rival {self.id}: {self.question}>"


@final
@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Challenge:
    """The open questions about one rule. Its attributes are the keys of `challenge --json`."""

    __module__ = "fixturesmith"

    # The rule's own value. None without the real ledger.
    value: Any
    value_repr: str | None
    # How many rows the values cover, `of` how many the ledger has.
    rows: int
    of: int
    # How many other ways of counting were tried.
    tried: int
    # The likeliest first.
    rivals: list[Rival]
    # The ids of the questions that are closed.
    settled: list[str]
    notes: list[str]

    def __repr__(self) -> str:
        questions = "".join(f"\n  [{rival.id}] {rival.question}" for rival in self.rivals)
        return f"<Challenge: {counted(len(self.rivals), 'open question')}{questions}>"


def to_document(challenge: Challenge) -> dict[str, Any]:
    rivals = []
    for rival in challenge.rivals:
        values = {name: as_json(getattr(rival, name)) for name in ("value", "a", "b")}
        rivals.append(vars(rival) | values)
    return vars(challenge) | {"value": as_json(challenge.value), "rivals": rivals}
