"""Only the first line of an invoice is read."""

from . import moments, new_id, stamp


def ledger(random):
    for moment in moments(random, 150):
        count = 1 if random.random() < 0.94 else 2
        lines = [{"amount": random.randint(500, 9000)} for _ in range(count)]
        yield {"id": new_id(random, "in"), "at": stamp(moment), "lines": {"data": lines}}


def right(rows):
    return sum(line["amount"] for row in rows for line in row["lines"]["data"])


def wrong(rows):
    return sum(row["lines"]["data"][0]["amount"] for row in rows)
