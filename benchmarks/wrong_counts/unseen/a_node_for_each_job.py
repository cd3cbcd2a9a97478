"""A node that runs several jobs is counted once for each.

Modelled on https://github.com/basnijholt/slurm-usage/issues/4
"""

from .ledgers import jobs

SUFFIX = ".csv"
ledger = jobs


def right(rows):
    return len({row["NodeList"] for row in rows if row["State"] == "RUNNING"})


def wrong(rows):
    return len([row["NodeList"] for row in rows if row["State"] == "RUNNING"])
