"""What the command and its child processes tell each other."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from fixturesmith._core.rows import Row
from fixturesmith._invariants.invariant import Invariant
from fixturesmith._mutate.differences import Difference
from fixturesmith._shape.model import Shape

# A file, named from the project's root, and a line in it.
Place = tuple[str, int]
# The name under which code is recorded if no single test owns it, as in a shared fixture.
SHARED = ""


@dataclass(frozen=True)
class TestJob:
    """Run pytest."""

    arguments: tuple[str, ...]
    # The tests to leave out, and the files that hold no others.
    deselect: frozenset[str] = frozenset()
    ignore: frozenset[str] = frozenset()
    stop_early: bool = False
    # The tests to run before the others.
    first: frozenset[str] = frozenset()
    # Record the calls into the project's code, and the lines that run in these files.
    record: Mapping[str, bytes] = field(default_factory=dict)
    # Libraries that the tests are known to import.
    preload: tuple[str, ...] = ()


@dataclass
class Slot:
    """A place where rows enter a call, so that a replay can put other rows there."""

    # "rows", "row", "lines", "text", "frame", "file", "objects" or "object".
    kind: str
    # The value as the test gave it; for a file, its bytes; for objects, their attributes.
    value: Any
    # Its index in the call's `arguments`, if it is itself one of them.
    argument: int | None = None


@dataclass
class Call:
    """One call from a test into the project's code."""

    test: str
    function: str
    caller: Place
    # The function, its arguments and what the test had patched, pickled.
    payload: bytes = b""
    slots: list[Slot] = field(default_factory=list)
    # The position or the keyword of each argument.
    arguments: tuple[int | str, ...] = ()
    is_async: bool = False
    # Whether the payload has any patches.
    is_patched: bool = False
    is_async_generator: bool = False
    # The attributes of its class for which `self` has a value of its own.
    hiding: frozenset[str] = frozenset()
    # The short strings and numbers among its arguments.
    constants: list[str | float] = field(default_factory=list)
    # The numbers of the earlier calls that made or changed its arguments.
    needs: frozenset[int] = frozenset()
    # Whether it only prepares something for a later call.
    passed_on: bool = False
    # Whether its result is passed on in a list, as in `count([parse(row) for row in rows])`.
    collected: bool = False
    folder: str = ""
    argv: list[str] = field(default_factory=list)
    environment: dict[str, str | None] = field(default_factory=dict)
    # What it read, by path; None for a folder.
    files: dict[str, bytes | None] = field(default_factory=dict)
    lines: set[Place] = field(default_factory=set)
    # The constants that had been replaced, as (name, key or None), and where if that is known.
    patched: dict[tuple[str, object], Place | None] = field(default_factory=dict)
    result: Any = None
    seconds: float = 0
    # Why it can't be replayed.
    problem: str | None = None


@dataclass
class Recording:
    """All that the recorder saw of one test run."""

    # The folder that held the copy and its temporary files.
    workspace: str = ""
    search_path: list[str] = field(default_factory=list)
    # For each of the project's files that was imported, its module's name.
    modules: dict[str, str] = field(default_factory=dict)
    # The files of modules that are named like a mutated file but are not in the copy.
    namesakes: list[str] = field(default_factory=list)
    # By test: the lines that ran, and those whose result may have been kept for later tests.
    lines: dict[str, set[Place]] = field(default_factory=dict)
    remembered: set[Place] = field(default_factory=set)
    # The lines that ran outside any call from a test, as on import.
    loose: set[Place] = field(default_factory=set)
    # By test: how it ran code that can't be watched.
    unwatched: dict[str, str] = field(default_factory=dict)
    # The tests of those for which `elsewhere` says nothing, so that they may run any code.
    untraced: set[str] = field(default_factory=set)
    # By test: the first lines of the functions that ran there.
    elsewhere: dict[str, set[Place]] = field(default_factory=dict)
    calls: list[Call] = field(default_factory=list)
    # The tests that failed, whose calls are no evidence.
    failed: set[str] = field(default_factory=set)

    def leave_out(self, tests: Collection[str]) -> None:
        self.failed.update(tests)
        for test in tests:
            self.lines[test] = set()
            self.unwatched.pop(test, None)
            self.elsewhere.pop(test, None)

    def for_replay(self, numbers: Collection[int]) -> "Recording":
        """Just what it takes to make these calls again. A whole recording can be very large."""
        needed = {*numbers, *(each for number in numbers for each in self.calls[number].needs)}
        blank = Call(SHARED, "", ("", 0), folder=self.workspace)
        calls = [call if number in needed else blank for number, call in enumerate(self.calls)]
        return Recording(self.workspace, self.search_path, self.modules, calls=calls)


