"""Running the original and a mutant on all of a real ledger, in place of a test's rows."""

import math
import operator
import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._core.words import listed
from fixturesmith._edit.constraints import ABSENT
from fixturesmith._edit.edited_row import EditedRow, find
from fixturesmith._ledger.writing import encoder_like
from fixturesmith._mutate.differences import NOTHING, differences, differing
from fixturesmith._mutate.messages import Example, OnLedger, ReplayJob
from fixturesmith._mutate.outline import AS_LITERAL, WHOLE, Outline
from fixturesmith._mutate.replay.inputs import RowInput, chosen_inputs
from fixturesmith._mutate.replay.loader import Loader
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
    except TooLarge as error:
        return OnLedger(problem=str(error))
    found = []
    for row_input in chosen_inputs(candidates, versions[0], _MAX_INPUTS):
        try:
            found.append(_tried(row_input, rows, versions, job, learned))
        except Error as error:
            problem = str(error).replace("other rows", "its rows")
            if error.code == "rule-hangs":
                problem = f"{row_input.function} takes over {_SECONDS} s on it"
            found.append(OnLedger(problem=problem))
        if found[-1].differs:
            return found[-1]
    none = OnLedger(problem="no test's call that reaches it can be given the ledger's rows")
    return min(found, key=lambda each: (not each.whole, not each.subject), default=none)


def _tried(
    row_input: RowInput,
    rows: list[Row],
    versions: Sequence[Version],
    job: ReplayJob,
    learned: Learned,
) -> OnLedger:
    """Objects come from the project's loader if it has one, or else from the fields' names."""
    with TemporaryDirectory() as folder:
        file = Path(folder, Path(f"{learned.shape.name}.{learned.shape.kind}").name)
        loader = Loader(job.recording.modules.values(), encoder_like(learned.ledger), file)
        if row_input.steps_with:
            loading = replace(row_input, steps_for=row_input.steps_with(loader.filled))
            for version in versions:  # this also imports the loader, which may print
                loading.outcome(version, rows)
            row_input = loading if loader.name else row_input
        read = [name for name in row_input.lacking if name in hints_in_source(job.focus).words]
        if read and not loader.name:
            return OnLedger(
                problem=f"it has no field for {listed(read, 3)}, which the code reads from the "
                "test's objects, and the tests import no loader that makes those from the file"
            )
        return replace(_Trial(row_input, versions, job, learned).run(rows), loader=loader.name)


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
        self._is_sorted = False
        names = set(map(plain_name, (*self._hints.strings, *self._hints.words)))
        fields = learned.raw.fields.values()
        self._named = [each for each in fields if plain_name(paths.name(each.path)) in names]

    def run(self, rows: list[Row]) -> OnLedger:
        with comparing(self._rules, None, seconds=_SECONDS) as comparer:
            whole = comparer.compare(rows)
            if whole.both_raised and self._learned.raw.clock:
                # An export often has the newest row first, and the project sorts it on the way.
                self._is_sorted = True
                whole = comparer.compare(rows)
            if whole.both_raised:
                return OnLedger(problem=self._why_it_raises(whole.a.error))
            whole = self._narrowed(whole)
            if whole.differs and not whole.raised:
                empty = comparer.compare([])
                if empty.a.agrees_with(whole.a) and empty.b.agrees_with(whole.b):
                    return OnLedger(problem="what differs does not depend on its rows")
            example = self._example(comparer, whole) if whole.differs else None
        distance = _distance(whole.a.snapshot, whole.b.snapshot) if whole.differs else 0
        subject = (self._part or WHOLE).replace(WHOLE, f"{self._input.function}(...)", 1)
        if not (self._part or whole.differs):
            subject = ""
        elif not (self._part or whole.raised):  # what differs is under a key that may be private
            subject = f"a part of {subject}"
            whole = _one_part(whole, differing(whole.a.value, whole.b.value)[0])
        if not self._learned.settings.no_mask:
            safe = partial(without_private_value, self._learned, self._named)
            whole = replace(whole, a=safe(whole.a), b=safe(whole.b))
        return OnLedger(
            summary_of(whole),
            subject=subject,
            is_sorted=self._is_sorted,
            distance=distance,
            example=example,
        )

    def _why_it_raises(self, error: BaseException | None) -> str:
        # Of the message, only words that the code spells out are sure to quote no row.
        words = (each for each in self._hints.strings if " " in each and each in str(error))
        said = max(words, key=len, default="")
        return f"with its rows both versions raise {type(error).__name__}" + (said and f" ({said})")

    def _time(self, row: Row) -> float:
        clock = self._learned.raw.fields[self._learned.raw.clock or ""]
        times = map(clock.magnitude, paths.values_at(row, clock.path))
        return next(map(float, filter(None, times)), -math.inf)

    def _value(self, version: Version, rows: list[Row]) -> Any:
        rows = sorted(rows, key=self._time) if self._is_sorted else rows
        if self._input.takes_one_row:
            outline = _added_up([self._input.play(version, [row]) for row in rows])
        else:
            outline = self._input.play(version, rows)
        outline.pop(AS_LITERAL, None)
        outline |= _totals(outline)
        return outline if self._part is None else outline.get(self._part, NOTHING)

    def _narrowed(self, whole: Comparison) -> Comparison:
        """The comparison of just one part: the number that differs most, if there is one."""
        a, b = (answer.value or {} for answer in (whole.a, whole.b))
        if whole.differs and not whole.raised:
            parts = differing(a, b)
        else:  # a part that the ledger has a say in
            parts = [WHOLE] if WHOLE in a | b else differing(a | b, self._input.tie.outline)
            parts = [each for each in parts if each in a | b]
        # A key that the code does not spell out is data, and may be private.
        parts = [each for each in parts if _is_spelt_out(each, self._hints)]
        if not parts:
            return whole

        def rank(at: str) -> tuple[bool, bool, bool, float]:
            """An item of a list is no total, and one that the code works out is the best."""
            is_item = bool(re.search(r"\[\d+\]", at))
            is_own = not at.startswith("sum(") and at != f"len({WHOLE})"
            return _is_number((a | b)[at]), not is_item, is_own, _distance(a.get(at), b.get(at))

        self._part = max(parts, key=rank)
        return _one_part(whole, self._part)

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
        a, b = str(shown.a), str(shown.b)
        if self._part is None and not shown.raised:
            first = differences(shown.a.value, shown.b.value)[0]
            a, b = first.a, first.b
        return Example(rows, lines, self._telling(fields, comparer, shown), a, b)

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
        return paths.innermost(found)[:_MAX_EXAMPLE_FIELDS]


