"""Gifts are added up in their own currencies.

Modelled on https://github.com/mozilla/donate.mozilla.org/issues/1977
"""

from .more_ledgers import donations

ledger = donations


def right(rows):
    return sum(row["converted_amount"] for row in rows)


def wrong(rows):
    return sum(row["amount"] for row in rows)
