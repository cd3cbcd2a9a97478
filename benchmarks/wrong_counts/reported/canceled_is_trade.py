"""Drafts are left out of the sales, but canceled orders are not.

Modelled on https://github.com/Agilo/medusa-analytics-plugin/pull/26
"""

from .ledgers import orders

ledger = orders


def right(rows):
    sales = {}
    for row in rows:
        if row["status"] not in ("draft", "canceled"):
            sales[row["region"]] = sales.get(row["region"], 0) + row["total"]
    return sales


def wrong(rows):
    sales = {}
    for row in rows:
        if row["status"] != "draft":
            sales[row["region"]] = sales.get(row["region"], 0) + row["total"]
    return sales
