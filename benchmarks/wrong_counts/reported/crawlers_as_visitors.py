"""Crawlers are counted as visitors.

Modelled on https://github.com/allinurl/goaccess/issues/2602
"""

from .ledgers import visits

ledger = visits


def right(rows):
    return len({row["visitor"] for row in rows if "bot" not in row["agent"]})


def wrong(rows):
    return len({row["visitor"] for row in rows})
