"""Giving rules all of a real ledger, as far as time and memory allow."""

import time

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._ledger.ledger import Ledger
from fixturesmith._rules.comparer import Comparer, Comparison

# A rule takes a list, and as dicts the rows need several times the memory of their text.
MAX_CHARACTERS = 200_000_000


class TooLarge(Exception):
    """Its text says which limit the whole ledger went past."""


def read_whole(ledger: Ledger, seconds: float) -> list[Row]:
    deadline = time.monotonic() + seconds
    rows: list[Row] = []
    characters = 0
    for record in ledger.records():
        rows.append(record.row)
        characters += len(record.text)
        if characters > MAX_CHARACTERS:
            raise TooLarge(f"it has over {MAX_CHARACTERS:,} characters")
        if time.monotonic() > deadline:
            raise TooLarge(f"it takes over {seconds:g} s to read")
    return rows


def compare_on_whole(comparer: Comparer, ledger: Ledger) -> Comparison:
    seconds = comparer.caller.timeout
    try:
        # Reading it again for the second rule takes half the memory of copying it.
        a = comparer.call("a", read_whole(ledger, seconds))
        rows = read_whole(ledger, seconds)
        b = comparer.call("b", rows)
    except Error as error:
        if error.code != "rule-hangs":
            raise
        # A rule that answered on every part is slow here, not hung.
        raise TooLarge(f"a rule is too slow for {seconds:g} s; see --seconds") from None
    return Comparison(rows, a, b, not a.agrees_with(b))
