"""One pass over a ledger: what its rows break, and when each field and value appears."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any, NamedTuple

from fixturesmith._core import paths
from fixturesmith._core.rows import Row, Scalar
from fixturesmith._infer.plan import KEY_BUDGET
from fixturesmith._ledger.ledger import Ledger
from fixturesmith._ledger.records import Record
from fixturesmith._shape.invariants import FEWEST_ROWS, Condition, Invariant
from fixturesmith._shape.model import Shape
from fixturesmith._shape.violations import Violation, across_rows, row_violations

# In all the kinds of row that are remembered.
_MOST_VALUES_REMEMBERED = 300_000
_DIGEST_BYTES = 12


class Sign(NamedTuple):
    """Something that a row can show: a field that is not null, or one value of a field."""

    path: str
    values: tuple[Scalar, ...] = ()

    def __str__(self) -> str:
        return str(Condition(self.path, values=self.values))


@dataclass
class Trace:
    """The rows, by number, in which a sign appears."""

    first: int
    first_place: tuple[int, int]
    last: int = 0
    last_place: tuple[int, int] = (0, 0)
    count: int = 0
    # How many gaps lie between them, and the length of the longest.
    gaps: int = 0
    longest_gap: int = 0


@dataclass(eq=False)
class Breach:
    """One way in which rows break the shape, with the first row that does."""

    violation: Violation
    record: Record
    rows: int = 0


@dataclass
class Survey:
    rows: int = 0
    traces: dict[Sign, Trace] = field(default_factory=dict)
    breaches: dict[object, Breach] = field(default_factory=dict)
    # Unique keys with too many values to remember them all.
    sampled_keys: list[str] = field(default_factory=list)


def survey(ledger: Ledger, shape: Shape, on_rows: Callable[[int], None]) -> Survey:
    found, judge = Survey(), _RowJudge(shape)
    invariants = [*across_rows(shape), *_formats(shape)]
    limit = KEY_BUDGET // max(1, sum(each.kind == "unique" for each in invariants))
    watches = [_Watch(shape, invariant, limit) for invariant in invariants]
    for record in ledger.records():
        found.rows += 1
        signs, violations = judge.examine(record.row)
        _follow(found, signs, (record.file, record.line))
        broken = [each for watch in watches for each in watch.see(record.row, found.rows)]
        for key, violation in (*violations.items(), *((v.invariant, v) for v in broken)):
            if key not in found.breaches:
                found.breaches[key] = Breach(violation, record)
            found.breaches[key].rows += 1
        if not found.rows % 10_000:
            on_rows(found.rows)
    found.sampled_keys = [watch.field.path for watch in watches if watch.is_sampling]
    return found


def _formats(shape: Shape) -> Iterator[Invariant]:
    """Code that parses times and numbers from text breaks when their layout changes."""
    for path, each in shape.fields.items():
        texts = each.types.get("string", 0)
        if each.layout and texts >= FEWEST_ROWS and not each.misfits:
            yield Invariant("format", texts, texts, then=Condition(path))


def _follow(found: Survey, signs: frozenset[Sign], place: tuple[int, int]) -> None:
    number = found.rows
    for sign in signs:
        trace = found.traces.get(sign)
        if trace is None:
            trace = found.traces[sign] = Trace(number, place)
        elif gap := number - trace.last - 1:
            trace.gaps += 1
            trace.longest_gap = max(trace.longest_gap, gap)
        trace.last, trace.last_place = number, place
        trace.count += 1


Verdict = tuple[frozenset[Sign], dict[object, Violation]]


class _RowJudge:
    """Rows that differ only in free values break the same things, so each kind is judged once."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.closed = {path for path, each in shape.fields.items() if each.values}
        self.verdicts: dict[object, Verdict] = {}
        self.remembered = 0

    def examine(self, row: Row) -> Verdict:
        closed = self.closed
        kind = tuple(
            (
                path,
                type(value),
                value if path in closed and type(value) not in (dict, list) else None,
            )
            for path, value in self.shape.walk(row)
        )
        if kind not in self.verdicts:
            if self.remembered >= _MOST_VALUES_REMEMBERED:
                self.verdicts, self.remembered = {}, 0
            self.remembered += len(kind)
            violations = [*filter(self._matters, row_violations(self.shape, row))]
            violations += self._newly_filled(row)
            self.verdicts[kind] = signs_of(self.shape, row), {_key(v): v for v in violations}
        return self.verdicts[kind]

    def _newly_filled(self, row: Row) -> Iterator[Violation]:
        """A CSV column that was always empty is, once filled, a new field."""
        rows = self.shape.rows
        for path, value in self.shape.walk(row):
            if path in self.shape.fields and not self.shape.fields[path].present:
                never = Invariant("field", rows, rows, then=Condition(path))
                yield Violation(never, path, path, value=value)

    def _matters(self, violation: Violation) -> bool:
        invariant, fields = violation.invariant, self.shape.fields
        # Real values can't be compared with stand-ins.
        if any(each.values and fields[each.path].masked for each in invariant.conditions):
            return False
        # New amounts and new names are what a living ledger has.
        return (
            fields[violation.path].tag if invariant.kind == "values" else invariant.kind != "range"
        )


def signs_of(shape: Shape, row: Row) -> frozenset[Sign]:
    signs = set()
    for path, value in shape.walk(row):
        if (known := shape.fields.get(path)) is None:
            continue
        if value is not None:
            signs.add(Sign(path))
        if value is None or (not known.masked and known.has_value(value)):
            signs.add(Sign(path, (value,)))
    return frozenset(signs)


def _key(violation: Violation) -> object:
    kind = violation.invariant.kind
    if kind == "type":
        return kind, violation.path, type(violation.value)
    return (kind, violation.path, violation.value) if kind == "values" else violation.allow


class _Watch:
    """Watches one unique key, one field that is in order, or one format."""

    def __init__(self, shape: Shape, invariant: Invariant, limit: int) -> None:
        self.invariant = invariant
        self.field = shape.fields[invariant.conditions[0].path]
        # The rows that the shape was made from may break what was only estimated.
        self.excused = shape.rows if invariant.estimated else 0
        # The digests below a ceiling, which is halved whenever there are more than the limit.
        self.seen: set[int] = set()
        self.limit, self.ceiling, self.is_sampling = limit, 256**_DIGEST_BYTES, False
        self.previous: Any = None

    def see(self, row: Row, number: int) -> Iterator[Violation]:
        path = self.field.path
        for value in paths.values_at(row, path):
            is_key = isinstance(value, str | int | float) and str(value).strip()
            if is_key and self._is_broken_by(value) and number > self.excused:
                yield Violation(self.invariant, path, allow="", value=value)
                return

    def _repeats(self, value: Any) -> bool:
        plain = int(value) if isinstance(value, float) and value.is_integer() else value
        digest = int.from_bytes(blake2b(repr(plain).encode(), digest_size=_DIGEST_BYTES).digest())
        if digest in self.seen:
            return True
        if digest < self.ceiling:
            self.seen.add(digest)
        if len(self.seen) > self.limit:
            self.ceiling, self.is_sampling = self.ceiling // 2, True
            self.seen = {each for each in self.seen if each < self.ceiling}
        return False

    def _is_broken_by(self, value: Any) -> bool:
        if self.invariant.kind == "unique":
            return self._repeats(value)
        place, previous = self.field.magnitude(value), self.previous
        if self.invariant.kind == "format":
            return place is None and isinstance(value, str)
        if place is None:
            return False
        self.previous = place
        if previous is None:
            return False
        return bool(place < previous if self.invariant.kind == "ascending" else place > previous)
