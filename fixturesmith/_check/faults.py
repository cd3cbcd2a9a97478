"""Which of a fake row's violations are sure, and where each one was written."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from fixturesmith._check import findings
from fixturesmith._check.candidates import Candidate
from fixturesmith._check.recognise import FakeRow
from fixturesmith._core import paths
from fixturesmith._core.errors import near_match
from fixturesmith._core.rows import Row
from fixturesmith._core.source_text import Location
from fixturesmith._invariants.invariant import Condition
from fixturesmith._judge.violations import Violation, row_violations
from fixturesmith._ledger.formats import format_named
from fixturesmith._ledger.positions import UNKNOWN, is_unknown
from fixturesmith._shape.model import Shape


@dataclass(frozen=True, eq=False)
class Fault:
    fake: FakeRow
    code: str
    violation: Violation
    # For an unknown field, the real one that it probably misspells.
    meant: str | None = None
    # Whether it is written in the helper that made the row, rather than in the call.
    in_helper: bool = False

    @property
    def location(self) -> Location:
        candidate = self.fake.candidate
        return (
            candidate.helper.location if self.in_helper and candidate.helper else candidate.location
        )

    @property
    def is_fixable(self) -> bool:
        key, *inside = paths.split(self.violation.path)
        if not self.violation.missing or paths.Marker.INSIDE in inside:
            return False
        candidate = self.fake.candidate
        return candidate.position(()) is not None if inside else candidate.takes(str(key))


def find_faults(fakes: Sequence[FakeRow]) -> list[Fault]:
    """A helper's own fault is reported once, in the helper, not at each call."""
    own = {fake: list(faults_of(fake, fake.candidate.row)) for fake in fakes}
    lacking: dict[Location, list[set[str]]] = defaultdict(list)
    for fake, faults in own.items():
        if helper := fake.candidate.helper:
            lacking[helper.location].append(
                {f.violation.path for f in faults if f.violation.missing}
            )
    always_lacking = {location: set.intersection(*calls) for location, calls in lacking.items()}
    return [
        replace(fault, in_helper=True) if _is_in_helper(fault, always_lacking) else fault
        for faults in own.values()
        for fault in faults
    ]


def _is_in_helper(fault: Fault, always_lacking: dict[Location, set[str]]) -> bool:
    """`always_lacking` has, for each helper, the fields that no call of it has."""
    shape, helper, violation = fault.fake.shape, fault.fake.candidate.helper, fault.violation
    if helper is None:
        return False
    involved = [violation.path, *(each.path for each in violation.invariant.conditions)]
    keys = {paths.split(path)[0] for path in involved}
    if not violation.missing:
        return keys.isdisjoint(helper.given_keys | helper.given_values)
    lacking, field = always_lacking[helper.location], shape.fields.get(violation.path)
    if violation.path in lacking and field and field.present == shape.rows:
        return paths.split(violation.path)[0] not in helper.given_keys
    # A helper that is whole for some call leaves the rest to its callers.
    return bool(lacking) and keys.isdisjoint(helper.given_keys)


def faults_of(fake: FakeRow, row: Row) -> Iterator[Fault]:
    """The faults of `row`, which is the fake row as written or as partly fixed."""
    shape = fake.shape
    violations = row_violations(shape, row)
    if not violations:
        return
    values = list(shape.walk(row))
    doubts = _Doubts(shape, fake.candidate, {p: v for p, v in values if is_unknown(v)})
    violations = [each for each in violations if not doubts.cover(each)]
    # Among equally telling ones, follow the order in which real rows write their fields.
    places = {path: place for place, path in enumerate(shape.fields)}
    violations.sort(
        key=lambda v: (v.invariant.kind == "always", v.invariant.support, places.get(v.path, 0))
    )
    present = {path for path, _ in values}
    meant = {
        each.path: _meant(shape, each.path, present)
        for each in violations
        if each.invariant.kind == "field"
    }
    for violation in violations:
        is_misspelt = violation.missing and violation.path in meant.values()
        if (code := _code(shape, violation)) and not is_misspelt:
            yield Fault(fake, code, violation, meant.get(violation.path))


@dataclass(frozen=True)
class _Doubts:
    """What only running the code would tell about a row."""

    shape: Shape
    candidate: Candidate
    # The values that are not wholly known, by path.
    unknown: dict[str, str]

    def cover(self, violation: Violation) -> bool:
        path, invariant = violation.path, violation.invariant
        above = list(paths.ancestors(path))
        if not self.candidate.unsure.isdisjoint([path, *above]) or self.unknown.keys() & above:
            return True
        if invariant.kind == "type":
            return self.candidate.is_converted or bool(violation.value == UNKNOWN)
        if invariant.kind == "values":
            return is_unknown(violation.value)
        return invariant.kind != "field" and any(map(self._may_fail, invariant.conditions))

    def _may_fail(self, condition: Condition) -> bool:
        value = self.unknown.get(condition.path)
        if value is None or condition.values:
            return value is not None
        may_be_absent = format_named(self.shape.kind).is_tabular or condition.not_null
        field = self.shape.fields[condition.path]
        return value == UNKNOWN and may_be_absent and field.present - field.null < self.shape.rows


def _meant(shape: Shape, path: str, present: set[str]) -> str | None:
    holder = paths.parent(path)
    siblings = {
        paths.name(each): each
        for each in shape.fields
        if paths.parent(each) == holder and each not in present
    }
    return siblings.get(near_match(paths.name(path), siblings) or "")


def _code(shape: Shape, violation: Violation) -> str | None:
    kind = violation.invariant.kind
    if violation.missing:
        return findings.THIN_ROW
    if kind == "field":
        return findings.UNKNOWN_FIELD
    if kind == "type":
        return findings.WRONG_TYPE
    if kind in ("implies", "brings"):  # it is null, where real rows of this kind have a value
        return findings.THIN_ROW
    if kind == "values":  # made-up names, ids and amounts are fine
        field = shape.fields[violation.path]
        return findings.UNSEEN_VALUE if field.tag and not field.masked else None
    return None if kind == "range" else findings.UNSEEN_COMBINATION
