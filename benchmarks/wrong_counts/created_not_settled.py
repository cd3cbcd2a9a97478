"""Payments are put in the month in which they were made, not the one in which they settled."""

from collections import Counter
from datetime import timedelta

from . import moments, new_id


def ledger(random):
    for moment in moments(random, 220, 1200):
        settled = moment + timedelta(days=random.choice([0, 0, 1, 3]))
        row = {"id": new_id(random, "py"), "created": f"{moment:%Y-%m-%d}"}
        yield row | {"settled": f"{settled:%Y-%m-%d}", "cents": random.randint(100, 9000)}


def right(rows):
    return dict(Counter(row["settled"][:7] for row in rows))


def wrong(rows):
    return dict(Counter(row["created"][:7] for row in rows))
