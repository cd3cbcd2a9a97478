"""Whoever closes a pull request is credited with creating it.

Modelled on https://github.com/cncf/devstats.archive/issues/187
"""

from collections import Counter

from .more_ledgers import activity

ledger = activity


def right(rows):
    pairs = {(row["actor"], row["pr_id"]) for row in rows if row["action"] == "opened"}
    return dict(Counter(actor for actor, _ in pairs))


def wrong(rows):
    pairs = {(row["actor"], row["pr_id"]) for row in rows}
    return dict(Counter(actor for actor, _ in pairs))
