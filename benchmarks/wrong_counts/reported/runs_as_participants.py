"""A contact who is polled again counts as two participants.

Modelled on https://github.com/rapidpro/ureport/issues/6
"""

from .more_ledgers import responses

ledger = responses


def right(rows):
    answered = {row["contact"] for row in rows if row["answers"]}
    return len(answered) / max(len({row["contact"] for row in rows}), 1)


def wrong(rows):
    return sum(row["answers"] > 0 for row in rows) / max(len(rows), 1)
