"""Searching a SOURCE, which is a shape or a real ledger, and writing rows in its form."""

from collections.abc import Sequence

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._generate.realism import UNSEEN, checked_level
from fixturesmith._ledger.writing import encoder_like
from fixturesmith._rules.comparer import comparing
from fixturesmith._rules.feeder import Encode, plain_encoder
from fixturesmith._rules.rule import RulePair, default_tries, hints_for
from fixturesmith._search.result import SearchResult
from fixturesmith._search.search import Search, SearchRequest
from fixturesmith._source import Source


def search_source(
    source: Source,
    rules: RulePair,
    fixture: Sequence[Row] = (),
    realism: str = UNSEEN,
    tries: int | None = None,
    seconds: float | None = None,
) -> SearchResult:
    for name, amount in (("tries", tries), ("seconds", seconds)):
        if amount is not None and not (isinstance(amount, int | float) and amount > 0):
            raise Error("bad-argument", f"{name} must be a number above 0, not {amount!r}.")
    budget = int(tries or default_tries(*rules))
    request = SearchRequest(hints_for(*rules), fixture, checked_level(realism), budget)
    with comparing(rules, source.shape, encoder_of(source), seconds) as comparer:
        if source.learned:
            from fixturesmith._search.ledger import search_ledger

            result = search_ledger(source.learned, comparer, request)
        else:
            search = Search(source.shape, comparer, request)
            search.run()
            result = search.result()
        comparer.require_values(source.shape.examples[0])
    if not result.witness and (own := result.on_fixture) and own.both_raised:
        raise Error(
            "rules-always-raise",
            f"On the fixture, the first rule {own.a} and the second {own.b}. "
            "No rows that were added to it made them differ.",
        )
    return result


def encoder_of(source: Source) -> Encode:
    """Writes rows as the ledger does, since a rule that takes a path knows only that form."""
    learned = source.learned
    if learned is None:
        return plain_encoder(source.shape)
    return encoder_like(learned.ledger, learned.title)
