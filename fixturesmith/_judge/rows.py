"""What one row breaks in the fields that it has, and in their types and sets of values."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any
from weakref import WeakKeyDictionary

from fixturesmith._core import paths
from fixturesmith._core.rows import TYPE_NAMES, Row
from fixturesmith._fields.field import Field
from fixturesmith._invariants.invariant import MIN_ROWS, Condition, Invariant
from fixturesmith._invariants.of_fields import FieldFact, broken_fact
from fixturesmith._invariants.on_values import ValueInvariant
from fixturesmith._invariants.presence import Always, Exclusion, Implies, Requirement
from fixturesmith._shape.allow import parse_allow, value_line
from fixturesmith._shape.model import Shape

# The values of one row, array item or map entry, by path.
Values = dict[str, Any]


@dataclass(frozen=True)
class Violation:
    """One way in which one row breaks a shape."""

    # For a missing field, this is the link from what the row has: "link_card implies X".
    invariant: Invariant
    # The field at fault, and its value unless it is missing.
    path: str
    # The line for the `allow` setting that makes it legal.
    allow: str
    missing: bool = False
    value: Any = None
    # In a ledger, the index of the row.
    row: int = 0


def row_violations(shape: Shape, row: Row) -> list[Violation]:
    """The binding invariants that a row breaks, the most telling first."""
    found = {(each.path, each.allow): each for each in _index_of(shape).violations(shape, row)}
    gone = {each.path for each in found.values() if each.missing}
    # What is inside a missing field goes without saying.
    own = (each for each in found.values() if gone.isdisjoint(paths.ancestors(each.path)))
    return sorted(own, key=lambda each: (each.invariant.kind == "always", each.invariant.support))


def on_values(shape: Shape) -> list[ValueInvariant]:
    """The binding invariants on keys, order and relations that `allow` leaves standing."""
    return _index_of(shape).on_values


def weak_on_values(shape: Shape) -> list[ValueInvariant]:
    """Those that could be chance. No finding rests on them."""
    return _index_of(shape).weak_on_values


def is_bounded(shape: Shape, field: Field) -> bool:
    """Whether a value outside the field's range is odd. Times and counters outgrow theirs."""
    return _index_of(shape).is_bounded(field)


