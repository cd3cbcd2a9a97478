"""Seeded ledgers for the benchmarks: ordinary ones, and some made to exhaust memory.

python benchmarks/ledgers.py KIND ROWS > FILE
"""

import csv
import json
import sys
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from random import Random
from typing import Any, TextIO

Row = dict[str, Any]
START = datetime(2026, 1, 1, tzinfo=UTC)


def build(draw: Random) -> Row:
    stages = [
        {"stage": stage, "seconds": round(draw.uniform(1, 600), 1), "cached": draw.random() < 0.4}
        for stage in ("fetch", "compile", "link")[: draw.randint(0, 3)]
    ]
    return {"commit": f"{draw.getrandbits(48):012x}", "stages": stages}


def check(draw: Random) -> Row:
    tests = {"passed": draw.randrange(4_000), "coverage": draw.choice([None, draw.random()])}
    if draw.random() < 0.2:
        tests["failure"] = {"file": f"tests/test_{draw.randrange(90)}.py", "flaky": False}
    return {"commit": f"{draw.getrandbits(48):012x}", "tests": tests}


def deploy(draw: Random) -> Row:
    target = {"region": draw.choice(["eu", "us", "ap"]), "replicas": draw.randint(1, 12)}
    return {"target": target, "approvals": draw.sample(["ops", "qa", "owner"], draw.randint(0, 2))}


def alert(draw: Random) -> Row:
    return {"text": f"queue is {draw.randrange(9_000)} jobs long", "level": draw.randint(1, 4)}


def events(draw: Random, count: int) -> Iterator[Row]:
    """A build service's log: tagged and nested, with arrays, nulls, a map and a rare field."""
    for number in range(count):
        details = draw.choice([build, build, build, check, check, deploy, alert])
        moment = START + timedelta(milliseconds=250 * number + draw.randrange(250))
        row = {
            "id": f"run_{draw.getrandbits(64):016x}",
            "at": moment.isoformat(timespec="milliseconds"),
            "type": details.__name__,
            "number": number,
            "outcome": draw.choices(["done", "queued", "failed"], [7, 2, 1])[0],
            "runner": {
                "id": draw.randrange(50_000),
                "os": draw.choice(["linux", "macos", "windows"]),
                "pool": draw.choice([None, f"pool_{draw.randrange(400)}"]),
            },
            **details(draw),
        }
        if row["outcome"] == "failed":
            row["cause"] = draw.choice(["timeout", "crash", "cancelled"])
        if draw.random() < 0.3:
            row["cost"] = {"minutes": draw.randrange(900) / 10, "billed": draw.random() < 0.5}
        if draw.random() < 0.1:
            row["flags"] = {f"flag_{draw.randrange(600)}": "on" for _ in range(draw.randint(0, 3))}
        yield row | ({"migrated_from": number} if count - number in (5, 40) else {})


def statement(draw: Random, count: int) -> Iterator[Row]:
    """A bank's export: flat, with text in every cell."""
    balance = 0
    for number in range(count):
        cents = draw.randint(-40_000, 40_000)
        balance += cents
        yield {
            "Date": (START + timedelta(minutes=number)).strftime("%Y-%m-%d"),
            "Reference": f"TX{number:09}",
            "Type": draw.choice(["CARD", "CARD", "TRANSFER", "FEE"]),
            "Description": f"Shop {draw.randrange(5_000)}, till {draw.randrange(9)}",
            "Debit": f"{-cents / 100:.2f}" if cents < 0 else "",
            "Credit": f"{cents / 100:.2f}" if cents >= 0 else "",
            "Balance": f"{balance / 100:.2f}",
            "Currency": draw.choice(["EUR", "EUR", "USD"]),
            "Note": "standing order" if draw.random() < 0.05 else "",
        }


def variants(draw: Random, count: int) -> Iterator[Row]:
    """30 independent optional fields, so that nearly every row is a new variant."""
    for _ in range(count):
        bits = draw.getrandbits(30)
        yield {f"f{n}": n for n in range(30) if bits >> n & 1}


def map_keys(draw: Random, count: int) -> Iterator[Row]:
    """A new map key in every row."""
    for number in range(count):
        yield {"n": number, "scores": {f"user{number}": draw.randrange(100)}}


def late_map_keys(draw: Random, count: int) -> Iterator[Row]:
    """The same, but the first tenth of the rows make the map look like a record."""
    for number in range(count):
        key = f"user{number}" if number > count / 10 else "total"
        yield {"n": number, "scores": {key: draw.randrange(100)}}


def ids(draw: Random, count: int) -> Iterator[Row]:
    """Eight keys that never repeat."""
    for _ in range(count):
        yield {f"{letter}_id": f"{draw.getrandbits(128):032x}" for letter in "abcdefgh"}


def dense(draw: Random, count: int) -> Iterator[Row]:
    """2,000 fields in every row."""
    for _ in range(count):
        yield {f"f{n}": draw.randrange(1_000) for n in range(2_000)}


def sparse(draw: Random, count: int) -> Iterator[Row]:
    """20 of 2,000 fields in each row."""
    for _ in range(count):
        yield {f"f{n}": draw.randrange(10) for n in draw.sample(range(2_000), 20)}


def long_values(draw: Random, count: int) -> Iterator[Row]:
    """A megabyte of text in each row."""
    for number in range(count):
        yield {"n": number, "body": draw.randbytes(400_000).hex(" ", 2)}


Maker = Callable[[Random, int], Iterator[Row]]
KINDS: dict[str, Maker] = {
    "events.jsonl": events,
    "events.csv": events,
    "statement.csv": statement,
    "variants.jsonl": variants,
    "map-keys.jsonl": map_keys,
    "late-map-keys.jsonl": late_map_keys,
    "ids.jsonl": ids,
    "dense.jsonl": dense,
    "sparse.jsonl": sparse,
    "long-values.jsonl": long_values,
}


def write(kind: str, count: int, file: TextIO) -> None:
    """In CSV, nested values become cells that hold JSON."""
    rows = KINDS[kind](Random(1), count)
    encode = json.JSONEncoder(separators=(",", ":")).encode
    if kind.endswith(".jsonl"):
        file.writelines(encode(row) + "\n" for row in rows)
        return
    names = list({name: None for row in KINDS[kind](Random(1), 1_000) for name in row})
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(names)
    for row in rows:
        cells = map(row.get, names)
        writer.writerow([encode(cell) if isinstance(cell, dict | list) else cell for cell in cells])


if __name__ == "__main__":
    write(sys.argv[1], int(sys.argv[2]), sys.stdout)
