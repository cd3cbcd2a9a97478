"""Small ledgers that are one step outside what the ledger has seen, enumerated."""

from fixturesmith._search import recombined
from fixturesmith._search.turns import Ledgers, in_turns, named_lengths
from fixturesmith._search.workshop import Workshop


def single_rows(shop: Workshop) -> Ledgers:
    # Added to a fixture, a plain row may repeat a key or be out of order.
    yield from ([kind] for kind in shop.focus.kinds if shop.start)
    yield from ([edited] for _, edited in recombined.edited_rows(shop, outside=True))
    if shop.start:
        yield from ([edited] for _, edited in recombined.edited_rows(shop, outside=False))


def pairs(shop: Workshop) -> Ledgers:
    """Pairs in which a key repeats, or times run backward, or one row is unseen."""
    unsettled = recombined.unsettled_pairs(shop, outside=False)
    both_ways = (ledger for pair in unsettled for ledger in (pair, pair[::-1]))
    beside_others = (
        pair
        for kind, edited in recombined.edited_rows(shop, outside=True)
        for other in dict.fromkeys([kind, *shop.focus.kinds[:2]])
        for pair in ([other, edited], [edited, other])
    )
    return in_turns(both_ways, map(shop.settled, beside_others))


def runs(shop: Workshop) -> Ledgers:
    """Several rows that take the same step, since a count may need two of them, or many."""
    lengths = [2, *named_lengths(shop.focus.numbers)]

    def repeated() -> Ledgers:
        for _, edited in recombined.edited_rows(shop, outside=True):
            yield from ([edited] * length for length in lengths)

    varied = (ledger for rows in repeated() for ledger in recombined.run_variations(shop, rows))
    return map(shop.settled, in_turns(repeated(), varied))
