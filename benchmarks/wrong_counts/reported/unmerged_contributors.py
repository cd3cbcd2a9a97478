"""Anyone who opened a pull request is counted as a contributor.

Modelled on https://github.com/open-sauced/app/issues/2850
"""

from .more_ledgers import pulls

ledger = pulls


def right(rows):
    return len({row["user"]["login"] for row in rows if row["merged_at"]})


def wrong(rows):
    return len({row["user"]["login"] for row in rows})
