"""The `allow` setting: rows that are legal although the ledger never had one."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.errors import Error, did_you_mean
from fixturesmith._core.rows import Scalar, same, to_json
from fixturesmith._invariants.invariant import Condition, Invariant, show_value
from fixturesmith._invariants.on_values import ValueInvariant
from fixturesmith._invariants.presence import Always, Exclusion, Implies, Requirement, Together
from fixturesmith._invariants.relation import BREAKING, Relation
from fixturesmith._shape.model import Shape, field_path

# `status=json:404` is the number, in a field that has only had strings.
_AS_JSON = "json:"
_VERBS = ("without", "repeats")


@dataclass(frozen=True)
class Allowance:
    """One line of `allow`.

    verb            line
    without         `A without B`, or `without B` for any row
    with            `A with B`
    is              `A=value`, or `A` for a field that no real row has
    repeats         `A repeats`
    out of order    `A out of order`
    breaking        `breaking RELATION`, with the relation's sentence
    """

    verb: str
    subject: Condition
    when: Condition | None = None
    # For the last three verbs, the `allow_line` of the invariant that it overrules.
    line: str = ""


def parse_allow(shape: Shape) -> list[Allowance]:
    """The lines that speak of this shape's fields; a project's `allow` covers all its ledgers."""
    return [allowance for line in shape.allow if (allowance := _parse_line(shape, line))]


def _parse_line(shape: Shape, line: str) -> Allowance | None:
    line = line.strip()
    if line.startswith(BREAKING) and line not in shape.fields:
        return Allowance("breaking", Condition(""), line=line)
    # A key may hold these words itself, so try each place where they stand.
    verbs = list(re.finditer(r"(?:^| )(without|with) ", line))
    for match in verbs:
        when = parse_condition(shape, line[: match.start()])
        subject = parse_condition(shape, line[match.end() :])
        if subject and (when or (not match.start() and match[1] == "without")):
            return Allowance(match[1], subject, when)
    if condition := parse_condition(shape, line):
        return Allowance("is", condition)
    for verb in ("repeats", "out of order"):
        if line.endswith(f" {verb}"):
            key = parse_condition(shape, line.removesuffix(f" {verb}"))
            return Allowance(verb, key, line=f"{key.path} {verb}") if key else None
    return None if verbs else Allowance("is", Condition(line))


def parse_condition(shape: Shape, text: str) -> Condition | None:
    if text in shape.fields or _is_entry(shape, text):
        return Condition(text)
    for match in re.finditer("=", text):
        path, written = text[: match.start()].strip(), text[match.end() :].strip()
        if path in shape.fields or _is_entry(shape, path):
            return Condition(path, values=(_value(shape, path, written),))
    return None


def _is_entry(shape: Shape, text: str) -> bool:
    """Whether the text names something under one key of a map, as `labels.red` does."""
    try:
        return "=" not in text and field_path(shape, text) in shape.fields
    except Error:
        return False


def _value(shape: Shape, path: str, written: str) -> Scalar:
    try:
        value: Scalar = json.loads(written.removeprefix(_AS_JSON))
    except (ValueError, RecursionError):
        return written
    if written.startswith(_AS_JSON):
        return value
    # 404 names the string "404" in a field that only has strings, and null only in CSV.
    field = shape.fields[field_path(shape, path)]
    is_text = value is not None and "string" in field.types and not field.takes_type_of(value)
    is_literal = shape.is_cell(path) or is_text
    return written if is_literal and not isinstance(value, str) else value


def misspelt_lines(shape: Shape) -> Iterator[str]:
    """A warning for each line that has no effect here, but would with one word changed."""
    for line in shape.allow:
        if hint := _spelling_hint(shape, line):
            yield f"allow: {to_json(line)} looks misspelt.{hint}"


def _spelling_hint(shape: Shape, line: str) -> str:
    allowance = _parse_line(shape, line)
    if allowance is None:
        # It has a verb. It is meant for another ledger unless each unknown name is nearly ours.
        names = re.split(r"(?:^| )(?:without|with) | repeats$| out of order$", line)
        hints = [_field_hint(shape, n) for n in names if n and not parse_condition(shape, n)]
        return hints[0] if hints and all(hints) else ""
    if allowance.verb == "breaking":
        lines = [each.allow_line for each in shape.invariants if isinstance(each, Relation)]
        return "" if allowance.line in lines else did_you_mean(allowance.line, lines)
    if allowance.verb != "is" or (" " not in line and allowance.subject.path in shape.fields):
        return ""
    # It was taken for a new field or value, as a line with a misspelt verb or field would be.
    hints = [did_you_mean(word, _VERBS) for word in line.split()[1:]]
    if "=" in line:
        hints.append(_field_hint(shape, line))
    return next(filter(None, hints), "")


def _field_hint(shape: Shape, condition: str) -> str:
    path = condition.partition("=")[0]
    return "" if path in shape.fields else did_you_mean(path, shape.fields)


def value_line(shape: Shape, path: str, value: Any) -> str:
    """`path=value`, written so that it parses back to this value."""
    if not isinstance(value, str) and isinstance(_value(shape, path, to_json(value)), str):
        return f"{path}={_AS_JSON}{to_json(value)}"
    shown = show_value(value)
    if not same(_value(shape, path, shown), value):
        shown = to_json(value)
    return f"{path}={shown}"


def standing_invariants(shape: Shape) -> list[Invariant]:
    """The invariants as people should see them: without what `allow` overrules."""
    invariants = list(shape.invariants)
    for allowance in parse_allow(shape):
        before, invariants = invariants, []
        for invariant in before:
            invariants += _after(allowance, invariant)
    return invariants


def _after(allowance: Allowance, invariant: Invariant) -> Iterator[Invariant]:
    """What is left of an invariant once a line has been applied."""
    named = [condition.path for condition in invariant.conditions]
    subject, when = allowance.subject.path, allowance.when
    is_inside = subject in named and (when is None or when.path in named)
    if isinstance(invariant, Together) and allowance.verb == "without" and is_inside:
        yield from _without_member(invariant, subject)
    elif not _overrules(allowance, invariant, named):
        yield invariant


def _without_member(group: Invariant, path: str) -> Iterator[Invariant]:
    rest = tuple(member for member in group.members if member.path != path)
    removed = next(member for member in group.members if member.path == path)
    if len(rest) > 1:
        yield replace(group, members=rest)
    if rest:
        yield Implies("implies", group.support, group.of, removed, rest[0], weak=group.weak)


def _overrules(allowance: Allowance, invariant: Invariant, named: list[str]) -> bool:
    subject, when = allowance.subject.path, allowance.when
    if allowance.verb == "without" and isinstance(invariant, Always):
        return named == [subject] and (when is None or when.path == paths.parent(subject))
    if allowance.verb == "without" and isinstance(invariant, Requirement) and invariant.when:
        if when is None:
            return named[1] == subject
        return named == [when.path, subject] and when.values in ((), invariant.conditions[0].values)
    if allowance.verb == "with" and isinstance(invariant, Exclusion):
        return when is not None and {when.path, subject} == set(named)
    return isinstance(invariant, ValueInvariant) and invariant.allow_line == allowance.line
