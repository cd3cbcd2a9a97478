"""Tax on a dividend is added to it, and not taken off.

Modelled on https://github.com/dickwolff/Export-To-Ghostfolio/issues/46
"""

from .ledgers import broker

SUFFIX = ".csv"
ledger = broker


def right(rows):
    paid = [row for row in rows if "dividend" in row["Description"].lower()]
    return round(sum(float(row["Change"]) for row in paid), 2)


def wrong(rows):
    paid = [row for row in rows if "dividend" in row["Description"].lower()]
    return round(sum(abs(float(row["Change"])) for row in paid), 2)
