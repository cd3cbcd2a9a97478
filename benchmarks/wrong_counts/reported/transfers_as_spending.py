"""Money moved between one's own accounts is counted as spending.

Modelled on https://github.com/firefly-iii/firefly-iii/issues/4446
"""

from .ledgers import bank

SUFFIX = ".csv"
ledger = bank


def right(rows):
    amounts = [float(row["Amount"]) for row in rows if row["Category"] != "Transfer"]
    return round(-sum(amount for amount in amounts if amount < 0), 2)


def wrong(rows):
    amounts = [float(row["Amount"]) for row in rows]
    return round(-sum(amount for amount in amounts if amount < 0), 2)
