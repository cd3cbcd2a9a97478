"""`fixturesmith.assert_separates`."""

from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from fixturesmith._api.separate import (
    FixtureLike,
    RuleLike,
    SourceLike,
    Takes,
    source_of,
)
from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row, to_json
from fixturesmith._core.settings import Settings
from fixturesmith._core.words import counted
from fixturesmith._ledger.ledger import RowsLedger, open_ledger
from fixturesmith._rules.caller import Answer, calling
from fixturesmith._rules.comparer import Comparison, comparing
from fixturesmith._rules.frames import is_frame
from fixturesmith._rules.loading import rule_pair
from fixturesmith._rules.rule import FRAME, PATH, ROWS, Rule, RulePair
from fixturesmith._rules.snapshots import as_source
from fixturesmith._sample.learn import learn
from fixturesmith._search.fixture import fixture_rows
from fixturesmith._search.run import search_source
from fixturesmith._shape.model import Shape
from fixturesmith._source import Source


def assert_separates(
    fixture: FixtureLike,
    a: RuleLike,
    b: RuleLike,
    *,
    reads: Callable[[Any], object] | None = None,
    shape: SourceLike | None = None,
    takes: Takes | None = None,
    via: RuleLike | None = None,
) -> None:
    """Assert that a test on this fixture would pass with the right rule `a` and fail with `b`.

    `reads` is the test's assertion, as a function of a rule's value. With `shape`, a fixture that
    ties the rules gets a suggestion of rows to add.
    """
    __tracebackhide__ = True
    if callable(fixture):
        raise Error("bad-argument", "The rows come first: assert_separates(rows, a, b).")
    rules = right, wrong = rule_pair(a, b, takes or ("frame" if is_frame(fixture) else None), via)
    source = None if shape is None else source_of(shape)
    rows = fixture_rows(fixture, source.settings if source else Settings())
    comparison = _comparison(fixture, rows, rules, source)
    names = (right.name, wrong.name)
    first, second = names if len(set(names)) == 2 else ("the first rule", "the second rule")
    if comparison.both_raised:
        message = f"On this fixture, {first} {comparison.a} and {second} {comparison.b}."
        raise Error("rules-always-raise", message)
    if comparison.raised == "a":
        raise AssertionError(f"On this fixture the right rule, {first}, {comparison.a}.")
    if not comparison.differs:
        advice = _suggestion(source, rules, rows) if source else "Pass shape= to see rows to add."
        raise AssertionError(
            f"{first} and {second} both give {comparison.a} on this fixture of "
            f"{counted(len(rows), 'row')}, so no assertion can tell them apart. {advice}"
        )
    if reads is not None and (fault := _misreading(reads, comparison, first, second)):
        raise AssertionError(fault)


def _comparison(
    fixture: Any, rows: list[Row], rules: RulePair, source: Source | None
) -> Comparison:
    def as_given(rule: Rule) -> Rule:
        """A rule that takes the fixture's own form gets the fixture itself."""
        if rule.loader:
            return replace(rule, loader=as_given(rule.loader))
        if rule.takes == FRAME and is_frame(fixture):
            return replace(rule, takes=ROWS, function=lambda _: rule.function(fixture.copy()))
        if rule.takes == PATH and isinstance(fixture, str | PathLike):
            path = str(fixture) if rule.wants_text else Path(fixture)
            return replace(rule, takes=ROWS, function=lambda _: rule.function(path))
        return rule

    shape = source.shape if source else _own_shape(fixture, rows, rules)
    with comparing((as_given(rules[0]), as_given(rules[1])), shape) as comparer:
        comparison = comparer.compare(rows)
        comparer.confirm(comparison)
    if comparison.raised == "b":
        _require_a_value(rules[1], comparison.b, [*rows, *(shape.examples if shape else ())], shape)
    return comparison


def _own_shape(fixture: Any, rows: list[Row], rules: RulePair) -> Shape | None:
    """The fixture's own shape, for rules that need to know the fields' types or the format."""
    if not rows or all(rule.takes in (ROWS, FRAME) for rule in rules):
        return None
    is_file = isinstance(fixture, str | PathLike)
    ledger = open_ledger([fixture], Settings()) if is_file else RowsLedger(rows)
    return learn(ledger, Settings()).raw


def _require_a_value(wrong: Rule, answer: Answer, rows: list[Row], shape: Shape | None) -> None:
    """A wrong rule that can never run, as with a typo, is told apart by any fixture at all."""
    with calling(shape) as caller:
        if any(caller.call(wrong, [row]).error is None for row in rows):
            return
    raise Error(
        "rules-always-raise",
        f"On this fixture the wrong rule, {wrong.name}, {answer}, and it raises on each row alone "
        "too. Fix it, or add a row on which it returns.",
    )


def _acceptance(reads: Callable[[Any], object], comparison: Comparison) -> tuple[bool, bool]:
    """Whether `reads` accepts the right rule's value, and the wrong one's."""
    failed = object()

    def read(value: Any) -> object:
        try:
            return reads(value)
        except AssertionError:
            return failed

    right = read(comparison.a.value)
    wrong = failed if comparison.raised else read(comparison.b.value)
    # A function made of assert statements accepts a value by returning None.
    if all(each is None or each is failed for each in (right, wrong)):
        return right is None, wrong is None

    def is_true(answer: object) -> bool:
        return answer is not failed and answer is not NotImplemented and bool(answer)

    return is_true(right), is_true(wrong)


def _misreading(
    reads: Callable[[Any], object], comparison: Comparison, a: str, b: str
) -> str | None:
    """What is wrong with the test's assertion, if anything. `a` and `b` are the rules' names."""
    accepts_right, accepts_wrong = _acceptance(reads, comparison)
    if not accepts_right:
        other = f"; it accepts {comparison.b}, from {b}" if accepts_wrong else ""
        rejected = f"`reads` rejects {comparison.a}, which the right rule, {a}, gives"
        return f"{rejected} on this fixture{other}."
    if accepts_wrong:
        advice = "Assert the exact value"
        if literal := as_source(comparison.a.snapshot):
            advice += f": == {literal}"
        values = f"{a} gives {comparison.a} and {b} gives {comparison.b}"
        return f"{values}, but `reads` accepts both. {advice}."
    return None


def _suggestion(source: Source, rules: RulePair, rows: list[Row]) -> str:
    try:
        found = search_source(source, rules, rows)
    except Error as error:
        return f"The search for rows to add failed: {error}"
    if (witness := found.witness) is None:
        return f"Nor did any of {counted(found.tried, 'ledger')} with rows added."
    heading = f"Add {counted(len(witness.edited_rows), f'{witness.realism} row')}"
    if breaks := witness.label.breaks:
        heading += f", which breaks `{breaks[0]}`"
    heading += f", to get {witness.comparison.a} and {witness.comparison.b}:"
    return "\n".join([heading, *(f"  {to_json(row)}" for row in witness.rows)])
