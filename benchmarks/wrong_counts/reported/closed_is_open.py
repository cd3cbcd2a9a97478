"""A pull request that was closed unmerged is counted as open.

Modelled on https://github.com/shubhsherl/GSoC-Contribution-Leaderboard/issues/49
"""

from .more_ledgers import pulls

ledger = pulls


def right(rows):
    return sum(row["closed_at"] is None for row in rows)


def wrong(rows):
    return sum(row["merged_at"] is None for row in rows)
