"""Only status 200 counts as a success, though some requests get 201 or 204."""

from . import moments, stamp


def ledger(random):
    for moment in moments(random, 300, 5):
        codes = [200, 201, 204, 301, 304, 400, 404, 500]
        status = random.choices(codes, [70, 2, 2, 3, 6, 3, 10, 4])[0]
        yield {"at": stamp(moment), "status": status, "bytes": random.randint(50, 90000)}


def right(rows):
    return sum(200 <= row["status"] < 300 for row in rows)


def wrong(rows):
    return sum(row["status"] == 200 for row in rows)
