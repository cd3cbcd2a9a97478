"""Events are deduplicated by their time, and a few share a second."""

from . import moments, new_id, stamp


def ledger(random):
    for moment in moments(random, 170, 9):
        for _ in range(2 if random.random() < 0.04 else 1):
            row = {"id": new_id(random, "e"), "at": stamp(moment)}
            yield row | {"type": random.choice(["read", "write"]), "bytes": random.randint(1, 9999)}


def right(rows):
    return sum({row["id"]: row["bytes"] for row in rows if row["type"] == "write"}.values())


def wrong(rows):
    return sum({row["at"]: row["bytes"] for row in rows if row["type"] == "write"}.values())
