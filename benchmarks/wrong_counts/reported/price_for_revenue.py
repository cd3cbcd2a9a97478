"""The average order is worked out from unit prices.

Modelled on https://github.com/guipsamora/pandas_exercises/pull/23
"""

from .more_ledgers import invoices

SUFFIX = ".csv"
ledger = invoices


def right(rows):
    orders = len({row["Invoice"] for row in rows})
    return round(sum(float(row["Subtotal"]) for row in rows) / max(orders, 1), 2)


def wrong(rows):
    orders = len({row["Invoice"] for row in rows})
    return round(sum(float(row["Unit Price"]) for row in rows) / max(orders, 1), 2)
