"""`fixturesmith.separate`."""

from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from typing import Any, Literal

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._core.settings import Settings
from fixturesmith._generate.realism import checked_level
from fixturesmith._sample.source import Source, open_source
from fixturesmith._search.fixture import fixture_rows
from fixturesmith._search.rules.comparer import Comparer
from fixturesmith._search.rules.loading import load_rule
from fixturesmith._search.rules.rule import (
    Encode,
    Rule,
    as_rule,
    called_with_rows,
    check_distinct,
    default_tries,
    hints_for,
    plain_encoder,
)
from fixturesmith._search.search import Request, Search
from fixturesmith._search.separation import Separation
from fixturesmith._shape.public import Shape, model_of

SourceLike = Shape | str | PathLike[str]
RuleLike = Callable[[Any], Any] | str
FixtureLike = Iterable[Any] | str | PathLike[str]
Realism = Literal["real", "recombined", "unseen"]
Takes = Literal["rows", "frame", "path"]


def separate(
    source: SourceLike,
    a: RuleLike,
    b: RuleLike,
    *,
    fixture: FixtureLike | None = None,
    realism: Realism = "unseen",
    takes: Takes | None = None,
    tries: int | None = None,
    seconds: float | None = None,
    no_mask: bool | None = None,
) -> Separation:
    """Find the smallest realistic ledger on which the right rule `a` and the wrong rule `b` differ.

    `source` is a Shape, or the path of a shape file or a ledger. With `fixture`, the result's
    `rows` are the fewest to add to it. `realism` is the last level to search. `tries` is the
    budget, so that a run repeats; `seconds` adds a clock.
    """
    rules = rule_pair(a, b, takes)
    opened = source_of(source, no_mask=no_mask)
    start = () if fixture is None else fixture_rows(fixture, opened.settings)
    return search_source(opened, rules, start, realism, tries, seconds)


def rule_pair(a: RuleLike, b: RuleLike, takes: str | None) -> tuple[Rule, Rule]:
    first, second = (
        load_rule(rule, takes) if isinstance(rule, str) else as_rule(rule, takes) for rule in (a, b)
    )
    check_distinct(first, second)
    return first, second


def source_of(source: SourceLike, *, no_mask: bool | None = None) -> Source:
    if isinstance(source, Shape):
        return Source(model_of(source), Settings())
    if not isinstance(source, str | PathLike):
        raise Error(
            "bad-argument",
            f"Expected a Shape or the path of a shape file or ledger, not a "
            f"{type(source).__name__}. `fixturesmith.infer` makes a Shape from rows.",
        )
    return open_source(source, {"no_mask": no_mask})


def encoder_of(source: Source) -> Encode:
    if source.learned is None:
        return plain_encoder(source.shape)
    from fixturesmith._search.ledger import encoder_for

    return encoder_for(source.learned)


def search_source(
    source: Source,
    rules: tuple[Rule, Rule],
    start: Sequence[Row] = (),
    realism: str = "unseen",
    tries: int | None = None,
    seconds: float | None = None,
) -> Separation:
    for name, amount in (("tries", tries), ("seconds", seconds)):
        if amount is not None and not (isinstance(amount, int | float) and amount > 0):
            raise Error("bad-argument", f"{name} must be a number above 0, not {amount!r}.")
    budget = int(tries or default_tries(*rules))
    request = Request(hints_for(*rules), start, checked_level(realism), budget)
    with (
        called_with_rows(rules, source.shape, encoder_of(source)) as (a, b),
        Comparer(a, b, seconds).running() as comparer,
    ):
        if source.learned is not None:
            from fixturesmith._search.ledger import search_ledger

            found = search_ledger(source.learned, comparer, request)
        else:
            search = Search(source.shape, comparer, request)
            search.run()
            found = search.result()
        if start and not found and (outcome := comparer.compare(start)).both_raised:
            raise Error(
                "rules-always-raise",
                f"On the fixture, the first rule {outcome.a} and the second {outcome.b}. "
                "No rows that were added to it made them differ.",
            )
    return found
