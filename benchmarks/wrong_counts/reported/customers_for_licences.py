"""Customers are counted where licences are meant.

Modelled on https://github.com/jansorg/marketplace-stats-kotlin/pull/62
"""

from .more_ledgers import subscriptions

ledger = subscriptions


def right(rows):
    return sum(row["status"] == "active" for row in rows)


def wrong(rows):
    return len({row["customer"] for row in rows if row["status"] == "active"})
