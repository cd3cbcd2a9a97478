"""Skipped runs lower the success rate.

Modelled on https://github.com/expo/expo/pull/48615
"""

from .ledgers import runs

ledger = runs


def latest(rows):
    return list({row["id"]: row for row in rows}.values())


def right(rows):
    ran = [row for row in latest(rows) if row["conclusion"] not in (None, "skipped")]
    return sum(row["conclusion"] == "success" for row in ran) / max(len(ran), 1)


def wrong(rows):
    ran = [row for row in latest(rows) if row["conclusion"] is not None]
    return sum(row["conclusion"] == "success" for row in ran) / max(len(ran), 1)
