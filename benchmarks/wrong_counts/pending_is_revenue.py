"""All that did not fail counts as paid. github.com/polarsource/polar/issues/6674"""

from . import moments, new_id, stamp


def ledger(random):
    for moment in moments(random, 220):
        status = random.choices(["paid", "failed", "pending"], [85, 12, 3])[0]
        row = {"id": new_id(random, "ord"), "created": stamp(moment), "status": status}
        yield row | {"plan": random.choice(["solo", "team"]), "cents": random.randint(500, 9900)}


def right(rows):
    return sum(row["cents"] for row in rows if row["status"] == "paid")


def wrong(rows):
    return sum(row["cents"] for row in rows if row["status"] != "failed")
