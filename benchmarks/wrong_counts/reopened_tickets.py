"""A ticket that was closed once counts as closed, though it was opened again."""

from . import moments, new_id, stamp


def ledger(random):
    states = {}
    for moment in moments(random, 260, 60):
        ticket = f"T-{len(states) + 100}"
        if states and random.random() < 0.65:
            ticket = random.choice(list(states))
            if states[ticket] == "closed" and random.random() < 0.85:
                continue
        states[ticket] = {None: "open", "open": "pending", "pending": "closed", "closed": "open"}[
            states.get(ticket)
        ]
        row = {"event_id": new_id(random, "ev"), "at": stamp(moment), "ticket": ticket}
        yield row | {"status": states[ticket], "agent": f"agent{random.randint(1, 5)}"}


def right(rows):
    return list({row["ticket"]: row["status"] for row in rows}.values()).count("closed")


def wrong(rows):
    return len({row["ticket"] for row in rows if row["status"] == "closed"})
