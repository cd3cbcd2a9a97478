"""Time per mutant, beside mutmut, on one small project.

    python benchmarks/mutate.py [--mutmut PATH]

The two tools make different mutants, so the figure is CPU seconds divided by each one's own count.
fixturesmith's includes explaining the survivors. mutmut needs fork, and so does not run on Windows.
"""

import argparse
import ctypes
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

LEDGER = Path(__file__).parent.parent / "samples" / "posts.jsonl"
JUDGE = """
def card_days(rows):
    return len({row["ts"][:10] for row in rows if "link_card" in row})


def throttled(rows):
    return sum(row["event"] == "error" and "retry_after" in row for row in rows)


def long_posts(rows, limit=150):
    return len([row for row in rows if row["event"] == "post" and row["chars"] > limit])


def last_channel(rows):
    posts = [row for row in rows if row["event"] == "post"]
    return posts[-1]["channel"] if posts else None
"""
TESTS = """
import json
from pathlib import Path

from judge import card_days, last_channel, long_posts, throttled

ROWS = [json.loads(line) for line in Path({ledger!r}).read_text("utf-8").splitlines()]
"""


def write_project(folder: Path) -> None:
    """The tests pin each function's value on the whole sample ledger."""
    functions: dict = {}
    exec(JUDGE, functions)
    rows = [json.loads(line) for line in LEDGER.read_text("utf-8").splitlines()]
    tests = TESTS.format(ledger=str(LEDGER))
    for name in re.findall(r"def (\w+)", JUDGE):
        tests += f"\n\ndef test_{name}():\n    assert {name}(ROWS) == {functions[name](rows)!r}\n"
    files = {
        "src/judge.py": JUDGE,
        "tests/test_judge.py": tests,
        "pyproject.toml": '[tool.pytest.ini_options]\npythonpath = ["src"]\n'
        '[tool.mutmut]\nsource_paths = ["src"]\n',
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def measured(folder: Path, *command: object) -> tuple[str, float]:
    """A command's output, and the CPU seconds of all its processes."""
    before = os.times()
    done = subprocess.run([*map(str, command)], cwd=folder, capture_output=True, encoding="utf-8")
    with suppress(ChildProcessError):
        while os.wait():
            pass
    after = os.times()
    if done.returncode > 1:
        sys.exit(done.stdout + done.stderr)
    return done.stdout, sum(after[2:4]) - sum(before[2:4])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mutmut", default=shutil.which("mutmut"), help="the mutmut command")
    mutmut = parser.parse_args().mutmut or sys.exit("Install mutmut, or pass --mutmut PATH.")
    if sys.platform == "linux":  # adopt orphaned workers, so that their time is counted
        ctypes.CDLL(None).prctl(36, 1)  # PR_SET_CHILD_SUBREAPER
    ours = (sys.executable, "-m", "fixturesmith")
    results = {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_project(folder)
        measured(folder, *ours, "sample", LEDGER)
        for flags in ((), ("--quick",)):
            out, seconds = measured(folder, *ours, "mutate", "src", "--json", *flags)
            mutants = json.loads(out)["mutants"]
            survivors = sum(bool(each["cause"]) for each in mutants)
            results[" ".join(("fixturesmith", *flags))] = (len(mutants), survivors, seconds)
        _, seconds = measured(folder, mutmut, "run")
        out, _ = measured(folder, mutmut, "results", "--all", "true")
        results["mutmut"] = (out.count("__mutmut_"), out.count("survived"), seconds)
    peer = results["mutmut"][2] / results["mutmut"][0]
    print(f"{'':22}mutants  survivors  CPU s  per mutant  ratio to mutmut")
    for tool, (count, survivors, seconds) in results.items():
        each = seconds / count
        print(f"{tool:22}{count:7}{survivors:11}{seconds:7.1f}{each:12.3f}{each / peer:17.1f}")


if __name__ == "__main__":
    main()
