"""Voided orders stay in the total. github.com/ingenesis/shopp/issues/3262"""

from . import moments

SUFFIX = ".csv"


def ledger(random):
    for number, moment in enumerate(moments(random, 180), 5001):
        yield {
            "Order No": str(number),
            "Date": f"{moment:%d.%m.%Y}",
            "Channel": random.choices(["web", "phone", "shop"], [6, 1, 3])[0],
            "State": random.choices(["completed", "voided"], [94, 6])[0],
            "Total": f"{random.randint(400, 30000) / 100:.2f}",
        }


def right(rows):
    return round(sum(float(row["Total"]) for row in rows if row["State"] != "voided"), 2)


def wrong(rows):
    return round(sum(float(row["Total"]) for row in rows), 2)
