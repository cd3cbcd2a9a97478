"""Deduplication takes all rows without a key for one."""

from . import moments, new_id, stamp


def ledger(random):
    for moment in moments(random, 160):
        key = None if random.random() < 0.06 else new_id(random, "key")
        row = {"at": stamp(moment), "idempotency_key": key, "units": random.randint(1, 800)}
        yield from [row] * (2 if key and random.random() < 0.05 else 1)


def right(rows):
    units = {row["idempotency_key"] or place: row["units"] for place, row in enumerate(rows)}
    return sum(units.values())


def wrong(rows):
    return sum({row["idempotency_key"]: row["units"] for row in rows}.values())
