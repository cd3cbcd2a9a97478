"""Another way of reading a ledger, and the arithmetic on a rule's values that some ways need."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from numbers import Number
from typing import TYPE_CHECKING, Any, Protocol

from fixturesmith._traits.table import Table

if TYPE_CHECKING:
    from fixturesmith._traits.trait import Trait

# The user's rule. It may raise anything.
Count = Callable[[Table], Any]
Edit = Callable[[Table], Table]
# The rule's answer when the rows are read another way.
Recount = Callable[[Count, Table], Any]


class RuleProbe(Protocol):
    """What trying the user's rule has shown about it."""

    @property
    def reads(self) -> Collection[str]:
        """The fields that its value depends on."""

    @property
    def mentions(self) -> Collection[str]:
        """The strings in its code."""

    @property
    def is_additive(self) -> bool:
        """Whether its value on unrelated rows is the sum of its values on each."""

    @property
    def merges_copies(self) -> bool:
        """Whether its value stays the same when every row stands twice."""

    def counted(self, table: Table) -> Table:
        """The rows, but for the kinds that it passes over. Evidence counts only among these."""

    def adds_up_after(self, edit: Edit) -> bool:
        """Whether it merges no rows at all, once they are edited."""

    def is_changed_by(self, edit: Edit) -> bool: ...

    def is_lowered_by(self, edit: Edit) -> bool: ...


@dataclass(frozen=True)
class Reading:
    # Together they are a rival's id, `kind:subject`.
    kind: str
    subject: str
    # It follows the trait's sentence.
    question: str
    # From 0 to 1: how likely it is that the user meant this, given the evidence for the trait.
    likelihood: float
    recount: Recount
    # What to say and show in place of the trait that suggested it, if that is too broad.
    trait: "Trait | None" = None


def edited(edit: Edit) -> Recount:
    """The rule's answer on edited rows."""
    return lambda count, table: count(edit(table))


def combined(values: Iterable[Any], sign: int = 1) -> Any:
    """The first value plus, or minus, the others. Those with parts are added part by part."""
    total, *others = values
    for value in others:
        total = _add(total, value, sign)
    return total


def _add(total: Any, value: Any, sign: int) -> Any:
    # SQL gives null for the sum of no rows.
    if value is None:
        return total
    if isinstance(value, Mapping):
        merged = dict(total or {})
        for key, inner in value.items():
            merged[key] = _add(merged.get(key), inner, sign)
        return merged
    if isinstance(value, tuple):
        parts = zip(total or [None] * len(value), value, strict=True)
        return tuple(_add(one, other, sign) for one, other in parts)
    if is_dataclass(value) and not isinstance(value, type):
        names = [each.name for each in fields(value)]
        sums = {n: _add(getattr(total, n, None), getattr(value, n), sign) for n in names}
        return replace(value, **sums)
    if type(value).__name__ == "Series":
        return sign * value if total is None else total.add(sign * value, fill_value=0)
    if isinstance(value, bool) or not isinstance(value, Number):
        raise TypeError(f"a {type(value).__name__} can't be added up")
    amount: Any = value
    return (total or 0) + sign * amount
