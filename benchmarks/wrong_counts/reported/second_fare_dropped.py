"""Two real payments of one amount on one day are taken for a duplicate.

Modelled on https://github.com/stant/mdcsvimporter2015/issues/6
"""

from .ledgers import bank

SUFFIX = ".csv"
ledger = bank


def right(rows):
    return round(sum(float(row["Amount"]) for row in rows), 2)


def wrong(rows):
    unique = {(row["Date"], row["Payee"], row["Amount"]): row for row in rows}
    return round(sum(float(row["Amount"]) for row in unique.values()), 2)
