"""Calling the user's rule, and learning from a few rows how it counts."""

from collections import defaultdict
from collections.abc import Iterator, Sized
from functools import cached_property, partial
from itertools import islice
from typing import Any

from fixturesmith._challenge.values import are_close, size_of, tidied
from fixturesmith._core import paths
from fixturesmith._core.errors import Error
from fixturesmith._edit.constraints import ABSENT
from fixturesmith._rules.caller import Answer, Caller
from fixturesmith._rules.rule import Rule
from fixturesmith._traits.reading import Edit, Recount, combined
from fixturesmith._traits.roles import MAX_KINDS
from fixturesmith._traits.table import Table

# The sizes of the runs of rows that are counted apart and together.
_WINDOWS = (1, 4, 30)
_TRIALS = 5


class Probe:
    """A `RuleProbe` for the traits. `table` is the few rows that it tries the rule on."""

    def __init__(self, caller: Caller, rule: Rule, table: Table) -> None:
        self.caller, self.rule, self.table = caller, rule, table

    def answer(
        self, table: Table, rule: Rule | None = None, timeout: float | None = None
    ) -> Answer:
        """The rule's own answer, or that of a variant of it."""
        if rule is not None:
            return self.caller.call(rule, list(table.rows.values()), timeout=timeout)
        key = "answer", id(self.rule.function)
        if key not in table.memo:
            table.memo[key] = self.caller.call(self.rule, list(table.rows.values()))
        answer: Answer = table.memo[key]
        return answer

    def count(self, table: Table, rule: Rule | None = None, timeout: float | None = None) -> Any:
        """The value that `answer` holds. Raises if the rule did."""
        answer = self.answer(table, rule, timeout)
        if answer.error is not None:
            raise ValueError("the rule raised")
        return answer.value

    def rival_answer(self, recount: Recount, table: Table) -> Answer:
        """A rival's answer. One that breaks or hangs on these rows gives an error."""
        try:
            value = recount(self.count, table)
        except Error as error:
            if error.code != "rule-hangs":
                raise
            return Answer(error=error)
        except (ArithmeticError, TypeError, ValueError) as error:
            return Answer(error=error)
        return Answer.of(tidied(value, self.answer(table).snapshot))

    def _after(self, edit: Edit) -> Answer:
        return self.rival_answer(lambda count, table: count(edit(table)), self.table)

    def is_changed_by(self, edit: Edit) -> bool:
        return not are_close(self.answer(self.table), self._after(edit))

    def is_lowered_by(self, edit: Edit) -> bool:
        before = size_of(self.answer(self.table).snapshot)
        after = size_of(self._after(edit).snapshot)
        return before is not None and after is not None and after < before

    @cached_property
    def reads(self) -> list[str]:
        inside = defaultdict(list)
        for path in self.table.shape.fields:
            inside[paths.parent(path)].append(path)

        def read_within(holder: str) -> Iterator[str]:
            for path in inside[holder]:
                if self.caller.is_out_of_time or not self.table.values(path):
                    continue
                without = self._without(path)
                if without and are_close(self.answer(self.table), without):
                    continue
                # A rule may need a field without using it, as one that builds objects does.
                is_needed = without is None or without.error is not None or self._is_required(path)
                if not is_needed or self._depends_on_values(path):
                    yield path
                yield from read_within(path)

        return list(read_within(paths.ROOT))

    def _without(self, path: str) -> Answer | None:
        """The answer when no row has a field. None if it is no key that could be taken out."""
        if not isinstance(paths.split(path)[-1], str):
            return None
        return self._after(partial(_all_set_to, path, ABSENT))

    def _is_required(self, path: str) -> bool:
        """Whether the loader skips rows without a field, as one that validates them does."""
        if self.rule.loader is None:
            return False
        tables = self.table, _all_set_to(path, ABSENT, self.table)
        loaded, left = (self._loaded_count(self.rule.loader, table) for table in tables)
        return left < loaded

    def loses_rows(self, recount: Recount, table: Table) -> bool:
        """Whether the loader skips rows that a rival has edited, as one that validates does."""
        if (loader := self.rule.loader) is None:
            return False
        losses = []

        def count(edited: Table) -> Any:
            if edited.rows.keys() <= table.rows.keys():
                before = self._loaded_count(loader, table.only(edited.rows))
                losses.append(self._loaded_count(loader, edited) < before)
            return self.count(edited)

        self.rival_answer(lambda _, rows: recount(count, rows), table)
        return any(losses)

    def _loaded_count(self, loader: Rule, table: Table) -> int:
        if "loaded" not in table.memo:
            records = self.answer(table, loader).value
            table.memo["loaded"] = len(records) if isinstance(records, Sized) else 0
        count: int = table.memo["loaded"]
        return count

    def _depends_on_values(self, path: str) -> bool:
        values = list(self.table.cells_by_value(path))
        tried = list(dict.fromkeys(values[:1] + values[-1:]))
        if "array" in self.table.shape.fields[path].types:
            tried.append([])
        return any(self.is_changed_by(partial(_all_set_to, path, value)) for value in tried)

    @cached_property
    def mentions(self) -> tuple[str, ...]:
        return self.rule.hints.strings

    def makes_something_of(self, table: Table) -> bool:
        """Whether its answer on these rows is not that on none."""
        return not are_close(self.answer(table), self.answer(self._no_rows))

    @cached_property
    def _no_rows(self) -> Table:
        return self.table.only([])

    def counted(self, table: Table) -> Table:
        key = "counted", self
        if key not in table.memo:
            passed_over: set[int] = set()
            for path, value in self._kinds_passed_over:
                passed_over.update(table.cells_by_value(path).get(value, ()))
            table.memo[key] = table.without(passed_over)
        rows: Table = table.memo[key]
        return rows

    @cached_property
    def _kinds_passed_over(self) -> list[tuple[str, Any]]:
        """The values of categories whose rows count neither alone nor among the others."""
        found = []
        rest = self.table
        for path in self.reads:
            values = self.table.cells_by_value(path)
            is_category = 1 < len(values) <= min(MAX_KINDS, len(self.table) / 2)
            if not is_category or paths.scope(path) or self.table.numbers(path):
                continue
            for value, numbers in values.items():
                if self.caller.is_out_of_time or self.makes_something_of(self.table.only(numbers)):
                    continue
                fewer = rest.without(numbers)
                if are_close(self.answer(self.table), self.answer(fewer)):
                    found.append((path, value))
                    rest = fewer
        return found

    @cached_property
    def merges_copies(self) -> bool:
        return not self.is_changed_by(_doubled)

    @cached_property
    def is_additive(self) -> bool:
        numbers = list(self.table.rows)
        outcomes: list[bool] = []
        for size in _WINDOWS:
            runs = [numbers[start : start + size] for start in range(0, len(numbers), size)]
            # Runs from all over the table, on which the rule counts something.
            spread = runs[:: max(1, len(runs) // (4 * _TRIALS))]
            counting = filter(self._counts_any, map(self.table.only, spread))
            parts = list(islice(counting, 2 * _TRIALS))
            half = len(parts) // 2
            outcomes += map(self._adds_up, parts[:half], parts[half:])
            if len(outcomes) >= _TRIALS:
                break
        return sum(outcomes) > len(outcomes) / 2

    def adds_up_after(self, edit: Edit) -> bool:
        table = edit(self.table)
        numbers = list(table.rows)
        return self._adds_up(table.only(numbers[::2]), table.only(numbers[1::2]))

    def _counts_any(self, table: Table) -> bool:
        return bool(size_of(self.answer(table).snapshot))

    def _adds_up(self, one: Table, other: Table) -> bool:
        both = one.like(dict(sorted({**one.rows, **other.rows}.items())))
        apart = self.rival_answer(lambda count, _: combined([count(one), count(other)]), both)
        return apart.error is None and are_close(self.answer(both), apart)


def _all_set_to(path: str, value: Any, table: Table) -> Table:
    return table.with_values(path, dict.fromkeys(table.values(path), value))


def _doubled(table: Table) -> Table:
    rows = []
    for row in table.rows.values():
        rows += [row, row]
    return table.like(rows)
