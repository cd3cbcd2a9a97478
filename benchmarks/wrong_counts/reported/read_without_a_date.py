"""Books that were read, but have no date, are not counted.

Modelled on https://github.com/mkaz/libro/issues/6
"""

from .more_ledgers import books

SUFFIX = ".csv"
ledger = books


def right(rows):
    return sum(row["Exclusive Shelf"] == "read" for row in rows)


def wrong(rows):
    return sum(bool(row["Date Read"]) for row in rows)
