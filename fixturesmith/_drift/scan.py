"""One pass over a ledger: which fields its rows have, and when each field and value appears.

Rows are known here by their numbers, from 1. Each part of the ledger is scanned on its own, and the
scans merge to the same result however it was split.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial

from fixturesmith._core import paths
from fixturesmith._core.collector import collector_paused
from fixturesmith._core.rows import Row
from fixturesmith._drift.columns import Columns, Sign
from fixturesmith._drift.proof import are_rows_in_doubt, names_masked_value
from fixturesmith._drift.stretches import Trace, fields_needing_history, is_newest_first
from fixturesmith._invariants.invariant import Condition
from fixturesmith._invariants.of_fields import FieldFact
from fixturesmith._judge.rows import Violation, row_violations
from fixturesmith._ledger.ledger import Ledger
from fixturesmith._ledger.parallel import map_parts
from fixturesmith._ledger.records import Batch, runs_of_rows
from fixturesmith._sample.learn import Learned
from fixturesmith._shape.model import Shape

MAX_VALUES_SHOWN = 6
# In all the outlines whose violations are remembered.
_MAX_VALUES_REMEMBERED = 300_000
# Enough to repay making columns.
_ROWS_AT_ONCE = 1_000
_MAX_NEWEST_ROWS = 5_000


@dataclass(eq=False)
class Breach:
    """One way in which rows break the shape."""

    # As the first of those rows has it.
    violation: Violation
    first_row: int
    rows: int = 0
    # For a tag: the `repr` of its first few new values, each with its first row.
    values: dict[str, int] = field(default_factory=dict)

    def add_value(self, value: str, row: int) -> None:
        if len(self.values) <= MAX_VALUES_SHOWN:  # one extra tells that there are more
            self.values.setdefault(value, row)


# What a row breaks, under the key of each breach.
Verdict = dict[object, list[Violation]]


@dataclass
class Scan:
    """What a run of rows breaks, and where each sign appears in it."""

    rows: int = 0
    traces: dict[Sign, Trace] = field(default_factory=dict)
    breaches_by_key: dict[object, Breach] = field(default_factory=dict)

    def add_verdict(self, verdict: Verdict, row: int) -> None:
        for key, violations in verdict.items():
            breach = self._breach(key, violations[0], row)
            breach.rows += 1
            if breach.violation.invariant.kind == "values":
                for value in sorted(repr(each.value) for each in violations):
                    breach.add_value(value, row)

    def add_columns(self, columns: Columns) -> None:
        for sign, rows in columns.signs().items():
            self._add_trace(sign, Trace.of(rows))

    def absorb(self, later: "Scan") -> None:
        offset = self.rows
        self.rows += later.rows
        for sign, trace in later.traces.items():
            self._add_trace(sign, trace.moved(offset))
        for key, more in later.breaches_by_key.items():
            breach = self._breach(key, more.violation, more.first_row + offset)
            breach.rows += more.rows
            for value, row in more.values.items():
                breach.add_value(value, row + offset)

    def _breach(self, key: object, violation: Violation, row: int) -> Breach:
        if key not in self.breaches_by_key:
            self.breaches_by_key[key] = Breach(violation, row)
        return self.breaches_by_key[key]

    def _add_trace(self, sign: Sign, trace: Trace) -> None:
        earlier = self.traces.get(sign)
        self.traces[sign] = earlier.followed_by(trace) if earlier else trace


def scan(learned: Learned, old: Shape, on_progress: Callable[[float], None]) -> Scan:
    """Read a ledger against its committed shape, as far as learning it has left anything open."""
    new = learned.raw
    if not are_rows_in_doubt(old, new):
        traces = _newest_traces(learned, old)
        if watched := fields_needing_history(old, new.rows, traces):
            traces |= _whole_traces(learned.ledger, old, watched)
        return Scan(new.rows, traces)
    work = partial(scan_part, old, new.maps - old.maps)
    with closing(map_parts(learned.ledger, work, learned.settings, on_progress)) as parts:
        whole = next(parts)
        for part in parts:
            whole.absorb(part)
    return whole


def _newest_traces(learned: Learned, old: Shape) -> dict[Sign, Trace]:
    # Learning kept as many rows as there is room for, which is fewer if they are long.
    count, total = min(_MAX_NEWEST_ROWS, len(learned.numbered)), learned.raw.rows
    newest = range(count) if is_newest_first(old) else range(total - count, total)
    columns = Columns(old)
    for number, record in learned.ledger.records_at(newest).items():
        columns.add(record.row, number + 1)
    return {sign: Trace.of(rows) for sign, rows in columns.signs().items()}


@collector_paused()
def _whole_traces(ledger: Ledger, shape: Shape, watched: set[str]) -> dict[Sign, Trace]:
    """The traces of a few fields, with no row judged."""
    found, columns = Scan(), Columns(shape, only=watched)
    for rows in ledger.reread(map(paths.top_key, watched)):
        columns.add_all(rows, found.rows + 1)
        found.rows += len(rows)
        found.add_columns(columns)
        columns.clear()
    return found.traces


@collector_paused()
def scan_part(shape: Shape, new_maps: frozenset[str], batches: Iterable[Batch]) -> Scan:
    """`new_maps` are objects whose keys have turned into data."""
    found, judge = Scan(), _Judge(shape, new_maps)
    for rows in runs_of_rows(batches, _ROWS_AT_ONCE):
        columns = Columns(shape)
        for number, row in enumerate(rows, found.rows + 1):
            if verdict := judge.verdict(row, outline=columns.add(row, number)):
                found.add_verdict(verdict, number)
        found.rows += len(rows)
        found.add_columns(columns)
    return found


class _Judge:
    """Judging a row is slow, so it is done once for each outline."""

    def __init__(self, shape: Shape, new_maps: frozenset[str]) -> None:
        self._shape, self._new_maps = shape, new_maps
        self._verdicts: dict[object, Verdict] = {}
        self._remembered = 0

    def verdict(self, row: Row, outline: object) -> Verdict:
        verdict = self._verdicts.get(outline)
        if verdict is None:
            if self._remembered > _MAX_VALUES_REMEMBERED:
                self._verdicts, self._remembered = {}, 0
            values = list(self._shape.walk(row))
            self._remembered += len(values)
            verdict = self._verdicts[outline] = {}
            for violation in self._violations(row, [path for path, _ in values]):
                verdict.setdefault(_breach_key(violation), []).append(violation)
        return verdict

    def _violations(self, row: Row, present: list[str]) -> Iterator[Violation]:
        shape = self._shape
        for violation in filter(self._is_drift, row_violations(shape, row)):
            holder = paths.parent(violation.path)
            if violation.invariant.kind == "field" and holder in self._new_maps:
                any_key = paths.child(holder, paths.Marker.ANY_KEY)
                violation = replace(violation, path=any_key, allow=any_key)
            yield violation
        for path in present:
            # A CSV column that was always empty is, once filled, a new field.
            if path in shape.fields and not shape.fields[path].present:
                never = FieldFact("field", shape.rows, shape.rows, then=Condition(path))
                yield Violation(never, path, path)

    def _is_drift(self, violation: Violation) -> bool:
        invariant, fields = violation.invariant, self._shape.fields
        if names_masked_value(self._shape, invariant):
            return False
        # New amounts and new names are what a living ledger has.
        if invariant.kind == "values":
            return fields[violation.path].tag
        return invariant.kind != "range"


def _breach_key(violation: Violation) -> object:
    kind = violation.invariant.kind
    if kind == "type":
        return kind, violation.path, type(violation.value)
    return (kind, violation.path) if kind == "values" else violation.allow
