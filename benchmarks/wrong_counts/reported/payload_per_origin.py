"""A share is divided by the same payload once for each of its rows.

Modelled on https://github.com/fajarhide/omni/pull/669
"""

from .more_ledgers import folds

ledger = folds


def right(rows):
    payloads = {(row["ts"], row["payload_bytes"]) for row in rows}
    return sum(row["saved_bytes"] for row in rows) / max(sum(size for _, size in payloads), 1)


def wrong(rows):
    payload = sum(row["payload_bytes"] for row in rows)
    return sum(row["saved_bytes"] for row in rows) / max(payload, 1)
