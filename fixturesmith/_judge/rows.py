"""What one row breaks in the fields that it has, and in their types and sets of values."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any
from weakref import WeakKeyDictionary

from fixturesmith._core import paths
from fixturesmith._core.rows import TYPE_NAMES, Row
from fixturesmith._fields.field import Field
from fixturesmith._invariants.invariant import MIN_ROWS, Condition, Invariant
from fixturesmith._invariants.on_values import ValueInvariant
from fixturesmith._shape.allow import holds, parse_allow, value_line
from fixturesmith._shape.model import Shape

# The values of one row, array item or map entry, by path.
Values = dict[str, Any]


@dataclass(frozen=True)
class Violation:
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


def is_bounded(shape: Shape, field: Field) -> bool:
    """Whether a value outside the field's range is odd. Times and counters outgrow theirs."""
    return not field.is_time and field.path not in _index_of(shape).unbounded


class _Index:
    """A shape's binding invariants, indexed by the field that sets each one off."""

    def __init__(self, shape: Shape) -> None:
        self.allowances = parse_allow(shape)
        self._lines = {each.line for each in self.allowances}
        self.allowed_values = [each.subject for each in self.allowances if each.verb == "is"]
        # By the object that always has a field; by what needs a field; by what rules one out.
        self.required: dict[str, list[Invariant]] = defaultdict(list)
        self.needs: dict[str, list[Invariant]] = defaultdict(list)
        self.bars: dict[str, list[Invariant]] = defaultdict(list)
        self.on_values: list[ValueInvariant] = []
        for invariant in (each for each in shape.invariants if each.binding):
            self._add(invariant)
        # The objects in which an unknown key may be the real name of a renamed field.
        self.open_objects = {paths.parent(p) for p, field in shape.fields.items() if field.renamed}
        self.unbounded = {path for each in self.on_values for path in each.unbounded}

    def _add(self, invariant: Invariant) -> None:
        path = invariant.conditions[0].path
        if invariant.kind == "always":
            self.required[paths.parent(path)].append(invariant)
        elif invariant.kind == "together":
            for member_path in dict.fromkeys(member.path for member in invariant.members):
                self.needs[member_path].append(invariant)
        elif invariant.kind in ("implies", "brings"):
            self.needs[path].append(invariant)
        elif invariant.kind in ("never-together", "excludes", "only-with"):
            self.bars[path].append(invariant)
        elif isinstance(invariant, ValueInvariant) and invariant.allow_line not in self._lines:
            self.on_values.append(invariant)

    def violations(self, shape: Shape, row: Row) -> Iterator[Violation]:
        scopes: list[Values] = [{paths.ROOT: shape.without_blanks(row)}]
        yield from self._gather(shape, paths.ROOT, scopes[0], scopes)
        for values in scopes:
            around = scopes[0] | values
            for violation in (
                *self._unmet(shape, values),
                *self._barred(shape, values),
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
            if broken and not any(holds(each, home) for each in self.allowed_values):
                line = value_line(shape, inner, value) if field else inner
                yield Violation(broken, inner, line, value=value)
            if field and TYPE_NAMES.get(type(value)) in field.types:
                yield from self._gather(shape, inner, home, scopes)

    def _unseen(self, field: Field, value: Any) -> Invariant | None:
        """What a value breaks on its own: its field's types, values or range."""
        count = field.count
        if count < MIN_ROWS:
            return None
        if not field.takes_type_of(value):
            return Invariant("type", count, count, then=Condition(field.path))
        if value is None or isinstance(value, dict | list):
            return None
        if field.values and not field.has_value(value):
            seen = tuple(each for each, _ in field.values)
            return Invariant("values", count, count, then=Condition(field.path, values=seen))
        if not field.is_time and field.path not in self.unbounded and field.is_outside_range(value):
            ends = Condition(field.path, values=(field.minimum, field.maximum))
            return Invariant("range", count, count, then=ends)
        return None

    def _lacking(self, values: Values) -> Iterator[Violation]:
        """The fields that every such object has, and this one lacks."""
        for path, value in values.items():
            for invariant in self.required.get(path, ()) if isinstance(value, dict) else ():
                if (wanted := invariant.conditions[0].path) not in values:
                    yield Violation(invariant, wanted, f"without {wanted}", missing=True)

    def _unmet(self, shape: Shape, values: Values) -> Iterator[Violation]:
        """Follow needs from what the row has, nearest first, and on through what it lacks."""
        done: set[int] = set()
        queue: deque[tuple[Invariant, Invariant]] = deque()
        for path in values:
            for need in self.needs.get(path, ()):
                if id(need) not in done and (when := _trigger(need, path, values)):
                    done.add(id(need))
                    kind = "brings" if when.values else "implies"
                    queue.append((Invariant(kind, need.support, need.of, when), need))
        reported: set[str] = set()
        while queue:
            origin, need = queue.popleft()
            for then in _with_ancestors(need.members or need.conditions[1:], values):
                if holds(then, values) or then.path in reported:
                    continue
                reported.add(then.path)
                yield _unmet_need(shape, replace(origin, then=then), values)
                # Once added, it would set off needs of its own. `...` is any value but null.
                as_if = {then.path: ... if then.not_null else None}
                for further in self.needs.get(then.path, ()):
                    if id(further) not in done and _trigger(further, then.path, as_if):
                        done.add(id(further))
                        queue.append((origin, further))

    def _barred(self, shape: Shape, values: Values) -> Iterator[Violation]:
        """The fields and tag values that are together here, and never were."""
        for path in values:
            for bar in self.bars.get(path, ()):
                when, then = bar.conditions
                if not holds(when, values) or then.path not in values:
                    continue
                other = values[then.path]
                if bar.kind != "only-with":
                    if holds(then, values):
                        line = f"{_named(shape, when, values)} with {then.path}"
                        yield Violation(bar, then.path, line, value=other)
                elif shape.fields[then.path].has_value(other) and not holds(then, values):
                    line = f"{path} with {value_line(shape, then.path, other)}"
                    yield Violation(bar, path, line, value=values[path])

    def _is_allowed(self, violation: Violation, values: Values) -> bool:
        named = {condition.path for condition in violation.invariant.conditions}
        for allowance in self.allowances:
            subject, when = allowance.subject, allowance.when
            if when is not None and not holds(when, values):
                continue
            if violation.missing:
                if allowance.verb == "without" and paths.is_under(violation.path, subject.path):
                    return True
            elif allowance.verb == "with" and when and holds(subject, values):
                is_null = violation.value is None and subject.path == violation.path
                if is_null or named == {when.path, subject.path}:
                    return True
        return False


def _trigger(need: Invariant, path: str, values: Values) -> Condition | None:
    """The condition on `path` that sets a need off, if it holds."""
    starts = need.members or need.conditions[:1]
    return next((each for each in starts if each.path == path and holds(each, values)), None)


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
    return Invariant("field", count, count, then=Condition(path)) if count >= MIN_ROWS else None


_INDEXES: WeakKeyDictionary[Shape, _Index] = WeakKeyDictionary()


def _index_of(shape: Shape) -> _Index:
    if shape not in _INDEXES:
        _INDEXES[shape] = _Index(shape)
    return _INDEXES[shape]
