"""A duration loses its whole days.

Modelled on https://github.com/toggl/mobile/issues/485
"""

from datetime import datetime

from .ledgers import timesheet

SUFFIX = ".csv"
ledger = timesheet


def length(row):
    return datetime.fromisoformat(row["End"]) - datetime.fromisoformat(row["Start"])


def right(rows):
    return sum(int(length(row).total_seconds()) for row in rows)


def wrong(rows):
    return sum(length(row).seconds for row in rows)
