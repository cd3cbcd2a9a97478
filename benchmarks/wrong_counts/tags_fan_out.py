"""An expense with two tags is added once for each."""

from . import moments, stamp


def ledger(random):
    for moment in moments(random, 150):
        tags = random.sample(["food", "work", "trip", "gift"], 1 + (random.random() < 0.1))
        yield {"at": stamp(moment), "tags": tags, "cents": random.randint(100, 9000)}


def right(rows):
    return sum(row["cents"] for row in rows)


def wrong(rows):
    by_tag = {}
    for row in rows:
        for tag in row["tags"]:
            by_tag[tag] = by_tag.get(tag, 0) + row["cents"]
    return sum(by_tag.values())
