"""SUM(DISTINCT) drops payments that happen to be of one amount."""

from . import moments, new_id, stamp


def ledger(random):
    for moment in moments(random, 160):
        row = {"id": new_id(random, "pay"), "at": stamp(moment), "cents": random.randint(100, 2500)}
        yield row | {"state": random.choice(["paid", "paid", "open"])}


def right(rows):
    return sum(row["cents"] for row in rows if row["state"] == "paid")


def wrong(rows):
    return sum({row["cents"] for row in rows if row["state"] == "paid"})
