"""Two fills of one size, time and price are taken for one.

Modelled on https://github.com/GeneBO98/tradetally/issues/297
"""

from .ledgers import executions

SUFFIX = ".csv"
ledger = executions


def right(rows):
    return sum(int(row["Quantity"]) for row in rows)


def wrong(rows):
    fills = {(row["Symbol"], row["DateTime"], row["Price"], row["Quantity"]) for row in rows}
    return sum(int(fill[-1]) for fill in fills)
