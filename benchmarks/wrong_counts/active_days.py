"""Days of activity are counted in UTC for someone who works in Tokyo."""

from datetime import UTC, datetime, timedelta


def ledger(random):
    for day in sorted(random.sample(range(70), 30)):
        for minute in sorted(random.sample(range(7 * 60, 20 * 60), random.randint(2, 7))):
            moment = datetime(2026, 3, 1, tzinfo=UTC) + timedelta(day, minutes=minute - 9 * 60)
            yield {"timestamp": int(moment.timestamp()) * 1000, "lines": random.randint(1, 300)}


def right(rows):
    return len({(row["timestamp"] // 1000 + 9 * 3600) // 86400 for row in rows})


def wrong(rows):
    return len({row["timestamp"] // 1000 // 86400 for row in rows})
