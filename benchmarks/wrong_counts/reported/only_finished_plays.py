"""A play counts only if the track ended, not after 30 seconds.

Modelled on https://github.com/gabehf/Koito/issues/205
"""

from .ledgers import plays

ledger = plays


def right(rows):
    return sum(row["ms_played"] >= 30000 for row in rows)


def wrong(rows):
    return sum(row["reason_end"] == "trackdone" for row in rows)
