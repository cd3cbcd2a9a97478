"""Payments made in test mode are counted as revenue."""

from . import moments, new_id


def ledger(random):
    for moment in moments(random, 200):
        charge = {"amount": random.randint(500, 9000), "currency": "usd"}
        charge["status"] = random.choices(["succeeded", "failed"], [4, 1])[0]
        row = {"id": new_id(random, "evt"), "created": int(moment.timestamp())}
        yield row | {"livemode": random.random() > 0.04, "data": {"object": charge}}


def paid(rows):
    charges = [row["data"]["object"] for row in rows]
    return sum(charge["amount"] for charge in charges if charge["status"] == "succeeded")


def right(rows):
    return paid([row for row in rows if row["livemode"]])


def wrong(rows):
    return paid(rows)
