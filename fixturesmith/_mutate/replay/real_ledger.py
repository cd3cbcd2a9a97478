"""Running the original and a mutant on all of a real ledger, in place of a test's rows."""

import operator
import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._edit.constraints import ABSENT
from fixturesmith._edit.edited_row import EditedRow, find
from fixturesmith._mutate.differences import NOTHING, differing
from fixturesmith._mutate.messages import Example, OnLedger, ReplayJob
from fixturesmith._mutate.outline import AS_LITERAL, WHOLE, Outline
from fixturesmith._mutate.replay.inputs import RowInput, chosen_inputs
from fixturesmith._mutate.replay.version import Version
from fixturesmith._rules.caller import Answer
from fixturesmith._rules.comparer import Comparer, Comparison, comparing
from fixturesmith._rules.hints import Hints, hints_in_source
from fixturesmith._rules.objects import plain_name
from fixturesmith._rules.rule import Rule
from fixturesmith._rules.whole import TooLarge, read_whole
from fixturesmith._sample.learn import Learned
from fixturesmith._search.separation import summary_of
from fixturesmith._search.shrink import fewest_rows
from fixturesmith._search.withholding import without_private_value

# For reading the ledger, for one call on it, and for cutting it down to an example.
_SECONDS = 60
_MAX_INPUTS = 3
_MAX_EXAMPLE_ROWS = 4
_MAX_EXAMPLE_FIELDS = 5


def on_real_ledger(
    candidates: Sequence[RowInput], versions: Sequence[Version], job: ReplayJob, learned: Learned
) -> OnLedger:
    """From the first call on which they differ; if there is none, from the first that runs."""
    try:
        rows = read_whole(learned.ledger, _SECONDS)
    except TooLarge as problem:
        return OnLedger(problem=str(problem))
    found = []
    for row_input in chosen_inputs(candidates, versions[0])[:_MAX_INPUTS]:
        try:
            found.append(_Trial(row_input, versions, job, learned).run(rows))
        except Error as error:
            is_slow = error.code == "rule-hangs"
            slow = f"{row_input.function} takes over {_SECONDS} s on it"
            found.append(OnLedger(problem=slow if is_slow else str(error)))
        if found[-1].differs:
            return found[-1]
    none = OnLedger(problem="no test's call that reaches it can be given the ledger's rows")
    return min(found, key=lambda each: each.whole is None, default=none)


