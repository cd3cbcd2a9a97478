"""What `check` and `drift` cost, in CPU seconds beside a peer, and how often `drift` is wrong.

python benchmarks/check.py [SEEDS]

The default takes about a minute. More seeds measure the rate of false alarms more finely.
"""

import io
import json
import os
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir, redirect_stderr, redirect_stdout
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path

from costs import cost

from fixturesmith._cli.main import run

POSTS = Path(__file__).resolve().parent.parent / "samples" / "posts.jsonl"
PARSE_ALL = (
    "import ast, pathlib\nfor p in pathlib.Path('tests').glob('*.py'): ast.parse(p.read_bytes())"
)
TEST = """
def test_{n}(client):
    response = client.get("/posts/{n}", params={{"page": {n}}})
    assert response.json() == {{"id": {n}, "name": "n"}}
    assert sum(len(word) for word in response.text.split()) > {n}
"""
TEST_WITH_ROWS = """
def post(**changes):
    return {row!r} | changes

def test_rows():
    assert count([post(), post(id="other", chars=5)]) == 2
"""


def command(*arguments: str) -> dict:
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()):
        run([*arguments, "--json"])
    document = json.loads(out.getvalue())
    assert "error" not in document, document
    return document


def measure_check() -> None:
    command("sample", str(POSTS))
    rows = map(json.loads, POSTS.read_text("utf-8").splitlines())
    with_rows = TEST_WITH_ROWS.format(row=next(row for row in rows if row["event"] == "post"))
    plain = "".join(TEST.format(n=n) for n in range(30))
    for number in range(1_000):
        text = plain + (with_rows if number % 10 == 0 else "")
        Path(f"tests/test_{number}.py").write_text(text, "utf-8")

    check = ("-m", "fixturesmith", "check")
    typer = cost(9, "-c", "import typer").cpu
    for file in ("tests/fixtures/posts.jsonl", "tests/test_0.py"):
        ours = cost(9, *check, file).cpu
        print(f"check {file}: {ours:.3f} s, {ours / typer:.1f}x the import of Typer")
    ours, parse = cost(1, *check).cpu, cost(1, "-c", PARSE_ALL).cpu
    print(f"check on 1,000 files, a tenth with rows: {ours:.1f} s, {ours / parse:.1f}x ast.parse")


def source(seed: int, *, breaks_at: int | None = None) -> Iterator[str]:
    """Reviews with 15 optional fields, of which 21.6% are rejected until the instrument breaks."""
    draw = random.Random(seed)
    rates = [draw.uniform(0.05, 0.95) for _ in range(15)]
    for number in range(1_000_000):
        is_rejected = draw.random() < 0.216 and (breaks_at is None or number < breaks_at)
        row = {
            "id": f"r{number:06}",
            "ts": (datetime(2026, 1, 1, tzinfo=UTC) + timedelta(hours=number)).isoformat(),
            "verdict": "rejected" if is_rejected else "accepted",
            "lane": draw.choices(["fast", "slow", "manual"], [6, 3, 1])[0],
            **{f"note_{n}": draw.random() for n, rate in enumerate(rates) if draw.random() < rate},
        }
        yield json.dumps(row | ({"objection": draw.random()} if is_rejected else {})) + "\n"


def write(lines: Iterator[str], count: int) -> None:
    Path("reviews.jsonl").write_text("".join(islice(lines, count)), "utf-8")


def measure_drift_cost() -> None:
    write(source(0), 100_000)
    sample = cost(1, "-m", "fixturesmith", "sample", "reviews.jsonl").cpu
    drift = cost(1, "-m", "fixturesmith", "drift", "reviews.jsonl").cpu
    print(f"drift on 100,000 rows: {drift:.1f} s, {drift / sample:.1f}x sample")


def measure_drift(seeds: int) -> None:
    def codes() -> set[str]:
        result = command("drift", "reviews.jsonl")
        return {each["code"] for each in result["changes"] + result["findings"]}

    alarms: Counter[str] = Counter()
    sources = caught = 0
    for seed in range(seeds):
        write(source(seed), 300)
        command("sample", "reviews.jsonl", "--force")
        write(source(seed), 600)
        alarms.update(found := codes())
        sources += bool(found)
        write(source(seed, breaks_at=300), 367)
        caught += "stopped-appearing" in codes()
    print(f"drift, 300 rows grown to 600 unchanged: {sources} alarms in {seeds}: {dict(alarms)}")
    print(f"drift, 0 rejections in 67 new rows: caught in {caught} of {seeds}")


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        measure_check()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        measure_drift_cost()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        measure_drift(int(sys.argv[1]) if sys.argv[1:] else 30)
