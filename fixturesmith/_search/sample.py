"""`sample --separate`: a fixture that also tells two rules apart."""

from collections.abc import Iterator
from dataclasses import replace

from fixturesmith._core.rows import to_json
from fixturesmith._core.words import counted
from fixturesmith._ledger.writing import encode_rows
from fixturesmith._rules.rule import RulePair
from fixturesmith._sample.fixture import Fixture
from fixturesmith._sample.learn import Learned
from fixturesmith._search.candidates.drawn import leaving_no_files
from fixturesmith._search.result import SearchResult
from fixturesmith._search.run import search_source
from fixturesmith._source import Source


def separating_fixture(
    learned: Learned, fixture: Fixture, rules: RulePair
) -> tuple[Fixture, bytes, bool]:
    """The fixture with the fewest rows added, its bytes, and whether it separates the rules."""
    with leaving_no_files():
        found = search_source(Source(learned.shape, learned.settings, learned), rules, fixture.rows)
    rows = found.witness.ledger if found.witness else fixture.rows
    notes = [*fixture.notes, *_notes(found, rules)]
    # A row that was chosen from the ledger is written as the ledger wrote it.
    records = dict(zip(map(repr, fixture.rows), fixture.records, strict=True))
    pairs = [(records.get(repr(row)), row) for row in rows]
    content = encode_rows(learned.ledger, pairs, learned.title, notes.append)
    return replace(fixture, rows=rows, notes=notes), content, found.witness is not None


def _notes(found: SearchResult, rules: RulePair) -> Iterator[str]:
    if (witness := found.witness) is None:
        tried = counted(found.tried, "ledger")
        yield f"The fixture does not tell the rules apart, and none of {tried} tried did."
        return
    more = counted(len(witness.edited_rows), f"more {witness.realism} row")
    added = f" with {more}" if witness.edited_rows else ""
    values = f"{rules[0].name}: {witness.comparison.a}; {rules[1].name}: {witness.comparison.b}"
    yield f"The fixture tells the rules apart{added}. {values}."
    yield from (f"It breaks an invariant: {invariant}." for invariant in witness.label.breaks)
    if found.allow:
        yield f"Add allow = {to_json(found.allow)}, or `check --fix` will undo that."
