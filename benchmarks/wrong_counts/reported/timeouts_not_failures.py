"""A run that timed out is not counted as failed.

Modelled on https://github.com/kaeawc/auto-mobile/pull/4133
"""

from .ledgers import runs

ledger = runs


def latest(rows):
    return list({row["id"]: row for row in rows}.values())


def right(rows):
    return sum(row["conclusion"] in ("failure", "timed_out") for row in latest(rows))


def wrong(rows):
    return sum(row["conclusion"] == "failure" for row in latest(rows))
