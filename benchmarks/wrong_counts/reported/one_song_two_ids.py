"""A recording that is on two albums is counted as two songs.

Modelled on https://github.com/Yooooomi/your_spotify/pull/604
"""

from .ledgers import plays

ledger = plays


def right(rows):
    return len({row["isrc"] for row in rows})


def wrong(rows):
    return len({row["track_id"] for row in rows})
