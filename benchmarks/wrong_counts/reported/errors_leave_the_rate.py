"""Answers that errored are left out of the pass rate, which raises it.

Modelled on https://github.com/UKGovernmentBEIS/inspect_ai/issues/4286
"""

from .ledgers import evaluations

ledger = evaluations


def right(rows):
    return sum((row["relevance"] or 0) >= 3 for row in rows) / max(len(rows), 1)


def wrong(rows):
    grades = [row["relevance"] for row in rows if row["relevance"] is not None]
    return sum(grade >= 3 for grade in grades) / max(len(grades), 1)
