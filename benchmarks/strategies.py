"""Realism, rows per second and time to a witness, beside genson + hypothesis-jsonschema.

Usage: python benchmarks/strategies.py [LEDGER.jsonl ...]

Times are CPU seconds. The witness is searched for on the sample ledger, with the sample judge.
"""

import runpy
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from genson import SchemaBuilder
from hypothesis import HealthCheck, Phase, find, given, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample
from hypothesis_jsonschema import from_schema

import fixturesmith
from fixturesmith._api.shape import model_of
from fixturesmith._judge.rows import row_violations
from fixturesmith.strategies import ledgers, rows

SAMPLES = Path(__file__).parent.parent / "samples"
PEER = "genson + hypothesis-jsonschema"
SEEDS = range(3)
# The first run in a process also pays for Hypothesis' own setting up, so a rate is a median.
RUNS = 3
# The peer takes minutes to shrink, so nothing is shrunk and it is timed to its first witness.
QUIET = settings(
    database=None, deadline=None, suppress_health_check=list(HealthCheck), phases=[Phase.generate]
)


def peer_rows(real: list[dict]) -> st.SearchStrategy:
    builder = SchemaBuilder(schema_uri="http://json-schema.org/draft-07/schema#")
    for row in real:
        builder.add_object(row)
    return from_schema(builder.to_schema())


def draw(strategy: st.SearchStrategy, examples: int) -> tuple[list[dict], float]:
    """The rows of so many ledgers, and how many of them were drawn in a second."""
    made = []

    @settings(QUIET, max_examples=examples, derandomize=True)
    @given(strategy)
    def collect(ledger):
        made.extend(ledger)

    rates = []
    for _ in range(RUNS):
        made.clear()
        started = time.process_time()
        collect()
        rates.append(len(made) / (time.process_time() - started))
    return made, median(rates)


def compare_rows(path: Path) -> None:
    real, shape = list(fixturesmith.read(path)), fixturesmith.infer(path)
    model = model_of(shape)
    variants = set(map(model.variant_of, [*real, *model.examples]))
    peer = peer_rows(real)
    contests = {
        "rows": (rows(shape).map(lambda row: [row]), peer.map(lambda row: [row]), 200),
        "ledgers of 10 or more": (ledgers(shape, min_size=10), st.lists(peer, min_size=10), 30),
    }
    print(path.name)
    for title, (ours, theirs, examples) in contests.items():
        rates = []
        for name, strategy in (("fixturesmith", ours), (PEER, theirs)):
            made, rate = draw(strategy, examples)
            share = sum(model.variant_of(row) in variants for row in made) / max(len(made), 1)
            print(f"  {title}, {name}: {share:.0%} real variants, {rate:,.0f} rows/s")
            rates.append(rate)
        if rates[1]:
            print(f"  {title}: {rates[0] / rates[1]:.1f} times the rate")


def peer_witness(row: st.SearchStrategy, a: Callable, b: Callable, seed: int) -> list[dict]:
    try:
        options = settings(QUIET, max_examples=200)
        lists = st.lists(row)
        return find(lists, lambda x: a(x) != b(x), settings=options, random=Random(seed))
    except NoSuchExample:
        return []


def compare_witnesses() -> None:
    path, judge = SAMPLES / "posts.jsonl", runpy.run_path(str(SAMPLES / "judge.py"))
    real, shape = list(fixturesmith.read(path)), fixturesmith.infer(path)
    model = model_of(shape)
    rules = judge["card_days"], judge["tried_days"]
    searches = {
        "fixturesmith": lambda seed: fixturesmith.separate(shape, *rules).rows,
        PEER: partial(peer_witness, peer_rows(real), *rules),
    }
    print("A witness for card_days and tried_days")
    for name, search in searches.items():
        times, realistic = [], 0
        for seed in SEEDS:
            started = time.process_time()
            witness = search(seed)
            times.append(time.process_time() - started)
            realistic += bool(witness) and not any(row_violations(model, row) for row in witness)
        print(f"  {name}: median {median(times):.3f} s, realistic in {realistic} of {len(SEEDS)}")


if __name__ == "__main__":
    for ledger in sys.argv[1:] or [SAMPLES / "posts.jsonl"]:
        compare_rows(Path(ledger))
    compare_witnesses()
