"""Devices are counted where users were meant."""

from . import moments, new_id, stamp


def ledger(random):
    devices = []
    for _ in range(50):
        user = new_id(random, "usr")
        devices += [(user, new_id(random, "dev")) for _ in range(1 + (random.random() < 0.12))]
    for moment in moments(random, 220):
        user, device = random.choice(devices)
        row = {"at": stamp(moment), "event": random.choice(["open", "open", "buy"])}
        yield row | {"user_id": user, "device_id": device}


def right(rows):
    return len({row["user_id"] for row in rows if row["event"] == "open"})


def wrong(rows):
    return len({row["device_id"] for row in rows if row["event"] == "open"})
