"""The average price takes no account of the quantities.

Modelled on https://github.com/odoo/odoo/issues/8777
"""

from .more_ledgers import invoices

SUFFIX = ".csv"
ledger = invoices


def right(rows):
    worth = sum(float(row["Unit Price"]) * int(row["Quantity"]) for row in rows)
    return round(worth / max(sum(int(row["Quantity"]) for row in rows), 1), 4)


def wrong(rows):
    return round(sum(float(row["Unit Price"]) for row in rows) / max(len(rows), 1), 4)
