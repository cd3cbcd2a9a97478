"""Two workouts on one day are counted as one.

Modelled on https://github.com/RuanPienaarCode/Gym-Vault/issues/20
"""

from .ledgers import workouts

SUFFIX = ".csv"
ledger = workouts


def right(rows):
    return len({row["start_time"] for row in rows})


def wrong(rows):
    return len({row["start_time"][:10] for row in rows})
