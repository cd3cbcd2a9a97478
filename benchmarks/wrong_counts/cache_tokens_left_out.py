"""One of three kinds of input token, which is mostly zero, is left out of the sum."""

from . import moments, new_id, stamp


def ledger(random):
    for moment in moments(random, 160, 20):
        usage = {"input_tokens": random.randint(1, 400), "output_tokens": random.randint(5, 2000)}
        usage["cache_read_tokens"] = random.randint(0, 90000)
        usage["cache_write_tokens"] = random.randint(500, 9000) * (random.random() < 0.15)
        yield {"id": new_id(random, "msg"), "at": stamp(moment), "usage": usage}


def right(rows):
    return wrong(rows) + sum(row["usage"]["cache_write_tokens"] for row in rows)


def wrong(rows):
    return sum(row["usage"]["input_tokens"] + row["usage"]["cache_read_tokens"] for row in rows)
