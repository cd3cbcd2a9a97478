"""A count is added to one that includes it.

Modelled on https://github.com/psf/pypistats.org/issues/9
"""

from .ledgers import daily_downloads

ledger = daily_downloads


def right(rows):
    return sum(row["downloads"] for row in rows if row["category"] == "without_mirrors")


def wrong(rows):
    return sum(row["downloads"] for row in rows)