def _one_part(whole: Comparison, part: str) -> Comparison:
    a, b = (
        answer if answer.error else Answer.of(answer.value.get(part, NOTHING))
        for answer in (whole.a, whole.b)
    )
    return replace(whole, a=a, b=b)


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


def _totals(outline: Outline) -> Outline:
    """Sizes and sums, which say how far apart two tables are without quoting either."""
    totals: Outline = {}
    for at, leaf in outline.items():
        if isinstance(leaf, list) and leaf and all(map(_is_number, leaf)) and ".index" not in at:
            totals[f"sum({at.removesuffix('.tolist()')})"] = _sum(leaf)
        elif isinstance(leaf, set) and at.startswith("set("):
            mapping = at.removeprefix("set(").removesuffix(")")
            values = [outline.get(f"{mapping}[{key!r}]") for key in leaf]
            sizes = [outline.get(f"set({mapping}[{key!r}])") for key in leaf]
            totals[f"len({mapping})"] = len(leaf)
            if len(leaf) > 1 and all(map(_is_number, values)):
                totals[f"sum({mapping}.values())"] = _sum(values)
            elif leaf and None not in sizes:
                totals[f"sum(map(len, {mapping}.values()))"] = sum(map(len, filter(None, sizes)))
    return totals


def _sum(numbers: list[Any]) -> float:
    """It is the same in any order."""
    return sum(numbers) if all(type(each) is int for each in numbers) else math.fsum(numbers)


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
