"""A duration of -1 means unknown, and is averaged with the rest."""

from . import moments, stamp


def ledger(random):
    for moment in moments(random, 200, 10):
        ms = -1 if random.random() < 0.04 else random.randint(3, 900)
        yield {"at": stamp(moment), "method": random.choice(["GET", "GET", "POST"]), "ms": ms}


def mean(values):
    return sum(values) / len(values) if values else None


def right(rows):
    return mean([row["ms"] for row in rows if row["method"] == "POST" and row["ms"] >= 0])


def wrong(rows):
    return mean([row["ms"] for row in rows if row["method"] == "POST"])
