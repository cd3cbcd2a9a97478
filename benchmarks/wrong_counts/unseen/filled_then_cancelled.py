"""An order that was filled in part and then cancelled is no trade.

Modelled on https://github.com/joshfraser/robinhood-to-csv/issues/25
"""

from .ledgers import limit_orders

ledger = limit_orders


def right(rows):
    return sum(row["cumulative_quantity"] > 0 for row in rows)


def wrong(rows):
    return sum(row["state"] == "filled" for row in rows)
