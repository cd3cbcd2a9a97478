"""Orders that were refunded stay in the spending.

Modelled on https://github.com/philipmulcahy/azad/issues/285
"""

from .more_ledgers import pounds, purchases

SUFFIX = ".csv"
ledger = purchases


def total(rows, *names):
    return sum(pounds(row[name]) for row in rows for name in names)


def right(rows):
    return round(total(rows, "total") - total(rows, "refund"), 2)


def wrong(rows):
    return round(total(rows, "total"), 2)
