"""The CPUs of jobs that still wait are counted as allocated.

Modelled on https://github.com/rivosinc/prometheus-slurm-exporter/issues/60
"""

from .ledgers import jobs

SUFFIX = ".csv"
ledger = jobs


def right(rows):
    return sum(int(row["NCPUS"]) for row in rows if row["State"] == "RUNNING")


def wrong(rows):
    return sum(int(r["NCPUS"]) for r in rows if r["State"] not in ("COMPLETED", "FAILED"))
