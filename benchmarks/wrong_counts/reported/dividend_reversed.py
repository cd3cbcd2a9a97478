"""A dividend that was reversed and paid anew is counted both times.

Modelled on https://github.com/tresorone/tresor-import/issues/1734
"""

from .ledgers import broker

SUFFIX = ".csv"
ledger = broker


def right(rows):
    return round(sum(float(r["Change"]) for r in rows if r["Description"] == "Dividend"), 2)


def wrong(rows):
    paid = [float(row["Change"]) for row in rows if row["Description"] == "Dividend"]
    return round(sum(amount for amount in paid if amount > 0), 2)
