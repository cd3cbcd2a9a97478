"""A run that passed when it was run again still counts as failed.

Modelled on https://github.com/tenstorrent/tt-metal/pull/31693
"""

from .ledgers import runs

ledger = runs


def right(rows):
    runs = {row["id"]: row["conclusion"] for row in rows}
    return sum(conclusion in ("failure", "timed_out") for conclusion in runs.values())


def wrong(rows):
    runs = {}
    for row in rows:
        runs.setdefault(row["id"], row["conclusion"])
    return sum(conclusion in ("failure", "timed_out") for conclusion in runs.values())
