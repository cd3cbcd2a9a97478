"""The CPU time that was reserved is reported as used.

Modelled on https://github.com/apel/apel/issues/160
"""

from .ledgers import jobs

SUFFIX = ".csv"
ledger = jobs


def right(rows):
    return sum(int(row["TotalCPU"]) for row in rows)


def wrong(rows):
    return sum(int(row["CPUTimeRAW"]) for row in rows)
