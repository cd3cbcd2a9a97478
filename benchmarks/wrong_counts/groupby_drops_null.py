"""pandas leaves the rows without a team out of a grouped sum."""

import pandas as pd

from . import moments, stamp


def ledger(random):
    for moment in moments(random, 180):
        team = None if random.random() < 0.05 else random.choice(["red", "blue", "green"])
        yield {"at": stamp(moment), "team": team, "minutes": random.randint(1, 600)}


def right(rows):
    return int(pd.DataFrame(rows).groupby("team", dropna=False)["minutes"].sum().sum())


def wrong(rows):
    return int(pd.DataFrame(rows).groupby("team")["minutes"].sum().sum())
