"""Warm-up sets are counted in the volume lifted.

Modelled on https://github.com/Julien-Au/gymcoach/pull/187
"""

from .ledgers import workouts

SUFFIX = ".csv"
ledger = workouts


def right(rows):
    sets = [row for row in rows if row["set_type"] != "warmup"]
    return sum(int(row["weight_kg"] or 0) * int(row["reps"]) for row in sets)


def wrong(rows):
    return sum(int(row["weight_kg"] or 0) * int(row["reps"]) for row in rows)
