"""A grade that just meets the threshold is not counted as a pass.

Modelled on https://github.com/Azure-Samples/azure-search-openai-demo/issues/3090
"""

from .ledgers import evaluations

ledger = evaluations


def right(rows):
    return sum(row["relevance"] >= 3 for row in rows if row["error"] is None)


def wrong(rows):
    return sum(row["relevance"] > 3 for row in rows if row["error"] is None)
