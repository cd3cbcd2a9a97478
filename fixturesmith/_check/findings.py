"""What `check` reports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

THIN_ROW = "thin-row"
UNKNOWN_FIELD = "unknown-field"
WRONG_TYPE = "wrong-type"
UNSEEN_VALUE = "unseen-value"
# Only with --strict.
UNSEEN_COMBINATION = "unseen-combination"
UNCOVERED_FIELD = "uncovered-field"
TIED_COUNTS = "tied-counts"
EQUAL_FIELDS = "equal-fields"
UNREPEATED_KEY = "unrepeated-key"
MISSING_TRAIT = "missing-trait"
BROKEN_RELATION = "broken-relation"
# Not a finding about rows: the file could not be judged.
UNREADABLE = "unreadable"

CODES = (
    THIN_ROW,
    UNKNOWN_FIELD,
    WRONG_TYPE,
    UNSEEN_VALUE,
    UNSEEN_COMBINATION,
    UNCOVERED_FIELD,
    TIED_COUNTS,
    EQUAL_FIELDS,
    UNREPEATED_KEY,
    MISSING_TRAIT,
    BROKEN_RELATION,
    UNREADABLE,
)
# A fact that rests on fewer rows than this may be an accident of history.
FEW_ROWS = 20


@dataclass(frozen=True, order=True)
class Finding:
    """One line of the report."""

    file: str
    line: int
    code: str
    message: str
    # The NAME of the ledger that it was judged against, and the fields at fault.
    ledger: str = ""
    fields: tuple[str, ...] = ()


class Weakness(NamedTuple):
    """A finding of `--strict`, before it has a place."""

    code: str
    message: str
    fields: Sequence[str]


@dataclass(frozen=True)
class Fix:
    """The fields that `--fix` gave one row."""

    file: str
    line: int
    fields: tuple[str, ...]
    # Those that rest on few real rows, each with how many.
    rare: Mapping[str, int]


@dataclass(frozen=True)
class Reverted:
    """A fix that `--verify` took back, since the tests depend on the row being thin."""

    file: str
    line: int
    fields: tuple[str, ...]
    # Those that failed with it, as far as the command's output names them.
    tests: tuple[str, ...]


@dataclass
class Outcome:
    """All that one run of `check` found and did."""

    # Whether fixes are written, or only worked out.
    is_written: bool
    files: int = 0
    rows: int = 0
    findings: list[Finding] = field(default_factory=list)
    # How many findings a comment or the `ignore` setting covered.
    ignored: int = 0
    # How many findings the baseline covered, and the baseline files that were written.
    in_baseline: int = 0
    baselines: list[str] = field(default_factory=list)
    unreadable: list[Finding] = field(default_factory=list)
    # Named files of a type that holds no fixtures.
    skipped_files: list[str] = field(default_factory=list)
    # The ledgers that had fake rows but too few real ones to judge them by, each with how many.
    too_short: dict[str, int] = field(default_factory=dict)
    # The data files that differ from a shape, but look like real captures and so were passed.
    recordings: list[str] = field(default_factory=list)
    fixes: list[Fix] = field(default_factory=list)
    reverted: list[Reverted] = field(default_factory=list)
    # For each file that `--fix` changes: its text before and after.
    fixed_texts: dict[str, tuple[str, str]] = field(default_factory=dict)
