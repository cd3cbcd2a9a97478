"""An empty coupon code counts as a coupon."""

from . import moments, new_id, stamp


def ledger(random):
    for moment in moments(random, 200):
        coupon = random.choices([None, "", f"SAVE{random.randint(10, 60)}"], [70, 4, 26])[0]
        row = {"id": new_id(random, "o"), "at": stamp(moment), "coupon": coupon}
        yield row | {"status": random.choice(["paid", "paid", "open"])}


def right(rows):
    return sum(bool(row["coupon"]) for row in rows if row["status"] == "paid")


def wrong(rows):
    return sum(row["coupon"] is not None for row in rows if row["status"] == "paid")
