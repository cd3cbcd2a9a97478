"""Amounts with a thousands separator don't parse, and are skipped.

Modelled on https://github.com/votingworks/arlo/pull/734
"""

from .ledgers import bank

SUFFIX = ".csv"


def ledger(random):
    for row in bank(random):
        yield row | {name: f"{float(row[name]):,.2f}" for name in ("Amount", "Balance")}


def right(rows):
    return round(sum(float(row["Amount"].replace(",", "")) for row in rows), 2)


def wrong(rows):
    total = 0.0
    for row in rows:
        try:
            total += float(row["Amount"])
        except ValueError:
            continue
    return round(total, 2)
