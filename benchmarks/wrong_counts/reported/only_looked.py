"""People who never finished are counted towards a quota.

Modelled on https://github.com/rubenarslan/formr.org/issues/425
"""

from .more_ledgers import responses

ledger = responses


def right(rows):
    return len({row["contact"] for row in rows if row["ended"]})


def wrong(rows):
    return len({row["contact"] for row in rows})
