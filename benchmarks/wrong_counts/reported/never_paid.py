"""Active subscriptions that never paid count as paying.

Modelled on https://github.com/Cap-go/capgo.app/pull/2993
"""

from collections import Counter

from .more_ledgers import subscriptions

ledger = subscriptions


def right(rows):
    return dict(
        Counter(row["plan"] for row in rows if row["status"] == "active" and row["paid_at"])
    )


def wrong(rows):
    return dict(Counter(row["plan"] for row in rows if row["status"] == "active"))
