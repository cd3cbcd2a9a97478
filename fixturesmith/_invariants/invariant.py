"""Facts that held in a ledger, each with its support."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from fixturesmith._core.rows import Scalar, same, to_json

# An invariant is weak if it rests on fewer rows than this, or is likelier than this by chance.
MIN_ROWS = 3
MAX_CHANCE = 0.01


@dataclass(frozen=True)
class Condition:
    """A field is there; or is there and not null; or has one of some values."""

    path: str
    not_null: bool = False
    values: tuple[Scalar, ...] = ()

    def has_value(self, value: object) -> bool:
        if value not in self.values:
            return False
        return type(value) is str or any(same(value, each) for each in self.values)

    def holds(self, values: Mapping[str, Any]) -> bool:
        """Whether it is true of a row, given as its values by path."""
        if self.path not in values:
            return False
        if self.values:
            return self.has_value(values[self.path])
        return values[self.path] is not None or not self.not_null

    def __str__(self) -> str:
        if self.values:
            shown = [show_value(value) for value in self.values[:4]]
            more = [f"({len(self.values) - 4} more)"] if len(self.values) > 4 else []
            return f"{self.path}={'|'.join(shown + more)}"
        return f"non-null {self.path}" if self.not_null else self.path


def show_value(value: Scalar) -> str:
    """A value as people type it: words bare, anything else as JSON."""
    bare = isinstance(value, str) and value and value == value.strip() and value.isprintable()
    return str(value) if bare else to_json(value)


@dataclass(frozen=True)
class Invariant:
    """One fact. Facts about fields inside an array or a map hold for each item, and count items.

    Each kind is a subclass, in a module with the code that finds it. `kinds.py` lists them.
    """

    # In terms of `when` and `then`.
    SENTENCE: ClassVar[str]

    kind: str
    support: int
    of: int
    when: Condition | None = None
    then: Condition | None = None
    members: tuple[Condition, ...] = ()
    weak: bool = False
    # Where a near-invariant breaks, as (file name, line).
    lines: tuple[tuple[str, int], ...] = ()
    # It rests on a sample of the values, or its support is a lower bound.
    estimated: bool = False

    @property
    def near(self) -> bool:
        """Whether a few real rows break it."""
        return self.support < self.of

    @property
    def binding(self) -> bool:
        """Whether a finding or a schema may rest on it."""
        return not self.weak and not self.near

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return self.members or tuple(side for side in (self.when, self.then) if side)

    def __str__(self) -> str:
        return self.SENTENCE.format(when=self.when, then=self.then)

    def with_conditions(self, change: Callable[[Condition], Condition]) -> Self:
        """The same fact with each condition changed, as masking does."""
        return replace(
            self,
            when=self.when and change(self.when),
            then=self.then and change(self.then),
            members=tuple(map(change, self.members)),
        )

    def _sides_to_json(self) -> dict[str, Any]:
        document: dict[str, Any] = {}
        if self.members:
            document["fields"] = [member.path for member in self.members]
            if not_null := [member.path for member in self.members if member.not_null]:
                document["not_null"] = not_null
        elif self.when and self.then:
            document |= side_to_json("if", self.when) | side_to_json("then", self.then)
        elif self.then:
            document |= side_to_json("field", self.then)
        return document

    def to_json(self) -> dict[str, Any]:
        document = {"kind": self.kind, **self._sides_to_json()}
        document |= {"support": self.support, "of": self.of, "weak": self.weak}
        if self.lines:
            document["lines"] = [{"file": file, "line": line} for file, line in self.lines]
        if self.estimated:
            document["estimated"] = True
        return document

    @classmethod
    def from_json(cls, document: dict[str, Any]) -> Self:
        not_null = document.get("not_null", ())
        fields = document.get("fields", ())
        return cls(
            kind=document["kind"],
            support=document["support"],
            of=document["of"],
            when=side_from_json("if", document),
            then=side_from_json("then", document) or side_from_json("field", document),
            members=tuple(Condition(path, path in not_null) for path in fields),
            weak=document["weak"],
            lines=tuple((each["file"], each["line"]) for each in document.get("lines", ())),
            estimated=document.get("estimated", False),
        )


def side_to_json(key: str, side: Condition) -> dict[str, Any]:
    document: dict[str, Any] = {key: side.path}
    if side.not_null:
        document[f"{key}_not_null"] = True
    if side.values:
        document[f"{key}_values"] = list(side.values)
    return document


def side_from_json(key: str, document: dict[str, Any]) -> Condition | None:
    if key not in document:
        return None
    values = tuple(document.get(f"{key}_values", ()))
    return Condition(document[key], document.get(f"{key}_not_null", False), values)