class _Index:
    """A shape's binding invariants, indexed by the field that sets each one off."""

    def __init__(self, shape: Shape) -> None:
        self.allowances = parse_allow(shape)
        self.allowed_values = [each.subject for each in self.allowances if each.verb == "is"]
        # By the object that always has a field; by what needs a field; by what rules one out.
        self.required: dict[str, list[Invariant]] = defaultdict(list)
        self.needs: dict[str, list[Requirement]] = defaultdict(list)
        self.exclusions: dict[str, list[Exclusion]] = defaultdict(list)
        self.on_values: list[ValueInvariant] = []
        self.weak_on_values: list[ValueInvariant] = []
        allowed = {each.line for each in self.allowances}
        for invariant in shape.invariants:
            if not isinstance(invariant, ValueInvariant):
                self._add(invariant)
            elif invariant.near or invariant.allow_line in allowed:
                continue
            elif invariant.weak:
                self.weak_on_values.append(invariant)
            else:
                self.on_values.append(invariant)
        # The objects in which an unknown key may be the real name of a renamed field.
        self.open_objects = {paths.parent(p) for p, field in shape.fields.items() if field.renamed}
        self.unbounded = set(chain.from_iterable(each.unbounded for each in self.on_values))

    def _add(self, invariant: Invariant) -> None:
        if not invariant.binding:
            return
        if isinstance(invariant, Always):
            self.required[invariant.holder].append(invariant)
        elif isinstance(invariant, Requirement):
            for path in dict.fromkeys(trigger.path for trigger in invariant.triggers):
                self.needs[path].append(invariant)
        elif isinstance(invariant, Exclusion):
            self.exclusions[invariant.conditions[0].path].append(invariant)

    def violations(self, shape: Shape, row: Row) -> Iterator[Violation]:
        scopes: list[Values] = [{paths.ROOT: shape.without_blanks(row)}]
        yield from self._gather(shape, paths.ROOT, scopes[0], scopes)
        for values in scopes:
            around = scopes[0] | values
            for violation in (
                *self._unmet(shape, values),
                *self._excluded(shape, values),
                *self._lacking(values),
            ):
                if not self._is_allowed(violation, around):
                    yield violation

    def _gather(
        self, shape: Shape, path: str, values: Values, scopes: list[Values]
    ) -> Iterator[Violation]:
        """Sort what is inside `path` into scopes, judging each value on the way."""
        for inner, value in paths.children(values[path], path, shape.maps):
            field = shape.fields.get(inner)
            if field is None and not isinstance(values[path], dict):
                continue  # the items of an always empty array, or text that happens to be JSON
            if field is None and path in self.open_objects:
                continue
            home = values
            if paths.scope(inner) == inner:
                scopes.append(home := {})
            home[inner] = value
            broken = self._unseen(field, value) if field else _unknown(shape, inner)
            if broken and not any(each.holds(home) for each in self.allowed_values):
                line = value_line(shape, inner, value) if field else inner
                yield Violation(broken, inner, line, value=value)
            if field and TYPE_NAMES.get(type(value)) in field.types:
                yield from self._gather(shape, inner, home, scopes)

    def _unseen(self, field: Field, value: Any) -> Invariant | None:
        if field.count < MIN_ROWS:
            return None
        return broken_fact(field, value, is_bounded=self.is_bounded(field))

    def is_bounded(self, field: Field) -> bool:
        return not field.is_time and field.path not in self.unbounded

    def _lacking(self, values: Values) -> Iterator[Violation]:
        """The fields that every such object has, and this one lacks."""
        for path, value in values.items():
            if not isinstance(value, dict):
                continue
            for invariant in self.required.get(path, ()):
                if (wanted := invariant.conditions[0].path) not in values:
                    yield Violation(invariant, wanted, f"without {wanted}", missing=True)

    def _unmet(self, shape: Shape, values: Values) -> Iterator[Violation]:
        """Follow needs from what the row has, nearest first, and on through what it lacks."""
        done: set[int] = set()
        queue: deque[tuple[Invariant, Requirement]] = deque()
        for path in values:
            for need in self.needs.get(path, ()):
                if id(need) not in done and (when := _trigger(need, path, values)):
                    done.add(id(need))
                    # Whatever is lacking at the end of the chain is blamed on its start.
                    start = need if when.values else Implies("implies", need.support, need.of, when)
                    queue.append((start, need))
        reported: set[str] = set()
        while queue:
            origin, need = queue.popleft()
            for then in _with_ancestors(need.wants, values):
                if then.holds(values) or then.path in reported:
                    continue
                reported.add(then.path)
                yield _unmet_need(shape, replace(origin, then=then), values)
                # Once added, it would set off needs of its own. `...` is any value but null.
                as_if = {then.path: ... if then.not_null else None}
                for further in self.needs.get(then.path, ()):
                    if id(further) not in done and _trigger(further, then.path, as_if):
                        done.add(id(further))
                        queue.append((origin, further))

    def _excluded(self, shape: Shape, values: Values) -> Iterator[Violation]:
        """The fields and tag values that are together here, and never were."""
        for path in values:
            for exclusion in self.exclusions.get(path, ()):
                if not exclusion.is_broken(values, shape.fields):
                    continue
                when, then = exclusion.conditions
                # The fault is in the field, and not in the tag value that rules it out.
                at_fault = path if then.values else then.path
                line = f"{_named(shape, when, values)} with {_named(shape, then, values)}"
                yield Violation(exclusion, at_fault, line, value=values[at_fault])

    def _is_allowed(self, violation: Violation, values: Values) -> bool:
        named = {condition.path for condition in violation.invariant.conditions}
        for allowance in self.allowances:
            subject, when = allowance.subject, allowance.when
            if when is not None and not when.holds(values):
                continue
            if violation.missing:
                if allowance.verb == "without" and paths.is_under(violation.path, subject.path):
                    return True
            elif allowance.verb == "with" and when and subject.holds(values):
                is_null = violation.value is None and subject.path == violation.path
                if is_null or named == {when.path, subject.path}:
                    return True
        return False


def _trigger(need: Requirement, path: str, values: Values) -> Condition | None:
    """The condition on `path` that sets a need off, if it holds."""
    return next((each for each in need.triggers if each.path == path and each.holds(values)), None)


def _with_ancestors(conditions: Sequence[Condition], values: Values) -> Iterator[Condition]:
    for condition in conditions:
        if condition.path not in values:
            above = [p for p in paths.ancestors(condition.path) if p not in values]
            scope = paths.scope(condition.path)
            yield from (Condition(p, True) for p in reversed(above) if paths.scope(p) == scope)
        yield condition


def _unmet_need(shape: Shape, link: Invariant, values: Values) -> Violation:
    when, then = link.conditions
    start = _named(shape, when, values)
    if then.path in values:
        return Violation(link, then.path, f"{start} with {then.path}=null")
    link = replace(link, then=Condition(then.path))
    return Violation(link, then.path, f"{start} without {then.path}", missing=True)


def _named(shape: Shape, condition: Condition, values: Values) -> str:
    path = condition.path
    return value_line(shape, path, values[path]) if condition.values else path


def _unknown(shape: Shape, path: str) -> Invariant | None:
    holder = shape.fields.get(paths.parent(path))
    count = holder.types["object"] if holder else shape.rows
    return FieldFact("field", count, count, then=Condition(path)) if count >= MIN_ROWS else None


_INDEXES: WeakKeyDictionary[Shape, _Index] = WeakKeyDictionary()


def _index_of(shape: Shape) -> _Index:
    if shape not in _INDEXES:
        _INDEXES[shape] = _Index(shape)
    return _INDEXES[shape]
