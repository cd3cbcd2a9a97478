"""Calling the two rules and comparing what they return."""

import io
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row, fresh
from fixturesmith._core.words import counted
from fixturesmith._rules.snapshots import show, snapshot_of
from fixturesmith._rules.watchdog import Hung, Watchdog

Call = Callable[[list[Row]], Any]

DEFAULT_PATIENCE = 10.0
# A ledger uses up one try, and one more for each so many rows.
ROWS_PER_TRY = 10
_REPLAYS = 4
ORDINALS = {"a": "first", "b": "second"}


@dataclass(frozen=True)
class Answer:
    """What one rule returned or raised."""

    value: Any = None
    snapshot: Any = None
    error: BaseException | None = None

    def __str__(self) -> str:
        if self.error is None:
            return show(self.snapshot)
        return f"raises {type(self.error).__name__}: {self.error}".removesuffix(": ")

    def agrees_with(self, other: "Answer") -> bool:
        if self.error is not None or other.error is not None:
            return self.error is not None and other.error is not None
        try:
            return bool(self.snapshot == other.snapshot)
        except (TypeError, ValueError, ArithmeticError):
            return str(self) == str(other)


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


class _Nowhere(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


class Comparer:
    """Calls the right rule, "a", and the wrong one, "b", and keeps count of the work."""

    def __init__(self, a: Call, b: Call, seconds: float | None = None) -> None:
        self.rules = {"a": a, "b": b}
        self.tried = 0
        # The tries used up, of which a long ledger takes several.
        self.spent = 0
        self.longest = 0
        # The rules that have returned a value for at least one ledger with rows.
        self.returned: set[str] = set()
        self._watchdog = Watchdog(max(seconds, 1) if seconds else DEFAULT_PATIENCE)
        self._deadline = time.monotonic() + seconds if seconds else None

    @contextmanager
    def running(self) -> Iterator["Comparer"]:
        """Rules are called only in here. What they print is dropped: it may quote real rows."""
        with self._watchdog.watching(), redirect_stdout(_Nowhere()), redirect_stderr(_Nowhere()):
            yield self

    @property
    def is_out_of_time(self) -> bool:
        return self._deadline is not None and time.monotonic() > self._deadline

    def compare(self, ledger: Sequence[Row]) -> Comparison:
        self.tried += 1
        self.spent += 1 + len(ledger) // ROWS_PER_TRY
        self.longest = max(self.longest, len(ledger))
        a, b = (self.call(side, [fresh(row) for row in ledger]) for side in "ab")
        return Comparison(ledger, a, b, not a.agrees_with(b))

    def call(self, side: str, rows: list[Row], then: Callable[[Any], Any] | None = None) -> Answer:
        """What one rule does with these very rows; with `then`, what that makes of its value."""
        size = len(rows)
        try:
            self._watchdog.since = time.monotonic()
            try:
                value = self.rules[side](rows)
                value = then(value) if then else value
                snapshot = snapshot_of(value)
            finally:
                self._watchdog.since = None
        except (Exception, SystemExit) as error:
            return Answer(error=error.with_traceback(None))
        except Hung:
            raise Error(
                "rule-hangs",
                f"The {ORDINALS[side]} rule did not return within {self._watchdog.patience:g} s on "
                f"{counted(size, 'row')}. If it is only slow, allow it more with --seconds.",
            ) from None
        if size:
            self.returned.add(side)
        # The snapshot has used a generator up, and holds what it gave.
        return Answer(snapshot if isinstance(value, Iterator) else value, snapshot)

    def confirm(self, comparison: Comparison) -> None:
        """Refuse a rule that gives two answers for one ledger."""
        for side, first in (("a", comparison.a), ("b", comparison.b)):
            again = (self.call(side, list(map(fresh, comparison.ledger))) for _ in range(_REPLAYS))
            if not all(first.agrees_with(result) for result in again):
                raise Error(
                    "rule-unstable",
                    f"The {ORDINALS[side]} rule gave two answers for the same "
                    f"{counted(len(comparison.ledger), 'row')}. It must not depend on the time, on "
                    "chance or on earlier calls.",
                )
