"""Absolute values make refunds spending. github.com/KenTaniguchi-R/ledgr/pull/148"""

from . import moments, new_id


def ledger(random):
    for moment in moments(random, 170):
        kind = random.choices(["card", "transfer"], [4, 1])[0]
        sign = -1 if random.random() < (0.04 if kind == "card" else 0.5) else 1
        row = {"ref": new_id(random, "t"), "posted": int(moment.timestamp()), "kind": kind}
        yield row | {"cents": sign * random.randint(200, 9000)}


def right(rows):
    return sum(row["cents"] for row in rows if row["kind"] == "card")


def wrong(rows):
    return sum(abs(row["cents"]) for row in rows if row["kind"] == "card")
