"""The fee for closing a trade is taken off, but not that for opening it.

Modelled on https://github.com/richkuo/go-trader/issues/1241
"""

from .ledgers import trades

ledger = trades


def right(rows):
    return round(sum(row["pnl"] - row["entry_fee"] - row["exit_fee"] for row in rows), 2)


def wrong(rows):
    return round(sum(row["pnl"] - row["exit_fee"] for row in rows), 2)
