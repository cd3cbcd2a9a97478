"""`fixturesmith.separate`, and the arguments that it shares with the other public functions."""

from collections.abc import Callable, Iterable
from os import PathLike
from typing import Any, Literal

from fixturesmith._api.shape import Shape, model_of
from fixturesmith._core.errors import Error
from fixturesmith._core.settings import Settings
from fixturesmith._core.words import type_of
from fixturesmith._rules.loading import rule_pair
from fixturesmith._rules.rule import hints_for
from fixturesmith._search.fixture import fixture_rows
from fixturesmith._search.run import search_source
from fixturesmith._search.separation import Separation, separation_of
from fixturesmith._source import Source, open_source

SourceLike = Shape | str | PathLike[str]
RuleLike = Callable[[Any], Any] | str
FixtureLike = Iterable[Any] | str | PathLike[str]
Realism = Literal["real", "recombined", "unseen"]
Takes = Literal["rows", "frame", "path", "folder"]


def separate(
    source: SourceLike,
    a: RuleLike,
    b: RuleLike,
    *,
    fixture: FixtureLike | None = None,
    realism: Realism = "unseen",
    takes: Takes | None = None,
    via: RuleLike | None = None,
    tries: int | None = None,
    seconds: float | None = None,
    no_mask: bool | None = None,
) -> Separation:
    """Find the smallest realistic ledger on which the right rule `a` and the wrong rule `b` differ.

    `source` is a Shape, or the path of a shape file or a ledger. With `fixture`, the result's
    `rows` are the fewest to add to it. `realism` is the last level to search. `tries` is the
    budget, so that a run repeats; `seconds` adds a clock. `takes` says what a rule without an
    annotation is given, and `via` is a loader that makes its argument from the ledger's file.
    `no_mask=True` leaves a ledger's real values in the result.
    """
    rules = rule_pair(a, b, takes, via)
    opened = source_of(source, no_mask=no_mask, mentioned=hints_for(*rules).strings)
    given = () if fixture is None else fixture_rows(fixture, opened.settings)
    return separation_of(search_source(opened, rules, given, realism, tries, seconds))


def source_of(
    source: SourceLike, *, no_mask: bool | None = None, mentioned: tuple[str, ...] = ()
) -> Source:
    """`mentioned` holds the values that rules name, which masking leaves as they are."""
    if isinstance(source, Shape):
        return Source(model_of(source), Settings())
    if not isinstance(source, str | PathLike):
        raise Error(
            "bad-argument",
            f"Expected a Shape or the path of a shape file or ledger, not {type_of(source)}. "
            "`fixturesmith.infer` makes a Shape from rows.",
        )
    return open_source(source, {"no_mask": no_mask, "mentioned": mentioned})
