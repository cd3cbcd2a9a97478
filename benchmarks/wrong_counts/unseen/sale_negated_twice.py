"""A sale's quantity is negative already, and is taken off.

Modelled on https://github.com/ghostfolio/ghostfolio/issues/2375
"""

from .ledgers import executions

SUFFIX = ".csv"
ledger = executions


def right(rows):
    return sum(int(row["Quantity"]) for row in rows)


def wrong(rows):
    return sum(int(r["Quantity"]) * (-1 if "SELL" in r["Buy/Sell"] else 1) for r in rows)
