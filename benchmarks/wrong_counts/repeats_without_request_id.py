"""Rows without a request id escape deduplication. github.com/ccusage/ccusage/issues/976"""

from . import moments, new_id, stamp


def ledger(random):
    for moment in moments(random, 140, 20):
        request = None if random.random() < 0.2 else new_id(random, "req")
        row = {"message_id": new_id(random, "msg"), "request_id": request}
        row |= {"time": stamp(moment), "tokens": random.randint(10, 9000)}
        yield from [row] * random.choice([1, 1, 1, 2])


def right(rows):
    return sum({row["message_id"]: row["tokens"] for row in rows}.values())


def wrong(rows):
    seen, total = set(), 0
    for row in rows:
        key = (row["message_id"], row["request_id"])
        if row["request_id"] is None or key not in seen:
            total += row["tokens"]
        seen.add(key)
    return total
