"""A webhook is delivered again, with the same event id and a later time."""

from datetime import timedelta

from . import moments, new_id, stamp


def ledger(random):
    for moment in moments(random, 200):
        kind = random.choices(["paid", "created", "failed"], [3, 5, 1])[0]
        event = {"event_id": new_id(random, "evt"), "type": kind, "cents": random.randint(1, 9999)}
        for retry in range(2 if random.random() < 0.06 else 1):
            received = stamp(moment + timedelta(seconds=9 * retry))
            yield {"delivery_id": new_id(random, "dlv"), "received": received} | event


def right(rows):
    return sum({row["event_id"]: row["cents"] for row in rows if row["type"] == "paid"}.values())


def wrong(rows):
    return sum(row["cents"] for row in rows if row["type"] == "paid")
