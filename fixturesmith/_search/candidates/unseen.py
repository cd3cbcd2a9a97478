"""Small ledgers that are one step outside what the ledger has seen, enumerated."""

from fixturesmith._search.candidates import recombined
from fixturesmith._search.candidates.editor import Editor
from fixturesmith._search.candidates.turns import Ledgers, named_lengths, round_robin


def single_rows(editor: Editor) -> Ledgers:
    # Added to a fixture, a plain row may repeat a key or be out of order.
    if editor.fixture:
        yield from ([template] for template in editor.focus.templates)
    yield from ([edited] for _, edited in recombined.single_edits(editor, outside=True))
    # So may a plain edit, which can also break a relation.
    if editor.fixture or editor.index.relations:
        yield from ([edited] for _, edited in recombined.single_edits(editor, outside=False))


def pairs(editor: Editor) -> Ledgers:
    """Pairs in which a key repeats, or times run backward, or one row is unseen."""

    def unrepaired() -> Ledgers:
        for pair in recombined.unrepaired_pairs(editor, outside=False):
            yield pair
            yield pair[::-1]

    def with_an_unseen_row() -> Ledgers:
        for template, edited in recombined.single_edits(editor, outside=True):
            for other in dict.fromkeys([template, *editor.focus.templates[:2]]):
                yield editor.consistent([other, edited])
                yield editor.consistent([edited, other])

    return round_robin(unrepaired(), with_an_unseen_row())


def runs(editor: Editor) -> Ledgers:
    """Several rows that take the same step, since a count may need two of them, or many."""
    lengths = [2, *named_lengths(editor.focus.numbers)]

    def repeated() -> Ledgers:
        for _, edited in recombined.single_edits(editor, outside=True):
            yield from ([edited] * length for length in lengths)

    def varied() -> Ledgers:
        for rows in repeated():
            yield from recombined.run_variations(editor, rows)

    return map(editor.consistent, round_robin(repeated(), varied()))
