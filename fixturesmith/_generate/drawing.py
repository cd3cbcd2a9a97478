"""Strategies for rows and ledgers, put together from plans."""

from collections.abc import Mapping
from itertools import chain
from operator import itemgetter
from typing import Any

from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row, fresh
from fixturesmith._core.words import counted, type_of
from fixturesmith._edit.constraints import ABSENT, PRESENT, checked_constraints
from fixturesmith._edit.edited_row import EditedRow, in_order
from fixturesmith._edit.requested import given_fields
from fixturesmith._edit.templates import TemplateIndex
from fixturesmith._generate import choices
from fixturesmith._generate.plans import as_row, make_ledger
from fixturesmith._generate.realism import REAL, UNSEEN, Labeller, checked_level
from fixturesmith._generate.unseen import step_outside
from fixturesmith._generate.where import TemplateFilter
from fixturesmith._shape.model import Shape

# Keeping keys distinct and in order takes time, so rows with hundreds of them make short ledgers.
_MAX_KEYS = 10_000
# Keeping one relation takes as long as keeping this many keys.
_RELATION_COST = 4


class StrategyError(Error, InvalidArgument):
    """Both what fixturesmith raises and what Hypothesis' users expect."""


class ShapeStrategies:
    """The strategies for one shape, `where` and realism."""

    def __init__(self, shape: Shape, where: Mapping[str, Any] | None, realism: str) -> None:
        self._realism = checked_level(realism)
        self._index = TemplateIndex(shape)
        self._labeller = Labeller(shape)
        self._filter = TemplateFilter(self._index, self._labeller, realism)
        if not isinstance(where, Mapping | None):
            problem = f"where is a mapping of fields to values, not {type_of(where)}."
            raise Error("bad-argument", problem)
        constraints = {}
        # The part of `where` that is strategies, and the rest.
        self._drawn: dict[str, st.SearchStrategy[Any]] = {}
        for name, wanted in (where or {}).items():
            if isinstance(wanted, st.SearchStrategy):
                (path,) = checked_constraints(shape, {name: PRESENT})
                self._drawn[path] = wanted
            else:
                constraints[name] = wanted
        self._constraints = checked_constraints(shape, constraints)
        self._fixed = given_fields(shape, self._constraints | self._drawn)

    def _templates(self) -> st.SearchStrategy[EditedRow]:
        variants = self._filter.variants(self._constraints)
        if not self._drawn:
            return choices.templates(variants)
        picks = st.integers(0, len(self._index.templates) - 1)
        return st.tuples(st.fixed_dictionaries(self._drawn), picks, picks).map(self._template_with)

    def _template_with(self, parts: tuple[dict[str, Any], int, int]) -> EditedRow:
        values, variant, example = parts
        return self._filter.template(self._constraints | values, variant, example)

    def rows(self) -> st.SearchStrategy[Row]:
        if self._realism == REAL:
            return self._templates().map(lambda template: fresh(template.row))

        def varied(parts: tuple[EditedRow, int]) -> EditedRow:
            return as_row(self._index, choices.plan_of(*parts), self._fixed)

        numbers = st.tuples(self._templates(), choices.variations)
        if self._realism == UNSEEN:
            return self._finished(numbers.map(lambda parts: [varied(parts)])).map(itemgetter(0))
        return numbers.map(lambda parts: fresh(varied(parts).row))

    def ledgers(self, min_size: int, max_size: int | None) -> st.SearchStrategy[list[Row]]:
        _check_sizes(min_size, max_size)
        if self._realism == REAL:
            return self._finished(self._real_ledgers(min_size, max_size))
        keys = [path for path in self._fixed if "unique" in self._index.across.get(path, ())]
        for path in keys:
            if self._constraints.get(path, ABSENT) not in (ABSENT, None) and min_size > 1:
                raise Error(
                    "impossible-ledger",
                    f"{path} is unique in {self._index.shape.name}, so {min_size} rows can't share "
                    "one value. Give it a strategy instead.",
                )
        draws_keys = any(path in self._drawn for path in keys)
        plans = choices.ledger_plans(self._templates(), min_size, max_size, reuse=not draws_keys)
        if max_size is None:
            cost = len(self._index.across) + _RELATION_COST * len(self._index.relations)
            max_size = max(min_size, _MAX_KEYS // max(1, cost))
        # A spare row would need values of its own from the strategies in `where`.
        spares = [] if self._drawn else self._all_templates()
        rows = plans.map(lambda each: make_ledger(self._index, each, max_size, self._fixed, spares))
        if keys:  # rows that repeat one of them are dropped
            rows = rows.filter(lambda ledger: len(ledger) >= min_size)
        return self._finished(rows)

    def _all_templates(self) -> list[EditedRow]:
        return list(chain.from_iterable(self._filter.variants(self._constraints)))

    def _real_ledgers(
        self, min_size: int, max_size: int | None
    ) -> st.SearchStrategy[list[EditedRow]]:
        examples = self._all_templates()
        if min_size > (count := len(examples)):
            raise Error(
                "impossible-ledger",
                f"The shape of {self._index.shape.name} has {counted(count, 'such example row')}, "
                f"and min_size is {min_size}. Drop realism='real' to get more.",
            )
        template = self._templates() if self._drawn else choices.templates([examples])
        chosen = st.lists(template, min_size=min_size, max_size=max_size, unique_by=id)
        return chosen.map(in_order)

    def _finished(
        self, ledgers: st.SearchStrategy[list[EditedRow]]
    ) -> st.SearchStrategy[list[Row]]:
        if self._realism == UNSEEN:
            constrained = [*self._constraints, *self._drawn]
            ledgers = st.tuples(ledgers, choices.seeds).map(
                lambda pair: step_outside(self._labeller, *pair, constrained)
            )
        return ledgers.map(lambda rows: [fresh(edited.row) for edited in rows])


def _check_sizes(min_size: int, max_size: int | None) -> None:
    for name, size in (("min_size", min_size), ("max_size", 0 if max_size is None else max_size)):
        if type(size) is not int or size < 0:
            raise Error("bad-argument", f"{name} must be a whole number, not {size!r}.")
    if max_size is not None and max_size < min_size:
        raise Error("bad-argument", f"max_size={max_size} is less than min_size={min_size}.")
