"""Trades that broke even lower the win rate.

Modelled on https://github.com/oscmcompany/fund/pull/961
"""

from .ledgers import trades

ledger = trades


def right(rows):
    decided = [row["pnl"] for row in rows if row["pnl"] != 0]
    return sum(pnl > 0 for pnl in decided) / max(len(decided), 1)


def wrong(rows):
    return sum(row["pnl"] > 0 for row in rows) / max(len(rows), 1)
