"""Small ledgers that are one step outside what the ledger has seen, enumerated."""

from fixturesmith._search.candidates import recombined
from fixturesmith._search.candidates.editor import Editor
from fixturesmith._search.candidates.turns import Ledgers, in_turns, named_lengths


def single_rows(editor: Editor) -> Ledgers:
    # Added to a fixture, a plain row may repeat a key or be out of order.
    yield from ([template] for template in editor.focus.templates if editor.fixture)
    yield from ([edited] for _, edited in recombined.single_edits(editor, outside=True))
    # So may a plain edit, which can also break a relation.
    if editor.fixture or editor.template_index.relations:
        yield from ([edited] for _, edited in recombined.single_edits(editor, outside=False))


def pairs(editor: Editor) -> Ledgers:
    """Pairs in which a key repeats, or times run backward, or one row is unseen."""
    unrepaired = recombined.unrepaired_pairs(editor, outside=False)
    both_ways = (ledger for pair in unrepaired for ledger in (pair, pair[::-1]))
    beside_others = (
        pair
        for template, edited in recombined.single_edits(editor, outside=True)
        for other in dict.fromkeys([template, *editor.focus.templates[:2]])
        for pair in ([other, edited], [edited, other])
    )
    return in_turns(both_ways, map(editor.consistent, beside_others))


def runs(editor: Editor) -> Ledgers:
    """Several rows that take the same step, since a count may need two of them, or many."""
    lengths = [2, *named_lengths(editor.focus.numbers)]

    def repeated() -> Ledgers:
        for _, edited in recombined.single_edits(editor, outside=True):
            yield from ([edited] * length for length in lengths)

    varied = (ledger for rows in repeated() for ledger in recombined.run_variations(editor, rows))
    return map(editor.consistent, in_turns(repeated(), varied))
