"""Dividends are reported after tax, where the gross amount is meant.

Modelled on https://github.com/tresorone/tresor-import/issues/160
"""

from .ledgers import broker

SUFFIX = ".csv"
ledger = broker


def right(rows):
    return round(sum(float(r["Change"]) for r in rows if r["Description"] == "Dividend"), 2)


def wrong(rows):
    paid = [row for row in rows if row["Description"].startswith("Dividend")]
    return round(sum(float(row["Change"]) for row in paid), 2)
