"""The quantity that was ordered is taken for the one that was bought.

Modelled on https://github.com/BittyTax/BittyTax/issues/3
"""

from .ledgers import limit_orders

ledger = limit_orders


def right(rows):
    bought = [row for row in rows if row["side"] == "buy" and row["state"] != "rejected"]
    return sum(row["cumulative_quantity"] for row in bought)


def wrong(rows):
    bought = [row for row in rows if row["side"] == "buy" and row["state"] != "rejected"]
    return sum(row["quantity"] for row in bought)
