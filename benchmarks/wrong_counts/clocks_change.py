"""Times are compared as text across the end of summer time."""

from datetime import UTC, datetime, timedelta, timezone

CHANGE = datetime(2026, 10, 25, 1, tzinfo=UTC)


def ledger(random):
    moment = CHANGE - timedelta(hours=9)
    while moment < CHANGE + timedelta(hours=9):
        moment += timedelta(seconds=random.randint(60, 700))
        zone = timezone(timedelta(hours=2 if moment < CHANGE else 1))
        yield {"time": moment.astimezone(zone).isoformat(), "level": random.randint(100, 999)}


def rises(rows):
    levels = [row["level"] for row in rows]
    return sum(max(0, levels[n] - levels[n - 1]) for n in range(1, len(levels)))


def right(rows):
    return rises(sorted(rows, key=lambda row: datetime.fromisoformat(row["time"])))


def wrong(rows):
    return rises(sorted(rows, key=lambda row: row["time"]))