@dataclass
class TestReport:
    """The answer to a TestJob."""

    code: int = 0
    passed: list[str] = field(default_factory=list)
    # For each test or file that failed, the last line of its error.
    failed: dict[str, str] = field(default_factory=dict)
    # By test, with its set-up.
    seconds: dict[str, float] = field(default_factory=dict)
    recording: Recording | None = None
    # The slow libraries that the tests imported.
    libraries: tuple[str, ...] = ()


@dataclass(frozen=True)
class ReplayJob:
    """Replay recorded calls on the original and on a mutant."""

    recording: Recording
    # The numbers of the calls whose results the tests look at.
    observed: tuple[int, ...]
    # The calls during which the changed code was seen to run, and those that use their results.
    dependent: frozenset[int]
    file: str
    content: bytes
    # The changed function, if it is one.
    function: str | None
    # The text in which to look for the fields and constants that matter.
    focus: str
    # The mutant's text before and after.
    change: str
    # The likeliest first.
    shapes: tuple[Shape, ...]
    tries: int
    # Whether to leave out the ledger's rows if the calls are slow, since a longer job can follow.
    is_brief: bool = False
    # Whether to go on to random ledgers, which are slow to make.
    is_thorough: bool = False
    # With a real ledger, the job is to run both versions on that. It is a pickled `Learned`.
    ledger: bytes | None = None
    preload: tuple[str, ...] = ("fixturesmith._mutate.replay.run",)


@dataclass(frozen=True)
class Script:
    """A replay as Python that needs nothing of the test's."""

    imports: tuple[str, ...]
    statements: tuple[str, ...]
    # The expression for the last call.
    subject: str


@dataclass(frozen=True)
class AddedRows:
    """A witness: rows that make the two versions differ, once added to those of a call."""

    call: int
    rows: list[Row]
    # Their indexes among those of the call, if it won't do to put them last.
    positions: tuple[int, ...]
    # What both versions do without the rows, as in "return 1".
    tied: str
    differences: tuple[Difference, ...]
    realism: str
    breaks: tuple[Invariant, ...]
    allow: tuple[str, ...]
    # Whether the rows are for a new call, and not to be added to the recorded one's.
    alone: bool
    # The position or keyword of the list that takes the rows, if the test passes one directly.
    argument: int | str | None
    # Python for each row as the call takes it, if there is any, and the imports that it needs.
    sources: tuple[str, ...] | None
    imports: tuple[str, ...]
    # Whether the call takes objects, and not the rows themselves.
    are_objects: bool
    # The call with these rows, if it can be written out.
    script: Script | None = None


@dataclass
class Replayed:
    """The answer to a ReplayJob."""

    # By call.
    differences: dict[int, tuple[Difference, ...]] = field(default_factory=dict)
    problems: dict[int, str] = field(default_factory=dict)
    scripts: dict[int, Script | None] = field(default_factory=dict)
    # How many calls gave the same on both versions.
    same: int = 0
    # How many calls were too slow for the budget.
    skipped: int = 0
    # Whether a longer search may find a witness, or a more real one.
    could_improve: bool = False
    witness: AddedRows | None = None
    tried: int = 0
    # Why the search could not settle it.
    doubt: str | None = None


@dataclass(frozen=True)
class Example:
    """A few real rows, masked, on which the two versions differ."""

    rows: list[Row]
    lines: list[int]
    # The fields that the difference depends on.
    fields: Sequence[str]
    a: str
    b: str


@dataclass(frozen=True)
class OnLedger:
    """Both versions on all of a real ledger: the answer to a ReplayJob that has one."""

    # With the keys that `separate` gives it. None if they could not be run, for this `problem`.
    whole: dict[str, Any] | None = None
    problem: str | None = None
    # The call, and the part of its result, that the values are of.
    subject: str = ""
    # The project's function that read the ledger, if the call takes objects.
    loader: str | None = None
    # Whether the call only takes the rows in the order of their times.
    is_sorted: bool = False
    # How far apart the values are, as a share of the larger.
    distance: float = 0
    example: Example | None = None

    @property
    def differs(self) -> bool:
        return bool(self.whole and self.whole["differs"])
