"""One source writes a customer's number as text, and another as a number."""

from . import moments, stamp


def ledger(random):
    for moment in moments(random, 200):
        number = random.randint(7000, 7060)
        customer = str(number) if random.random() < 0.05 else number
        yield {"at": stamp(moment), "customer_id": customer, "cents": random.randint(9, 999)}


def right(rows):
    return len({str(row["customer_id"]) for row in rows})


def wrong(rows):
    return len({row["customer_id"] for row in rows})
