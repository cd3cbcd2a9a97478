"""Wrong counts for the benchmarks: each module has `ledger(random)`, `right` and `wrong`.

The ledgers are invented. Where a module names a public report, its mistake is modelled on that
report. Which rule is right is model-labelled.
"""

import argparse
import csv
import json
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from random import Random
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import NamedTuple

import fixturesmith

BATCHES = ("plain", "reported", "unseen")


def cases(only: str = "", batch: str = "plain") -> dict[str, ModuleType]:
    """The plain cases are in this folder, and each other batch in a folder of its own."""
    package = import_module(__name__ if batch == "plain" else f"{__name__}.{batch}")
    found = {}
    for module in iter_modules(package.__path__):
        if only in module.name and not module.ispkg and not module.name.endswith("ledgers"):
            found[module.name] = import_module(f"{package.__name__}.{module.name}")
    return found


class Trial(NamedTuple):
    """One case's ledger, on which its two rules differ. The file lasts until the next trial."""

    name: str
    seed: int
    case: ModuleType
    path: Path
    rows: list[dict]


def trials(description: str) -> Iterator[Trial]:
    """The trials that the command line asks for with --seeds and --only."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--batch", choices=BATCHES, default=BATCHES[0])
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--only", default="")
    options = parser.parse_args()
    for name, case in cases(options.only, options.batch).items():
        for seed in range(options.seeds):
            with TemporaryDirectory() as folder:
                path = write_ledger(case, seed, Path(folder))
                rows = list(fixturesmith.read(path))
                if case.right(rows) != case.wrong(rows):
                    yield Trial(name, seed, case, path, rows)


def write_ledger(case: ModuleType, seed: int, folder: Path) -> Path:
    rows = list(case.ledger(Random(seed)))
    path = folder / f"ledger{getattr(case, 'SUFFIX', '.jsonl')}"
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        else:
            file.writelines(json.dumps(row) + "\n" for row in rows)
    return path


def moments(random: Random, count: int, minutes: int = 240) -> Iterator[datetime]:
    """Rising times, up to so many minutes apart."""
    moment = datetime(2026, 2, 9, tzinfo=UTC)
    for _ in range(count):
        moment += timedelta(seconds=random.randint(20, 60 * minutes))
        yield moment


def stamp(moment: datetime) -> str:
    return f"{moment:%Y-%m-%dT%H:%M:%SZ}"


def new_id(random: Random, prefix: str) -> str:
    return f"{prefix}_{random.getrandbits(40):010x}"
