"""An inner join drops the payments of customers who are not in the export."""

from . import moments, new_id, stamp


def ledger(random):
    customers = [new_id(random, "cus") for _ in range(40)]
    for customer in customers[3:]:
        yield {"object": "customer", "id": customer, "country": random.choice(["DE", "FR"])}
    for moment in moments(random, 130):
        row = {"object": "payment", "id": new_id(random, "pay"), "at": stamp(moment)}
        yield row | {"customer": random.choice(customers), "amount": random.randint(100, 9000)}


def right(rows):
    return sum(row["amount"] for row in rows if row["object"] == "payment")


def wrong(rows):
    known = {row["id"] for row in rows if row["object"] == "customer"}
    return sum(row["amount"] for row in rows if row.get("customer") in known)
