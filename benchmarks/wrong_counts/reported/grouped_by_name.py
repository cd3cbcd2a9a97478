"""Workflows are told apart by a name that one of them changes.

Modelled on https://github.com/expo/expo/pull/49386
"""

from .ledgers import runs

ledger = runs


def right(rows):
    return len({row["workflow_id"] for row in rows})


def wrong(rows):
    return len({row["name"] for row in rows})
