"""A corrected entry is counted beside the one that it replaces."""

from . import moments


def ledger(random):
    standing = []
    for number, moment in enumerate(moments(random, 170, 900), 1):
        replaces = None
        if standing and random.random() < 0.05:
            replaces = standing.pop(random.randrange(len(standing)))
        standing.append(number)
        row = {"entry": number, "day": f"{moment:%Y-%m-%d}"}
        yield row | {"minutes": random.randint(2, 32) * 15, "replaces": replaces}


def right(rows):
    replaced = {row["replaces"] for row in rows}
    return sum(row["minutes"] for row in rows if row["entry"] not in replaced)


def wrong(rows):
    return sum(row["minutes"] for row in rows)
