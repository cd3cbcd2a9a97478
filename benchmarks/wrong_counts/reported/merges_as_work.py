"""Maintainers are credited with the commits that only merge.

Modelled on https://github.com/kubevirt/kubevirt/pull/1933
"""

from collections import Counter

from .more_ledgers import commits

ledger = commits


def right(rows):
    return dict(Counter(row["author"] for row in rows if len(row["parents"]) == 1))


def wrong(rows):
    return dict(Counter(row["author"] for row in rows))