class _Trial:
    """One place where rows enter a call, filled with the real ones."""

    def __init__(
        self, row_input: RowInput, versions: Sequence[Version], job: ReplayJob, learned: Learned
    ) -> None:
        self._input, self._job, self._learned = row_input, job, learned
        self._hints = hints_in_source(job.focus)
        original, mutated = (Rule("A version", partial(self._value, each)) for each in versions)
        self._rules = original, mutated
        # The part of the result to look at. While there is none, a rule gives them all.
        self._part: str | None = None
        names = set(map(plain_name, (*self._hints.strings, *self._hints.words)))
        fields = learned.raw.fields.values()
        self._named = [each for each in fields if plain_name(paths.name(each.path)) in names]

    def run(self, rows: list[Row]) -> OnLedger:
        with comparing(self._rules, None, seconds=_SECONDS) as comparer:
            whole = comparer.compare(rows)
            if whole.both_raised:
                error = type(whole.a.error).__name__
                return OnLedger(problem=f"both versions of {self._input.function} raise {error}")
            whole = self._narrowed(whole)
            example = self._example(comparer, whole) if whole.differs else None
        distance = _distance(whole.a.snapshot, whole.b.snapshot) if whole.differs else 0
        if not self._learned.settings.no_mask:
            safe = partial(without_private_value, self._learned, self._named)
            whole = replace(whole, a=safe(whole.a), b=safe(whole.b))
        subject = (self._part or WHOLE).replace(WHOLE, f"{self._input.function}(...)", 1)
        return OnLedger(summary_of(whole), None, subject, distance, example)

    def _value(self, version: Version, rows: list[Row]) -> Any:
        if self._input.takes_one_row:
            outline = _added_up([self._input.play(version, [row]) for row in rows])
        else:
            outline = self._input.play(version, rows)
        outline.pop(AS_LITERAL, None)
        return outline if self._part is None else outline.get(self._part, NOTHING)

    def _narrowed(self, whole: Comparison) -> Comparison:
        """The comparison of just one part: the number that differs most, if there is one."""
        a, b = (answer.value or {} for answer in (whole.a, whole.b))
        parts = differing(a, b) if whole.differs and not whole.raised else {WHOLE} & {*a, *b}
        # A key that the code does not spell out is data, and may be private.
        parts = [each for each in parts if _is_spelt_out(each, self._hints)]
        numbers = [each for each in parts if _is_number(a.get(each))]
        if not parts:
            return whole
        part = self._part = max(numbers or parts, key=lambda at: _distance(a.get(at), b.get(at)))
        one, other = (
            answer if answer.error else Answer.of(answer.value.get(part, NOTHING))
            for answer in (whole.a, whole.b)
        )
        return replace(whole, a=one, b=other)

    def _example(self, comparer: Comparer, whole: Comparison) -> Example | None:
        """None if it takes many rows or too long, or if masking removes the difference."""

        def separates(numbers: Sequence[int]) -> bool:
            if not numbers or comparer.is_out_of_time:
                return False
            found = comparer.compare([whole.ledger[number] for number in numbers])
            return found.differs and found.raised == whole.raised

        numbers = fewest_rows(range(len(whole.ledger)), separates)
        if len(numbers) > _MAX_EXAMPLE_ROWS:
            return None
        learned, rows = self._learned, [whole.ledger[number] for number in numbers]
        fields = [each.path for each in self._named]
        if not learned.settings.no_mask:
            rows, fields = learned.masker.rows(rows), list(map(learned.masker.path, fields))
        shown = comparer.compare(rows)
        if not shown.differs:
            return None
        records = learned.ledger.records_at(numbers)
        lines = [records[number].line for number in numbers]
        return Example(
            rows, lines, self._telling(fields, comparer, shown), str(shown.a), str(shown.b)
        )

    def _telling(self, fields: list[str], comparer: Comparer, shown: Comparison) -> list[str]:
        """The fields that the change names, and those without which a value is another."""
        changed = {
            plain_name(word) for word in re.findall(r"\w+|'[^']*'|\"[^\"]*\"", self._job.change)
        }

        def matters(path: str) -> bool:
            without = comparer.compare([_without(row, path) for row in shown.ledger])
            return not (without.a.agrees_with(shown.a) and without.b.agrees_with(shown.b))

        present = [f for f in fields if any(paths.values_at(row, f) for row in shown.ledger)]
        named = [path for path in fields if plain_name(paths.name(path)) in changed]
        # Of several fields with one name, an absent one is only meant if all are.
        named = [f for f in named if f in present or paths.name(f) not in map(paths.name, present)]
        found = [*named, *(f for f in present if not comparer.is_out_of_time and matters(f))]
        holders = {holder for path in found for holder in paths.ancestors(path)}
        return [path for path in dict.fromkeys(found) if path not in holders][:_MAX_EXAMPLE_FIELDS]


def _without(row: Row, path: str) -> Row:
    return EditedRow.of(row).changed((address, ABSENT) for address, _ in find(row, path)).row


def _added_up(outlines: list[Outline]) -> Outline:
    """The results of a function of one row: each part's total, or else all of its values."""
    values: dict[str, list[Any]] = {}
    for outline in outlines:
        for at, leaf in outline.items():
            values.setdefault(at, []).append(leaf)
    return {
        at: sum(leaves) if all(isinstance(leaf, int | float) for leaf in leaves) else leaves
        for at, leaves in values.items()
    }


def _is_spelt_out(part: str, hints: Hints) -> bool:
    keys = re.findall(r"\[(.*?)\]", part)
    return WHOLE in part and all(key.isdigit() or key.strip("'") in hints.strings for key in keys)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _distance(a: Any, b: Any) -> float:
    """From 0 for equal values to 1 or more for values with nothing in common."""
    if _is_number(a) and _is_number(b):
        return abs(float(a) - float(b)) / (max(abs(float(a)), abs(float(b))) or 1)
    if isinstance(a, dict) and isinstance(b, dict):
        return len(differing(a, b)) / (len(a | b) or 1)
    if isinstance(a, set) and isinstance(b, set):
        return len(a ^ b) / (len(a | b) or 1)
    if isinstance(a, list) and isinstance(b, list):
        return 1 - sum(map(operator.eq, a, b)) / (max(len(a), len(b)) or 1)
    return float(a != b)
