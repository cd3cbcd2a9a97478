"""The last row to arrive is taken for the latest. github.com/vshulcz/deja-vu/pull/2141"""

from datetime import timedelta

from . import moments, new_id, stamp


def ledger(random):
    for moment in moments(random, 70):
        parcel = new_id(random, "pcl")
        states = ["packed", "shipped", "delivered"][: random.randint(1, 3)]
        scans = [
            {"parcel": parcel, "state": state, "at": stamp(moment + timedelta(seconds=step * 5))}
            for step, state in enumerate(states)
        ]
        if random.random() < 0.12:
            scans[-2:] = reversed(scans[-2:])
        yield from scans


def right(rows):
    latest = {row["parcel"]: row["state"] for row in sorted(rows, key=lambda row: row["at"])}
    return sum(state == "delivered" for state in latest.values())


def wrong(rows):
    latest = {row["parcel"]: row["state"] for row in rows}
    return sum(state == "delivered" for state in latest.values())
