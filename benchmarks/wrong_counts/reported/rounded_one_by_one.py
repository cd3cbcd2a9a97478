"""Each entry is cut to whole minutes before they are added.

Modelled on https://github.com/burningmantech/ranger-clubhouse-web/issues/278
"""

from .ledgers import timesheet

SUFFIX = ".csv"
ledger = timesheet


def right(rows):
    return sum(int(row["Seconds"]) for row in rows) // 60


def wrong(rows):
    return sum(int(row["Seconds"]) // 60 for row in rows)
