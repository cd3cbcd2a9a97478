"""A parent span's cost already holds its children's, and all are added up."""

from . import moments, new_id, stamp


def ledger(random):
    for moment in moments(random, 90, 20):
        costs = [random.randint(1, 500) for _ in range(random.choice([0, 0, 1, 2, 3]))]
        root = {"span": new_id(random, "sp"), "parent": None, "at": stamp(moment)}
        yield root | {"cost": sum(costs) + random.randint(1, 50)}
        for cost in costs:
            yield {
                "span": new_id(random, "sp"),
                "parent": root["span"],
                "at": root["at"],
                "cost": cost,
            }


def right(rows):
    return sum(row["cost"] for row in rows if row["parent"] is None)


def wrong(rows):
    return sum(row["cost"] for row in rows)
