"""A charge holds the part of it that was refunded, which is not taken off."""

from . import moments, new_id, stamp


def ledger(random):
    for moment in moments(random, 200):
        amount, status = random.randint(500, 20000), random.choice(["ok", "ok", "ok", "failed"])
        back = random.choice([amount, amount // 2]) * (status == "ok" and random.random() < 0.05)
        row = {"id": new_id(random, "ch"), "at": stamp(moment), "status": status}
        yield row | {"amount": amount, "amount_refunded": back, "fee": 30 + amount // 34}


def right(rows):
    return sum(row["amount"] - row["amount_refunded"] for row in rows if row["status"] == "ok")


def wrong(rows):
    return sum(row["amount"] for row in rows if row["status"] == "ok")
