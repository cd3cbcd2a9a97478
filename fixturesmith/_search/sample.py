"""`sample --separate`: a fixture that also tells two rules apart."""

from dataclasses import replace

from fixturesmith._core.rows import to_json
from fixturesmith._core.words import counted
from fixturesmith._ledger.writing import encode_rows
from fixturesmith._sample.fixture import Fixture
from fixturesmith._sample.learn import Learned
from fixturesmith._sample.source import Source
from fixturesmith._search.candidates.drawn import leaving_no_files
from fixturesmith._search.public import search_source
from fixturesmith._search.rules.rule import Rule
from fixturesmith._search.separation import Separation


def separating_fixture(
    learned: Learned, fixture: Fixture, rules: tuple[Rule, Rule]
) -> tuple[Fixture, bytes, bool]:
    """The fixture with the fewest rows added, its bytes, and whether it separates the rules."""
    with leaving_no_files():
        found = search_source(Source(learned.shape, learned.settings, learned), rules, fixture.rows)
    rows = found.ledger if found else fixture.rows
    notes = [*fixture.notes, *_notes(found, rules)]
    # A row that was chosen from the ledger is written as the ledger wrote it.
    records = dict(zip(map(repr, fixture.rows), fixture.records, strict=True))
    pairs = [(records.get(repr(row)), row) for row in rows]
    title = str if learned.settings.no_mask else learned.masker.title
    content = encode_rows(learned.ledger, pairs, title, notes.append)
    return replace(fixture, rows=rows, notes=notes), content, bool(found)


def _notes(found: Separation, rules: tuple[Rule, Rule]) -> list[str]:
    if not found:
        tried = counted(found.tried, "ledger")
        return [f"The fixture does not tell the rules apart, and none of {tried} tried did."]
    added = f" with {counted(len(found.rows), f'more {found.realism} row')}" * bool(found.rows)
    values = f"{rules[0].name}: {found.a_repr}; {rules[1].name}: {found.b_repr}"
    notes = [f"The fixture tells the rules apart{added}. {values}."]
    notes += [f"It breaks an invariant: {invariant}." for invariant in found.breaks]
    if found.allow:
        notes.append(f"Add allow = {to_json(found.allow)}, or `check --fix` will undo that.")
    return notes
