"""Revenue is meant to be the items' prices, but holds shipping and tax.

Modelled on https://github.com/mailchimp/mc-woocommerce/issues/22
"""

from .ledgers import orders

ledger = orders


def right(rows):
    return sum(row["subtotal"] for row in rows if row["status"] in ("completed", "processing"))


def wrong(rows):
    return sum(row["total"] for row in rows if row["status"] in ("completed", "processing"))
