"""`fixturesmith.assert_separates`."""

from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row, to_json
from fixturesmith._core.settings import Settings
from fixturesmith._core.words import counted
from fixturesmith._sample.source import Source
from fixturesmith._search.fixture import fixture_rows, is_frame
from fixturesmith._search.public import (
    FixtureLike,
    RuleLike,
    SourceLike,
    Takes,
    rule_pair,
    search_source,
    source_of,
)
from fixturesmith._search.rules.comparer import Comparer, Outcome
from fixturesmith._search.rules.rule import FRAME, PATH, ROWS, Rule, called_with_rows
from fixturesmith._search.rules.snapshots import as_source


def assert_separates(
    fixture: FixtureLike,
    a: RuleLike,
    b: RuleLike,
    *,
    reads: Callable[[Any], object] | None = None,
    shape: SourceLike | None = None,
    takes: Takes | None = None,
) -> None:
    """Assert that a test on this fixture would pass with the right rule `a` and fail with `b`.

    `reads` is the test's assertion, as a function of a rule's value. With `shape`, a fixture that
    ties the rules gets a suggestion of rows to add.
    """
    __tracebackhide__ = True
    rules = right, wrong = rule_pair(a, b, takes or ("frame" if is_frame(fixture) else None))
    source = None if shape is None else source_of(shape)
    rows = fixture_rows(fixture, source.settings if source else Settings())
    outcome = _outcome(fixture, rows, rules, source)
    names = (right.name, wrong.name)
    first, second = names if len(set(names)) == 2 else ("the first rule", "the second rule")
    if outcome.both_raised:
        message = f"On this fixture, {first} {outcome.a} and {second} {outcome.b}."
        raise Error("rules-always-raise", message)
    if outcome.raised == "a":
        raise AssertionError(f"On this fixture the right rule, {first}, {outcome.a}.")
    if not outcome.differs:
        raise AssertionError(
            f"{first} and {second} both give {outcome.a} on this fixture of "
            f"{counted(len(rows), 'row')}, so no assertion can tell them apart. "
            + (_suggestion(source, rules, rows) if source else "Pass shape= to see rows to add.")
        )
    if reads is not None and (fault := _misreading(reads, outcome, first, second)):
        raise AssertionError(fault)


def _outcome(
    fixture: Any, rows: list[Row], rules: tuple[Rule, Rule], source: Source | None
) -> Outcome:
    def as_given(rule: Rule) -> Rule:
        """A rule that takes the fixture's own form gets the fixture itself."""
        if rule.takes == FRAME and is_frame(fixture):
            return replace(rule, takes=ROWS, function=lambda _: rule.function(fixture.copy()))
        if rule.takes == PATH and isinstance(fixture, str | PathLike):
            path = str(fixture) if rule.wants_text else Path(fixture)
            return replace(rule, takes=ROWS, function=lambda _: rule.function(path))
        return rule

    with (
        called_with_rows(list(map(as_given, rules)), source.shape if source else None) as (a, b),
        Comparer(a, b).running() as comparer,
    ):
        outcome = comparer.compare(rows)
        comparer.confirm(outcome)
    return outcome


def _misreading(reads: Callable[[Any], object], outcome: Outcome, a: str, b: str) -> str | None:
    def answer(value: Any) -> object:
        try:
            return reads(value)
        except AssertionError:
            return AssertionError

    answers = [
        answer(outcome.a.value),
        AssertionError if outcome.raised else answer(outcome.b.value),
    ]
    # A function made of assert statements accepts a value by returning None.
    asserts = all(each is None or each is AssertionError for each in answers)
    accepts_right, accepts_wrong = (
        each is None
        if asserts
        else each is not AssertionError and each is not NotImplemented and bool(each)
        for each in answers
    )
    if not accepts_right:
        other = f"; it accepts {outcome.b}, from {b}" if accepts_wrong else ""
        return (
            f"`reads` rejects {outcome.a}, which the right rule, {a}, gives on this fixture{other}."
        )
    if accepts_wrong:
        literal = as_source(outcome.a.snapshot)
        return (
            f"{a} gives {outcome.a} and {b} gives {outcome.b}, but `reads` accepts both. "
            f"Assert the exact value{f': == {literal}' if literal else ''}."
        )
    return None


def _suggestion(source: Source, rules: tuple[Rule, Rule], rows: list[Row]) -> str:
    try:
        found = search_source(source, rules, rows)
    except Error as error:
        return f"The search for rows to add failed: {error}"
    if not found:
        return f"Nor did any of {counted(found.tried, 'ledger')} with rows added."
    breaks = "".join(f", which breaks `{invariant}`" for invariant in found.breaks[:1])
    added = counted(len(found.rows), f"{found.realism} row")
    heading = f"Add {added}{breaks}, to get {found.a_repr} and {found.b_repr}:"
    return "\n".join([heading, *(f"  {to_json(row)}" for row in found.rows)])
