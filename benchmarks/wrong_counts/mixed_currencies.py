"""A few amounts in another currency are added to the rest."""

from . import moments, new_id, stamp


def ledger(random):
    for moment in moments(random, 200):
        row = {"id": new_id(random, "inv"), "at": stamp(moment), "total": random.randint(9, 900)}
        currency = random.choices(["EUR", "USD", "JPY"], [93, 4, 3])[0]
        yield row | {"currency": currency, "status": random.choice(["paid", "paid", "open"])}


def right(rows):
    return sum(r["total"] for r in rows if r["status"] == "paid" and r["currency"] == "EUR")


def wrong(rows):
    return sum(row["total"] for row in rows if row["status"] == "paid")
