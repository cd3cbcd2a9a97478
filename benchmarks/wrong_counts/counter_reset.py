"""A meter starts again from zero. github.com/gnocchixyz/gnocchi/issues/1"""

from . import moments, stamp


def ledger(random):
    readings = dict.fromkeys(["meter-a1", "meter-b2", "meter-c3"], 0)
    for moment in moments(random, 200, 30):
        meter = random.choice(list(readings))
        if random.random() < 0.025:
            readings[meter] = 0
        readings[meter] += random.randint(20, 400)
        yield {"at": stamp(moment), "meter": meter, "watt_hours": readings[meter]}


def right(rows):
    last, total = {}, 0
    for row in rows:
        before, now = last.get(row["meter"], 0), row["watt_hours"]
        total += now - before if now >= before else now
        last[row["meter"]] = now
    return total


def wrong(rows):
    return sum({row["meter"]: row["watt_hours"] for row in rows}.values())
