"""One client writes a status in capitals."""

from . import moments, new_id, stamp


def ledger(random):
    for moment in moments(random, 240):
        status = random.choices(["paid", "open", "void"], [6, 3, 1])[0]
        status = status.upper() if random.random() < 0.04 else status
        row = {"id": new_id(random, "in"), "at": stamp(moment), "status": status}
        yield row | {"cents": random.randint(100, 9000)}


def right(rows):
    return sum(row["cents"] for row in rows if row["status"].lower() == "paid")


def wrong(rows):
    return sum(row["cents"] for row in rows if row["status"] == "paid")
