"""Trials are priced into the recurring revenue.

Modelled on https://github.com/KeeperHub/keeperhub/pull/2068
"""

from .more_ledgers import subscriptions

ledger = subscriptions


def right(rows):
    return sum(row["price_cents"] for row in rows if row["status"] in ("active", "past_due"))


def wrong(rows):
    return sum(row["price_cents"] for row in rows if row["status"] != "canceled")
