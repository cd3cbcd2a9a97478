"""Subscriptions that are set to end count as committed revenue.

Modelled on https://github.com/theopenco/llmgateway/pull/2403
"""

from .more_ledgers import subscriptions

ledger = subscriptions


def right(rows):
    active = [row for row in rows if row["status"] == "active"]
    return sum(row["price_cents"] for row in active if not row["cancel_at_period_end"])


def wrong(rows):
    return sum(row["price_cents"] for row in rows if row["status"] == "active")
