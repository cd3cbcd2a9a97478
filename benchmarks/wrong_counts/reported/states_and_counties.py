"""A state's total is added to those of its counties.

Modelled on https://github.com/CSSEGISandData/COVID-19/issues/524
"""

from .more_ledgers import outbreak

SUFFIX = ".csv"
ledger = outbreak


def right(rows):
    return sum(int(row["cases"]) for row in rows if row["county"])


def wrong(rows):
    return sum(int(row["cases"]) for row in rows)
