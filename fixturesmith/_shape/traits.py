"""A trait as a shape stores it. The `_traits` package says what each kind means."""

from dataclasses import dataclass
from typing import Any

from fixturesmith._invariants.invariant import Condition


@dataclass(frozen=True)
class StoredTrait:
    """A trait with its count and examples, and without the code of its kind."""

    kind: str
    # The fields that it is about, some of them with one value.
    sides: tuple[Condition, ...]
    # How often it occurs in `of` rows, which may be fewer than the ledger has.
    count: int
    of: int
    # From 0 to 1: how sure it is that this is no accident.
    evidence: float
    # A number that only its kind understands.
    detail: int
    # Indexes into `Shape.examples` of the fewest rows that show it.
    examples: tuple[int, ...]

    def to_json(self) -> dict[str, Any]:
        document: dict[str, Any] = {"kind": self.kind, "fields": [s.path for s in self.sides]}
        if any(side.values for side in self.sides):
            document["values"] = [list(side.values) for side in self.sides]
        if self.detail:
            document["detail"] = self.detail
        document |= {"count": self.count, "of": self.of, "evidence": self.evidence}
        return document | {"examples": list(self.examples)}

    @classmethod
    def from_json(cls, document: dict[str, Any]) -> "StoredTrait":
        fields = document["fields"]
        pairs = zip(fields, document.get("values", [()] * len(fields)), strict=False)
        return cls(
            kind=document["kind"],
            sides=tuple(Condition(path, values=tuple(values)) for path, values in pairs),
            count=document["count"],
            of=document["of"],
            evidence=document["evidence"],
            detail=document.get("detail", 0),
            examples=tuple(document["examples"]),
        )
