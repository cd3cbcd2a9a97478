"""Of two updates in one second, the first is taken for the latest."""

from . import moments, stamp


def ledger(random):
    for moment in moments(random, 90):
        sku = f"SKU-{random.randint(100, 160)}"
        for _ in range(2 if random.random() < 0.08 else 1):
            yield {"sku": sku, "updated": stamp(moment), "in_stock": random.randint(1, 500)}


def right(rows):
    return sum({row["sku"]: row["in_stock"] for row in rows}.values())


def wrong(rows):
    latest = {}
    for row in rows:
        if row["sku"] not in latest or row["updated"] > latest[row["sku"]]["updated"]:
            latest[row["sku"]] = row
    return sum(row["in_stock"] for row in latest.values())
