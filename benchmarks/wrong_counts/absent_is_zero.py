"""An average takes a missing score for a zero."""

from . import moments, stamp


def ledger(random):
    for moment in moments(random, 180):
        row = {"at": stamp(moment), "channel": random.choice(["chat", "mail", "phone"])}
        yield row if random.random() < 0.08 else row | {"score": random.randint(1, 100)}


def right(rows):
    scores = [row["score"] for row in rows if row["channel"] == "chat" and "score" in row]
    return sum(scores) / max(1, len(scores))


def wrong(rows):
    scores = [row.get("score", 0) for row in rows if row["channel"] == "chat"]
    return sum(scores) / max(1, len(scores))
