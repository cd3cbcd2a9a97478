"""Readings of power are added up as if they were energy.

Modelled on https://github.com/psylsph/home-energy-manager/issues/199
"""

from .more_ledgers import meter

SUFFIX = ".csv"
ledger = meter


def right(rows):
    return round(sum(float(row["import_kwh"]) for row in rows), 2)


def wrong(rows):
    return round(sum(int(row["grid_import_power"]) for row in rows) / 1000, 2)
