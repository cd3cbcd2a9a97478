"""A cumulative cost is summed as if each row held only its own."""

from . import moments, new_id, stamp


def ledger(random):
    run, cost = new_id(random, "run"), 0
    for moment in moments(random, 150, 15):
        if random.random() < 0.12:
            run, cost = new_id(random, "run"), 0
        cost += random.randint(1, 90)
        yield {"at": stamp(moment), "run": run, "cost": cost, "chars": random.randint(5, 4000)}


def right(rows):
    return sum({row["run"]: row["cost"] for row in rows}.values())


def wrong(rows):
    return sum(row["cost"] for row in rows)
