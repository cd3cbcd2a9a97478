"""Places of one name in two states are taken for one.

Modelled on https://github.com/jianxu305/nCov2019_analysis/issues/3
"""

from .more_ledgers import outbreak

SUFFIX = ".csv"
ledger = outbreak


def right(rows):
    days = {(r["date"], r["state"], r["county"]): int(r["cases"]) for r in rows if r["county"]}
    return sum(days.values())


def wrong(rows):
    days = {(row["date"], row["county"]): int(row["cases"]) for row in rows if row["county"]}
    return sum(days.values())
