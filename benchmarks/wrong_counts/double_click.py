"""A click is sent twice within a second, with a new id."""

from datetime import timedelta

from . import moments, new_id, stamp


def ledger(random):
    users = [new_id(random, "u") for _ in range(60)]
    for moment in moments(random, 200, 30):
        click = {"user": random.choice(users), "ad": f"ad-{random.randint(1, 40)}"}
        for second in range(2 if random.random() < 0.05 else 1):
            yield {
                "id": new_id(random, "c"),
                "at": stamp(moment + timedelta(seconds=second)),
            } | click


def right(rows):
    clicks = [(row["user"], row["ad"]) for row in rows]
    return sum(click not in clicks[max(0, n - 1) : n] for n, click in enumerate(clicks))


def wrong(rows):
    return len(rows)
