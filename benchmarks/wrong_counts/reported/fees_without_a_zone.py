"""Charges that belong to no zone are missing from the total.

Modelled on https://github.com/Teevity/ice/issues/143
"""

from .more_ledgers import billing

SUFFIX = ".csv"
ledger = billing


def right(rows):
    return round(sum(float(row["UnBlendedCost"]) for row in rows), 2)


def wrong(rows):
    zones = {}
    for row in rows:
        if zone := row["AvailabilityZone"]:
            zones[zone] = zones.get(zone, 0) + float(row["UnBlendedCost"])
    return round(sum(zones.values()), 2)
