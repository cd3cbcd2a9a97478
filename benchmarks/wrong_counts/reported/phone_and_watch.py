"""Steps that both the phone and the watch recorded are added up.

Modelled on https://github.com/krokyze/FitKit/issues/22
"""

from .more_ledgers import health

ledger = health


def right(rows):
    return sum(r["value"] for r in rows if r["type"] == "StepCount" and r["sourceName"] == "Phone")


def wrong(rows):
    return sum(row["value"] for row in rows if row["type"] == "StepCount")
