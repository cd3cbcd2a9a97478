"""A rate of zero is taken for no rate, and gets the default."""

from . import moments, new_id, stamp


def ledger(random):
    for moment in moments(random, 160):
        rate = random.choices([None, 0, random.randint(3, 25)], [30, 4, 66])[0]
        row = {"id": new_id(random, "inv"), "issued": stamp(moment)}
        yield row | {"net": random.randint(10, 900) * 100, "rate": rate}


def right(rows):
    return sum(row["net"] * (20 if row["rate"] is None else row["rate"]) // 100 for row in rows)


def wrong(rows):
    return sum(row["net"] * (row["rate"] or 20) // 100 for row in rows)
