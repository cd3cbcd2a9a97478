"""A retried job names the attempt before it, and each attempt is counted as a job."""

from . import moments, new_id, stamp


def ledger(random):
    for moment in moments(random, 130, 40):
        queue, earlier = random.choice(["mail", "video", "index"]), None
        while True:
            status = "error" if random.random() < 0.22 else "done"
            row = {"id": new_id(random, "job"), "at": stamp(moment), "queue": queue}
            yield row | {"status": status, "ms": random.randint(5, 9000), "retry_of": earlier}
            if status == "done" or random.random() < 0.2:
                break
            earlier = row["id"]


def right(rows):
    retried = {row["retry_of"] for row in rows}
    return sum(row["status"] == "error" and row["id"] not in retried for row in rows)


def wrong(rows):
    return sum(row["status"] == "error" for row in rows)
