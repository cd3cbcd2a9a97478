"""Each day's unique visitors are added up.

Modelled on https://github.com/matomo-org/matomo/issues/8089
"""

from .ledgers import visits

ledger = visits


def right(rows):
    return len({row["visitor"] for row in rows if "bot" not in row["agent"]})


def wrong(rows):
    days = {}
    for row in rows:
        if "bot" not in row["agent"]:
            days.setdefault(row["time"][:10], set()).add(row["visitor"])
    return sum(len(visitors) for visitors in days.values())
