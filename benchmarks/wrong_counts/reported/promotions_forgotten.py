"""Spending is worked out from items and postage, without the promotions.

Modelled on https://github.com/philipmulcahy/azad/issues/352
"""

from .more_ledgers import pounds, purchases

SUFFIX = ".csv"
ledger = purchases


def total(rows, *names):
    return sum(pounds(row[name]) for row in rows for name in names)


def right(rows):
    return round(total(rows, "items", "postage") - total(rows, "promotion"), 2)


def wrong(rows):
    return round(total(rows, "items", "postage"), 2)
