"""Relations to plant in a ledger, each with a test that owes nothing to the product.

A plant writes its own fields into every row, so any set of them can share a ledger.
"""

import random
from collections import defaultdict
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

START = datetime(2026, 3, 2, 9)


class Plant(NamedTuple):
    # The kind, and the fields that it should be found with.
    kind: str
    fields: set
    write: object
    holds: object
    is_flat: bool = True


PLANTS = {}


def plant(kind, fields, holds, *, is_flat=True):
    def register(write):
        PLANTS[write.__name__] = Plant(kind, set(fields.split()), write, holds, is_flat)

    return register


def n(value):
    """A cell or a JSON number, exactly. A blank is zero."""
    return Decimal(str(value or 0))


def each_row(test):
    return lambda rows: all(map(test, rows))


def per(key, rows):
    groups = defaultdict(list)
    for row in rows:
        groups[row[key]].append(row)
    return groups.values()


def cents(draw, most=900):
    return draw.randint(1, most * 100) / 100


def time_of(text):
    return datetime.fromisoformat(text)


@plant("sum", "due goods tax rebate", each_row(
    lambda r: n(r["due"]) == n(r["goods"]) + n(r["tax"]) - n(r["rebate"])
))  # fmt: skip
def sum_with_a_minus(rows, draw):
    for row in rows:
        row |= {"goods": cents(draw), "tax": cents(draw, 90), "rebate": cents(draw, 20)}
        row["due"] = round(row["goods"] + row["tax"] - row["rebate"], 2)


@plant("sum", "paid fare tip", each_row(lambda r: n(r["paid"]) == n(r["fare"]) + n(r.get("tip"))))
def sum_with_a_blank(rows, draw):
    for row in rows:
        row["fare"] = draw.randint(300, 4000)
        if draw.random() < 0.5:
            row["tip"] = draw.randint(50, 900)
        row["paid"] = row["fare"] + row.get("tip", 0)


def _basket_holds(row):
    lines = row["lines"]
    return (
        row["basket"] == sum(line["cost"] for line in lines)
        and all(line["cost"] == line["each"] * line["pieces"] for line in lines)
        and all(line["cart_id"] == row["cart_id"] for line in lines)
    )


@plant("sum", "basket lines[].cost", each_row(_basket_holds), is_flat=False)
def sum_of_items(rows, draw):
    for row in rows:
        cart = row["cart_id"] = f"cart-{draw.getrandbits(32):08x}"
        row["lines"] = []
        for _ in range(draw.randint(1, 3)):
            each, pieces = draw.randint(5, 400), draw.randint(1, 12)
            line = {"cart_id": cart, "each": each, "pieces": pieces, "cost": each * pieces}
            row["lines"].append(line)
        row["basket"] = sum(line["cost"] for line in row["lines"])


@plant("product", "value shares quote", each_row(
    lambda r: abs(n(r["value"]) + n(r["shares"]) * n(r["quote"])) < Decimal("0.01")
))  # fmt: skip
def rounded_product(rows, draw):
    for row in rows:
        row |= {"shares": draw.randint(1, 9000) / 1000, "quote": cents(draw)}
        row["value"] = -round(row["shares"] * row["quote"], 2)


@plant("duration", "took_ms ended began", each_row(
    lambda r: time_of(r["ended"]) - time_of(r["began"]) == timedelta(milliseconds=int(r["took_ms"]))
))  # fmt: skip
def duration(rows, draw):
    for row in rows:
        began, took = START + timedelta(seconds=draw.randrange(10**6)), draw.randint(1, 90_000)
        ended = began + timedelta(milliseconds=took)
        row["began"], row["ended"] = (t.isoformat(timespec="milliseconds") for t in (began, ended))
        row["took_ms"] = took


@plant("at-most", "likes views", each_row(lambda r: n(r["likes"]) <= n(r["views"])))
def at_most(rows, draw):
    for row in rows:
        row["views"] = draw.randint(1, 5000)
        row["likes"] = round(row["views"] * draw.choice([0, draw.random(), 1]))


@plant("at-most", "opened closed", each_row(lambda r: r["opened"] <= r["closed"]))
def start_before_end(rows, draw):
    for row in rows:
        opened = START + timedelta(hours=draw.randrange(2000))
        row["opened"] = opened.isoformat()
        row["closed"] = (opened + timedelta(minutes=draw.randint(1, 4000))).isoformat()


@plant("equal", "billed_to shipped_to", each_row(lambda r: r["billed_to"] == r["shipped_to"]))
def equal(rows, draw):
    for row in rows:
        row["billed_to"] = row["shipped_to"] = f"site-{draw.randrange(10**5):05}"


