"""What `sample` costs beside its peers, and its memory on ledgers made to exhaust it.

python benchmarks/sample.py [--rows N] [--runs N] [--only jsonl|csv|memory]

CPU seconds include the workers'. Memory is the peak of the largest process. Needs Linux or macOS.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import ledgers
from costs import Cost, cost

PARSED = "import sys, msgspec\nrows = map(msgspec.json.decode, open(sys.argv[1], 'rb'))\n"
PEERS = {
    "genson": PARSED + "import genson\nb = genson.SchemaBuilder()\nfor r in rows: b.add_object(r)",
    "DuckDB": "import sys, duckdb\nduckdb.execute('select json_structure(json), count(*) "
    "from read_ndjson_objects(?) group by 1', [sys.argv[1]]).fetchall()",
    "parsing alone": PARSED + "for row in rows: pass",
}
CSV_READER = "import csv, sys\nfor row in csv.reader(open(sys.argv[1], newline='')): pass"
# Each with its share of --rows, since some rows are very long.
HARD = {
    "variants.jsonl": 1,
    "map-keys.jsonl": 1,
    "late-map-keys.jsonl": 1,
    "ids.jsonl": 1,
    "dense.jsonl": 0.003,
    "sparse.jsonl": 0.05,
    "long-values.jsonl": 0.0001,
}


def sample(runs: int, ledger: str, *flags: str, plain: bool = False) -> Cost:
    return cost(runs, "-m", "fixturesmith", "sample", ledger, "--force", *flags, plain=plain)


def made(kind: str, rows: float) -> str:
    with Path(kind).open("w", encoding="utf-8", newline="") as file:
        ledgers.write(kind, max(round(rows), 1), file)
    return kind


def measure_jsonl(rows: int, runs: int) -> None:
    tenth = sample(runs, made("events.jsonl", rows / 10))
    ledger = made("events.jsonl", rows)
    costs = {
        "sample": sample(runs, ledger),
        "sample --jobs 1": sample(runs, ledger, "--jobs", "1"),
        "sample, plain Python": sample(runs, ledger, plain=True),
    }
    peers = {name: cost(runs, "-c", code, ledger) for name, code in PEERS.items()}
    print(f"{ledger}: {rows:,} rows, {Path(ledger).stat().st_size >> 20} MB")
    for name, each in (costs | peers).items():
        ratios = (f"{each.cpu / theirs.cpu:.2f}x {peer}" for peer, theirs in peers.items())
        print(f"  {name:21}{each}; {', '.join(ratios)}")
    whole, alone = costs["sample"], costs["sample --jobs 1"]
    time, memory = whole.cpu / tenth.cpu, whole.megabytes / tenth.megabytes
    print(f"  ten times the rows: {time:.1f}x the CPU, {memory:.1f}x the memory")
    print(f"  {os.cpu_count()} cores: {alone.wall / whole.wall:.2f}x as fast as one")


def measure_csv(rows: int, runs: int) -> None:
    for kind in ("statement.csv", "events.csv"):
        ours, theirs = sample(runs, made(kind, rows)), cost(runs, "-c", CSV_READER, kind)
        print(f"{kind}: {ours}; {ours.cpu / theirs.cpu:.1f}x csv.reader ({theirs.cpu:.1f} s)")


def measure_memory(rows: int, runs: int) -> None:
    for kind, share in HARD.items():
        ours = sample(1, made(kind, rows * share))
        size = Path("tests/fixtures", kind).with_suffix(".shape.json").stat().st_size
        print(f"{kind}, {rows * share:,.0f} rows: {ours}; shape file {size >> 10:,} kB")
        Path(kind).unlink()


def main() -> None:
    parts = {"jsonl": measure_jsonl, "csv": measure_csv, "memory": measure_memory}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", choices=parts)
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    subprocess.run([sys.executable, "-m", "fixturesmith", "--version"], check=True)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name in [options.only] if options.only else parts:
            parts[name](options.rows, options.runs)


if __name__ == "__main__":
    main()
