"""A month's report ends at the first moment of its last day.

Modelled on https://github.com/Gizra/productivity/issues/528
"""

from .ledgers import timesheet

SUFFIX = ".csv"
ledger = timesheet


def right(rows):
    return sum(int(r["Seconds"]) for r in rows if "2026-03-01" <= r["Start"][:10] <= "2026-03-31")


def wrong(rows):
    return sum(int(r["Seconds"]) for r in rows if "2026-03-01" <= r["Start"] <= "2026-03-31")
