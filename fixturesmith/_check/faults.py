"""Which of a fake row's violations are sure, and where each one was written."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from fixturesmith._check import findings
from fixturesmith._check.false_alarms import (
    FalseAlarms,
    has_open_keys,
    is_dump,
    may_be_new_type,
    may_be_new_value,
    may_be_optional_column,
)
from fixturesmith._check.recognise import FakeRow
from fixturesmith._core import paths
from fixturesmith._core.errors import near_match
from fixturesmith._core.rows import Row
from fixturesmith._core.source_text import Location
from fixturesmith._judge.rows import Violation, row_violations
from fixturesmith._shape.model import Shape


@dataclass(frozen=True, eq=False)
class Fault:
    """One violation by one fake row."""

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
    def is_sure(self) -> bool:
        """Whether it is reported without --strict. What a ledger has not had yet may be legal."""
        shape, path, value = self.fake.shape, self.violation.path, self.violation.value
        if self.code == findings.UNKNOWN_FIELD:
            return bool(self.meant) or not has_open_keys(shape, paths.parent(path))
        if self.code == findings.UNSEEN_VALUE:
            return not may_be_new_value(shape, path, value)
        if self.code == findings.WRONG_TYPE:
            return not may_be_new_type(shape, path, value)
        if self.violation.missing:
            return not may_be_optional_column(shape, path, self.fake.candidate.row)
        return self.code != findings.UNSEEN_COMBINATION

    @property
    def is_fixable(self) -> bool:
        key, *inside = paths.split(self.violation.path)
        if not self.violation.missing or paths.Marker.INSIDE in inside:
            return False
        candidate = self.fake.candidate
        return candidate.position(()) is not None if inside else candidate.takes(str(key))


def find_faults(fakes: Sequence[FakeRow]) -> list[Fault]:
    """A helper's own fault is reported once, in the helper, not at each call."""
    violations = {fake: row_violations(fake.shape, fake.candidate.row) for fake in fakes}
    dumps = {fake for fake in fakes if is_dump(violations[fake])}
    if len(dumps) > 2 and 3 * len(dumps) > len(fakes):  # a cache, whose other rows are dumps too
        return []
    own = {}
    for fake in fakes:
        if fake not in dumps:
            own[fake] = list(_faults(fake, fake.candidate.row, violations[fake]))
    lacking: dict[Location, list[set[str]]] = defaultdict(list)
    for fake in own:
        if helper := fake.candidate.helper:
            missing = {each.path for each in violations[fake] if each.missing}
            lacking[helper.location].append(missing)
    always_lacking = {location: set.intersection(*calls) for location, calls in lacking.items()}
    found = []
    for faults in own.values():
        for fault in faults:
            if _is_in_helper(fault, always_lacking):
                fault = replace(fault, in_helper=True)
            found.append(fault)
    return found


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
    return _faults(fake, row, row_violations(fake.shape, row))


def _faults(fake: FakeRow, row: Row, violations: list[Violation]) -> Iterator[Fault]:
    shape = fake.shape
    if not violations:
        return
    values = list(shape.walk(row))
    present = {path for path, _ in values}
    lacking = {each.path for each in violations if each.missing}
    unknown = [each.path for each in violations if each.invariant.kind == "field"]
    meant = {path: _meant(shape, path, present, lacking) for path in unknown}
    strange = {path for path in unknown if not meant[path]}
    false_alarms = FalseAlarms(shape, fake.candidate, values, strange)
    violations = [each for each in violations if not false_alarms.cover(each)]
    # Among equally telling ones, follow the order in which real rows write their fields.
    places = {path: place for place, path in enumerate(shape.fields)}
    violations.sort(
        key=lambda v: (v.invariant.kind == "always", v.invariant.support, places.get(v.path, 0))
    )
    for violation in violations:
        is_misspelt = violation.missing and violation.path in meant.values()
        if (code := _code(shape, violation)) and not is_misspelt:
            yield Fault(fake, code, violation, meant.get(violation.path))


def _meant(shape: Shape, path: str, present: set[str], lacking: set[str]) -> str | None:
    """The field that an unknown one misspells."""
    holder = paths.parent(path)
    siblings = {
        paths.name(each): each
        for each in shape.fields
        if paths.parent(each) == holder and each not in present
    }
    meant = siblings.get(near_match(paths.name(path), siblings) or "")
    if meant is None or meant in lacking or not has_open_keys(shape, holder):
        return meant
    # Among the many fields of an open object, something is always near.
    return meant if not holder and abs(len(meant) - len(path)) <= 1 else None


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
