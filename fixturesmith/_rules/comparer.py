"""Calling two rules on one ledger, and comparing what they return."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._rules.caller import Answer, Caller, always_raises, calling
from fixturesmith._rules.feeder import Encode
from fixturesmith._rules.rule import OBJECTS, ROWS, RulePair
from fixturesmith._shape.model import Shape

# A ledger uses up one try, and one more for each so many rows.
ROWS_PER_TRY = 10
ORDINALS = {"a": "first", "b": "second"}


@dataclass(frozen=True)
class Comparison:
    """What both rules did with one ledger."""

    ledger: Sequence[Row]
    a: Answer
    b: Answer
    differs: bool

    @property
    def raised(self) -> str | None:
        """Which rule raised where the other returned."""
        if not self.differs or (self.a.error is None and self.b.error is None):
            return None
        return "a" if self.a.error is not None else "b"

    @property
    def both_raised(self) -> bool:
        return self.a.error is not None and self.b.error is not None


class Comparer:
    """Calls the right rule, "a", and the wrong one, "b", and keeps count of the work."""

    def __init__(self, caller: Caller, rules: RulePair) -> None:
        self.caller = caller
        self.rules = dict(zip("ab", rules, strict=True))
        self.tried = 0
        # The tries used up, of which a long ledger takes several.
        self.spent = 0
        self.longest = 0
        # The rules that have returned a value for at least one ledger with rows.
        self.returned: set[str] = set()

    @property
    def is_out_of_time(self) -> bool:
        return self.caller.is_out_of_time

    @property
    def watchable(self) -> list[str]:
        """The rules that are handed the rows themselves, whose lookups can thus be watched."""
        rules = self.rules.items()
        return [side for side, rule in rules if rule.sees_keys and rule.takes in (ROWS, OBJECTS)]

    def compare(self, ledger: Sequence[Row]) -> Comparison:
        self.tried += 1
        self.spent += 1 + len(ledger) // ROWS_PER_TRY
        self.longest = max(self.longest, len(ledger))
        a, b = self.call("a", ledger, copy=True), self.call("b", ledger, copy=True)
        return Comparison(ledger, a, b, not a.agrees_with(b))

    def call(self, side: str, rows: Sequence[Row], *, copy: bool = False) -> Answer:
        answer = self.caller.call(self.rules[side], rows, copy=copy)
        if rows and answer.error is None:
            self.returned.add(side)
        return answer

    def confirm(self, comparison: Comparison) -> None:
        """Refuse a rule that gives two answers for one ledger."""
        self.caller.confirm(self.rules["a"], comparison.ledger, comparison.a)
        self.caller.confirm(self.rules["b"], comparison.ledger, comparison.b)

    def require_values(self, row: Row) -> None:
        """Refuse a rule that has never returned a value. `row` may be quoted in the error."""
        for side in self.rules:
            if side not in self.returned and self.call(side, [row], copy=True).error:
                raise self.always_raises(side, row)

    def always_raises(self, side: str, row: Row) -> Error:
        return always_raises(self.rules[side], self.call(side, [row], copy=True))


@contextmanager
def comparing(
    rules: RulePair, shape: Shape | None, encode: Encode | None = None, seconds: float | None = None
) -> Iterator[Comparer]:
    with calling(shape, encode, seconds) as caller:
        yield Comparer(caller, rules)
