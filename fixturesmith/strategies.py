"""Hypothesis strategies for rows and ledgers that look like a real ledger's.

Each takes a Shape, or the path of a shape file or a ledger. As with Hypothesis' own strategies,
arguments are checked when the test runs, not when it is imported.
"""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from hypothesis import strategies as st

from fixturesmith._api.separate import Realism, RuleLike, SourceLike, Takes, source_of
from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._generate.drawing import ShapeStrategies, StrategyError
from fixturesmith._rules.frames import to_frame
from fixturesmith._rules.loading import rule_pair
from fixturesmith._rules.rule import hints_for
from fixturesmith._search.disagreements import disagreeing_ledgers

if TYPE_CHECKING:
    import pandas

__all__ = ["disagreements", "frames", "ledgers", "rows"]

_T = TypeVar("_T")


def rows(
    source: SourceLike,
    *,
    where: Mapping[str, Any] | None = None,
    realism: Realism = "recombined",
) -> st.SearchStrategy[Row]:
    """Rows that have a real variant and keep the invariants. Rare variants are drawn as readily.

    `where` maps a field to a value, a strategy, PRESENT or ABSENT. With `realism="real"` the rows
    are the shape's examples; with `"unseen"` each is one step outside what the ledger has seen.

    Examples shrink toward an unchanged row of the commonest variant.
    """
    return _deferred(lambda: ShapeStrategies(source_of(source).shape, where, realism).rows())


def ledgers(
    source: SourceLike,
    *,
    min_size: int = 0,
    max_size: int | None = None,
    where: Mapping[str, Any] | None = None,
    realism: Realism = "recombined",
) -> st.SearchStrategy[list[Row]]:
    """Lists of `rows`, with unique keys distinct and times in order.

    They lean toward what breaks counts: several rows on one day, the edges of days, repeated keys
    and long runs of one kind. With `realism="unseen"`, each ledger takes one step outside.

    Examples shrink toward few, plain rows.
    """
    return _deferred(
        lambda: ShapeStrategies(source_of(source).shape, where, realism).ledgers(min_size, max_size)
    )


def frames(
    source: SourceLike,
    *,
    min_size: int = 0,
    max_size: int | None = None,
    where: Mapping[str, Any] | None = None,
    realism: Realism = "recombined",
) -> st.SearchStrategy["pandas.DataFrame"]:
    """`ledgers` as DataFrames, each with a column for every top-level field of the ledger."""

    def build() -> st.SearchStrategy["pandas.DataFrame"]:
        shape = source_of(source).shape
        to_frame(shape, [])  # importing pandas in the first draw would fail a health check
        drawn = ShapeStrategies(shape, where, realism).ledgers(min_size, max_size)
        return drawn.map(lambda ledger: to_frame(shape, ledger))

    return _deferred(build)


def disagreements(
    source: SourceLike,
    a: RuleLike,
    b: RuleLike,
    *,
    realism: Realism = "recombined",
    takes: Takes | None = None,
    via: RuleLike | None = None,
) -> st.SearchStrategy[list[Row]]:
    """Only ledgers on which the two rules return different values.

    `realism` is the last level to search. Examples shrink toward the smallest witness.
    """

    def build() -> st.SearchStrategy[list[Row]]:
        rules = rule_pair(a, b, takes, via)
        shape = source_of(source, mentioned=hints_for(*rules).strings).shape
        return disagreeing_ledgers(shape, rules, realism)

    return _deferred(build)


def _deferred(build: Callable[[], st.SearchStrategy[_T]]) -> st.SearchStrategy[_T]:
    def checked() -> st.SearchStrategy[_T]:
        try:
            return build()
        except Error as error:
            raise StrategyError(error.code, error.message) from None

    return st.deferred(checked)
