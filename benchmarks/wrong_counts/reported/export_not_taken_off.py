"""What was fed to the grid is counted as used at home.

Modelled on https://github.com/domoticz/domoticz/issues/6328
"""

from .more_ledgers import meter

SUFFIX = ".csv"
ledger = meter


def right(rows):
    bought = sum(float(row["import_kwh"]) - float(row["export_kwh"]) for row in rows)
    return round(bought + sum(float(row["solar_kwh"]) for row in rows), 2)


def wrong(rows):
    return round(sum(float(row["import_kwh"]) + float(row["solar_kwh"]) for row in rows), 2)
