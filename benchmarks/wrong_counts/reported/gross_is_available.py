"""What is available still holds the processor's fee.

Modelled on https://github.com/podkrepi-bg/api/pull/305
"""

from .more_ledgers import donations

ledger = donations


def right(rows):
    return sum(row["converted_amount"] - row["fee"] for row in rows)


def wrong(rows):
    return sum(row["converted_amount"] for row in rows)
