"""Calling a rule, and what comes of the call."""

import inspect
import tempfile
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row, fresh
from fixturesmith._core.words import counted
from fixturesmith._rules.awaiting import awaited
from fixturesmith._rules.errors import UnusableRule
from fixturesmith._rules.feeder import Encode, Feeder
from fixturesmith._rules.guard import Guard
from fixturesmith._rules.isolation import Isolation
from fixturesmith._rules.project_loaders import via_advice, written_annotation
from fixturesmith._rules.rule import Rule
from fixturesmith._rules.snapshots import are_equal, show, snapshot_of
from fixturesmith._rules.watchdog import Hung, Watchdog
from fixturesmith._shape.model import Shape

DEFAULT_TIMEOUT = 10.0
_REPLAYS = 4


@dataclass(frozen=True)
class Answer:
    """What one rule returned or raised."""

    value: Any = None
    snapshot: Any = None
    error: BaseException | None = None
    # The Python that does to a call what was done to get `value`, such as "list({})".
    template: str = "{}"

    @classmethod
    def of(cls, value: Any) -> "Answer":
        return cls(value, snapshot_of(value))

    def __str__(self) -> str:
        if self.error is None:
            return show(self.snapshot)
        return f"raises {type(self.error).__name__}: {self.error}".removesuffix(": ")

    def agrees_with(self, other: "Answer") -> bool:
        if self.error is not None or other.error is not None:
            return self.error is not None and other.error is not None
        try:
            return are_equal(self.snapshot, other.snapshot)
        except (TypeError, ValueError, ArithmeticError):
            return str(self) == str(other)


@contextmanager
def calling(
    shape: Shape | None,
    encode: Encode | None = None,
    seconds: float | None = None,
    *,
    guarded: bool = False,
) -> Iterator["Caller"]:
    """A Caller for any rules over this shape. `seconds` starts its clock.

    If it is `guarded`, a rule can't use the network, or change any file but a temporary one.
    """
    watchdog = Watchdog(max(seconds, 1) if seconds else DEFAULT_TIMEOUT)
    deadline = time.monotonic() + seconds if seconds else None
    with (
        closing(Feeder(shape, encode)) as feeder,
        closing(Isolation()) as isolation,
        watchdog.watching(),
    ):
        guard = _guard_of(feeder.scratch) if guarded else None
        yield Caller(feeder, isolation, watchdog, deadline, guard)


def _guard_of(scratch: Path) -> Guard:
    # A rule may well be a call of `jq`, or of a program in another language.
    return Guard(
        lambda path: Path(path).is_relative_to(scratch),
        "its temporary folder",
        allows_processes=True,
    )


@dataclass(frozen=True)
class Caller:
    """Calls rules. What one raises, prints or does to the current folder stays with it."""

    feeder: Feeder
    _isolation: Isolation
    _watchdog: Watchdog
    _deadline: float | None
    _guard: Guard | None

    @property
    def refusals(self) -> Sequence[str]:
        """Why the guard has stopped calls so far."""
        return self._guard.refusals if self._guard else ()

    @property
    def timeout(self) -> float:
        """How long one call may take."""
        return self._watchdog.timeout

    @property
    def is_out_of_time(self) -> bool:
        return self._deadline is not None and time.monotonic() > self._deadline

    def call(
        self, rule: Rule, ledger: Sequence[Row], *, copy: bool = True, timeout: float | None = None
    ) -> Answer:
        """What the rule does with its own copy of the rows. Raises `rule-hangs` if it is slow."""
        # A query never gets hold of the rows themselves.
        rows = [fresh(row) for row in ledger] if copy and not rule.sql else list(ledger)
        timeout = timeout or self.timeout
        try:
            with self._isolation:
                return self._answer(rule, rows, timeout)
        except Hung:
            raise Error(
                "rule-hangs",
                f"{rule.name} did not return within {timeout:g} s on "
                f"{counted(len(ledger), 'row')}. If it is only slow, allow it more with --seconds.",
            ) from None

    def _answer(self, rule: Rule, rows: list[Row], timeout: float) -> Answer:
        try:
            # The clock starts after this, so that importing pandas is not held against the rule.
            argument = self.feeder.argument(rule, rows)
            self._watchdog.deadline = time.monotonic() + timeout
            try:
                with self._guarded(self._guard) if self._guard else nullcontext():
                    if rule.loader:
                        argument = awaited(rule.loader.function(argument))
                    return _finished(rule.function(argument))
            finally:
                self._watchdog.deadline = None
        except (Hung, KeyboardInterrupt, UnusableRule):
            raise
        except BaseException as error:  # also SystemExit, `pytest.fail` and a cancellation
            return Answer(error=error.with_traceback(None))

    @contextmanager
    def _guarded(self, guard: Guard) -> Iterator[None]:
        earlier, tempfile.tempdir = tempfile.tempdir, str(self.feeder.scratch)
        try:
            with guard.watching():
                yield
        finally:
            tempfile.tempdir = earlier

    def confirm(self, rule: Rule, ledger: Sequence[Row], answer: Answer) -> None:
        """Refuse a rule that gives two answers for one ledger."""
        for _ in range(_REPLAYS):
            if not answer.agrees_with(self.call(rule, ledger)):
                raise Error(
                    "rule-unstable",
                    f"{rule.name} gave two answers for the same {counted(len(ledger), 'row')}. "
                    "It must not depend on the time, on chance or on earlier calls.",
                )


def always_raises(rule: Rule, answer: Answer) -> Error:
    """The error for a rule that gave no value on any ledger. `answer` is from one masked row."""
    advice = (
        "If it takes a DataFrame, a path or a folder, add --takes; "
        "if what a loader makes, add --via."
    )
    if loaders := via_advice(rule):
        advice = f"If it takes what your own loader makes, use {loaders}."
        if not written_annotation(rule):
            advice += " If a DataFrame, a path or a folder, add --takes."
    outcome = str(answer).rstrip(".")
    message = f"{rule.name} raises on every ledger tried. On one row it {outcome}. {advice}"
    return Error("rules-always-raise", message)


def _finished(value: Any) -> Answer:
    """The answer once a coroutine has been awaited and a generator used up."""
    template = "{}"
    if type(value) is int:  # by far the commonest
        return Answer(value, value)
    if isinstance(value, AsyncIterator):
        value, template = awaited(value), "asyncio.run(as_list({}))"
    elif inspect.isawaitable(value):
        value, template = awaited(value), "asyncio.run({})"
    if isinstance(value, Iterator):
        value, template = list(value), f"list({template})"
    return Answer(value, snapshot_of(value), template=template)
