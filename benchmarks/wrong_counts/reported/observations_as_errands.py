"""An errand that was observed five times is counted five times.

Modelled on https://github.com/Oolab-labs/patchwork-os/pull/1550
"""

from collections import Counter

from .more_ledgers import errands

ledger = errands


def right(rows):
    return dict(Counter({row["ref"]: row["disposition"] for row in rows}.values()))


def wrong(rows):
    return dict(Counter(row["disposition"] for row in rows))
