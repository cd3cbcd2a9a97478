"""A shift that ends after midnight is counted on the day that it ends."""

from datetime import timedelta

from . import moments, stamp


def ledger(random):
    for moment in moments(random, 120, 500):
        end = moment + timedelta(minutes=random.randint(10, 120))
        yield {"worker": f"w{random.randint(1, 20)}", "start": stamp(moment), "end": stamp(end)}


def per_day(rows, field):
    days = [row[field][:10] for row in rows]
    return {day: days.count(day) for day in days}


def right(rows):
    return per_day(rows, "start")


def wrong(rows):
    return per_day(rows, "end")
