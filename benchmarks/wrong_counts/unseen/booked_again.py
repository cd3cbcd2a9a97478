"""A trade that was canceled and booked again is counted twice.

Modelled on https://github.com/portfolio-performance/portfolio/issues/5915
"""

from .ledgers import executions

SUFFIX = ".csv"
ledger = executions


def right(rows):
    return sum(int(row["Quantity"]) for row in rows)


def wrong(rows):
    return sum(int(row["Quantity"]) for row in rows if row["TransactionType"] == "ExchTrade")
