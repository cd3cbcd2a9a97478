"""The total for one payment service holds the gifts through all.

Modelled on https://github.com/opencollective/opencollective-api/pull/1489
"""

from .more_ledgers import donations

ledger = donations


def right(rows):
    return sum(row["converted_amount"] for row in rows if row["service"] == "stripe")


def wrong(rows):
    return sum(row["converted_amount"] for row in rows)
