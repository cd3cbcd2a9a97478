"""How many private values reach a fixture, and how many values that code names are changed.

    python benchmarks/masking.py [--seed N] [--python PYTHON] [--misses]

The ledgers are invented with Faker, and their fields are model-labelled as private or as terms.
`--python` measures another installation, such as an earlier release.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from trades import TRADES, Trade

ROWS = 200
FIXTURE_ROWS = 30


def sample(python: str, folder: Path, *flags: str) -> tuple[list[dict], str]:
    """A fixture's rows, and all the text that the run wrote or printed."""
    command = [python, "-m", "fixturesmith", "sample", "l.jsonl", "-o", "out.jsonl", "--force"]
    command += ["--rows", str(FIXTURE_ROWS), *flags]
    said = subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout.decode()
    rows = list(map(json.loads, (folder / "out.jsonl").read_text("utf-8").splitlines()))
    shape = json.loads((folder / "out.shape.json").read_text("utf-8"))
    return rows, json.dumps([rows, shape], ensure_ascii=False) + said


def measure(trade: Trade, python: str, folder: Path) -> tuple[Counter[str], list[str]]:
    rows = [trade.row(n) for n in range(ROWS)]
    (folder / "l.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    (folder / "pyproject.toml").touch()
    real, _ = sample(python, folder, "--no-mask")
    counts: Counter[str] = Counter()
    misses = []
    for has_source in (False, True):
        if has_source:
            (folder / "rules.py").write_text(f"COUNTED = {trade.terms!r}\n", "utf-8")
        masked, written = sample(python, folder)
        for field in trade.terms:
            changed = {a[field] for a, b in zip(real, masked, strict=True) if a[field] != b[field]}
            counts["changed" if has_source else "changed unnamed"] += len(changed)
            counts["terms"] += has_source * len({row[field] for row in real})
            if changed and has_source:
                misses.append(f"{field} changes")
    for field in trade.private:
        values = {json.dumps(row[field], ensure_ascii=False).strip('"') for row in real}
        leaked = [v for v in values if re.search(rf"(?<![\w.]){re.escape(v)}(?![\w.])", written)]
        counts.update(private=len(values), leaked=len(leaked))
        if leaked:
            misses.append(f"{field}: {len(leaked)} leak, such as {min(leaked)}")
    return counts, misses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--misses", action="store_true", help="name the fields at fault")
    options = parser.parse_args()
    line = "{:<14}{leaked:>4} of {private:<6}{changed:>6} of {terms:<6}{changed unnamed:>6}"
    print(f"{'':<14}{'leaked':<16}{'named, changed':<18}unnamed, changed")
    total: Counter[str] = Counter()
    for make in TRADES:
        with tempfile.TemporaryDirectory() as folder:
            counts, misses = measure(make(options.seed), options.python, Path(folder))
        print(line.format(make.__name__, **counts))
        if options.misses:
            for miss in misses:
                print(f"    {miss}")
        total.update(counts)
    print(line.format("all", **total))


if __name__ == "__main__":
    main()
