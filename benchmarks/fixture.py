"""How many wrong counts the default fixture exposes, beside other ways of choosing as many rows.

Usage: python benchmarks/fixture.py [--batch NAME] [--seeds N] [--only TEXT]

The cases are those of wrong_counts/. A fixture exposes one if the right and the wrong rule differ
on its rows, masked as `sample` writes them.
"""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median

from wrong_counts import trials

import fixturesmith


def sampled(ledger: Path) -> list[dict]:
    command = [sys.executable, "-m", "fixturesmith", "sample", ledger.name, "--json", "--force"]
    done = subprocess.run(command, cwd=ledger.parent, capture_output=True, check=True)
    return list(fixturesmith.read(ledger.parent / json.loads(done.stdout)["fixture"]))


def by_variant(rows: list[dict], size: int) -> list[dict]:
    """The first row of each set of filled fields, then the second of each, and so on."""
    seen: Counter[frozenset] = Counter()
    turns = []
    for place, row in enumerate(rows):
        variant = frozenset(key for key, value in row.items() if value not in (None, ""))
        turns.append((seen[variant], place))
        seen[variant] += 1
    return [rows[place] for place in sorted(place for _, place in sorted(turns)[:size])]


def choices(rows: list[dict], ours: list[dict], random: Random) -> dict[str, list[dict]]:
    size = len(ours)
    return {
        "fixturesmith sample": ours,
        "the first rows": rows[:size],
        "random rows": [rows[place] for place in sorted(random.sample(range(len(rows)), size))],
        "each variant in turn": by_variant(rows, size),
    }


def main() -> None:
    exposed: Counter[str] = Counter()
    sizes = []
    for name, seed, case, ledger, rows in trials(__doc__):
        ours = sampled(ledger)
        sizes.append(len(ours))
        for way, chosen in choices(rows, ours, Random(seed)).items():
            exposed[way] += case.right(chosen) != case.wrong(chosen)
        if case.right(ours) == case.wrong(ours):
            print(f"not exposed: {name}, seed {seed}")
    print(f"{len(sizes)} ledgers; fixtures of {median(sizes):g} rows, {max(sizes)} at most")
    for way, count in exposed.items():
        print(f"  {way:22} {count:4}  {count / len(sizes):4.0%}")


if __name__ == "__main__":
    main()
