"""An amount of a thousand or more is read up to its comma.

Modelled on https://github.com/philipmulcahy/azad/issues/157
"""

import re

from .more_ledgers import pounds, purchases

SUFFIX = ".csv"
ledger = purchases


def right(rows):
    return round(sum(pounds(row["total"]) for row in rows), 2)


def wrong(rows):
    return round(sum(float(re.search(r"[\d.]+", row["total"])[0]) for row in rows), 2)