@plant("sign", "moved", each_row(lambda r: (n(r["moved"]) < 0) == (r["way"] == "out")))
def sign(rows, draw):
    for row in rows:
        row["way"] = draw.choice(["in", "out"])
        row["moved"] = cents(draw) * (-1 if row["way"] == "out" else 1)


@plant("determines", "team_id team_slug", lambda rows: (
    len({(r["team_id"], r["team_slug"]) for r in rows})
    == len({r["team_id"] for r in rows})
    == len({r["team_slug"] for r in rows})
))  # fmt: skip
def two_ids_of_one_thing(rows, draw):
    slugs = draw.sample(range(10**4), 25)
    for row in rows:
        team = draw.randrange(25)
        row |= {"team_id": 4100 + team, "team_slug": f"crew-{slugs[team]:04}"}


def _jobs_hold(rows):
    started = set()
    for row in rows:
        if (row["job_id"] in started) == (row["phase"] == "start"):
            return False
        started.add(row["job_id"])
    return True


@plant("unique-when", "job_id", _jobs_hold)
def start_and_steps(rows, draw):
    jobs = []
    for row in rows:
        row["phase"] = "step" if jobs and draw.random() < 0.6 else "start"
        if row["phase"] == "start":
            jobs.append(f"job-{draw.getrandbits(32):08x}")
        row["job_id"] = jobs[-1] if row["phase"] == "start" else draw.choice(jobs[-5:])


def _reversals_hold(rows):
    entries = {}
    for row in rows:
        if row.get("reverses") and entries.get(row["reverses"]) != -n(row["booked"]):
            return False
        entries[row["entry_id"]] = n(row["booked"])
    return True


@plant("refers-to", "reverses entry_id booked", _reversals_hold)
def mirrored_reference(rows, draw):
    standing = []
    for row in rows:
        row |= {"entry_id": f"e-{draw.getrandbits(40):010x}", "booked": cents(draw)}
        if standing and draw.random() < 0.2:
            target = standing.pop(draw.randrange(len(standing)))
            row |= {"reverses": target["entry_id"], "booked": -target["booked"]}
        else:
            standing.append(row)


@plant("chain", "after digest", lambda rows: all(
    a["digest"] == b["after"] for a, b in pairwise(rows)
))  # fmt: skip
def chain(rows, draw):
    digest = "0" * 16
    for row in rows:
        row["after"], digest = digest, f"{draw.getrandbits(64):016x}"
        row["digest"] = digest


@plant("running-total", "stock delta", lambda rows: all(
    n(b["stock"]) == n(a["stock"]) + n(b["delta"])
    for group in per("depot_id", rows)
    for a, b in pairwise(group)
))  # fmt: skip
def running_total_per_key(rows, draw):
    stocks = defaultdict(lambda: draw.randint(500, 900))
    for row in rows:
        row |= {"depot_id": f"dep-{draw.randrange(4)}", "delta": draw.randint(-40, 60)}
        row["stock"] = stocks[row["depot_id"]] = stocks[row["depot_id"]] + row["delta"]


@plant("running-total", "left credit debit", lambda rows: all(
    n(a["left"]) == n(b["left"]) + n(a.get("credit")) - n(a.get("debit")) for a, b in pairwise(rows)
))  # fmt: skip
def newest_first_statement(rows, draw):
    left = 5000
    for row in reversed(rows):
        side, amount = draw.choice(["credit", "debit"]), cents(draw, 90)
        left = round(left + (amount if side == "credit" else -amount), 2)
        row |= {side: amount, "left": left}


@plant("ascending-per-key", "odometer", lambda rows: all(
    n(a["odometer"]) <= n(b["odometer"])
    for group in per("van_id", rows)
    for a, b in pairwise(group)
))  # fmt: skip
def ascending_per_key(rows, draw):
    readings = defaultdict(lambda: draw.randint(1000, 90_000))
    for row in rows:
        van = row["van_id"] = f"van-{draw.randrange(15):02}"
        row["odometer"] = readings[van] = readings[van] + draw.randint(1, 300)


def planted(names, size=120, seed=0):
    """A ledger with these plants, a clock and some noise."""
    draw = random.Random(seed)
    rows, now = [], START
    for _ in range(size):
        now += timedelta(seconds=draw.randint(1, 9000))
        rows.append({"ts": now.isoformat(), "noise": draw.randrange(10**4)})
    for name in names:
        PLANTS[name].write(rows, draw)
    return rows
