"""Times with two UTC offsets are cut to days as they were written."""

from collections import Counter
from datetime import UTC, datetime, timedelta, timezone

from . import moments, new_id


def ledger(random):
    for moment in moments(random, 200):
        hours = 0 if random.random() < 0.85 else 5.5
        written = moment.astimezone(timezone(timedelta(hours=hours))).isoformat()
        yield {"id": new_id(random, "job"), "finished": written, "ms": random.randint(9, 9000)}


def right(rows):
    days = (datetime.fromisoformat(row["finished"]).astimezone(UTC).date() for row in rows)
    return dict(Counter(map(str, days)))


def wrong(rows):
    return dict(Counter(row["finished"][:10] for row in rows))
