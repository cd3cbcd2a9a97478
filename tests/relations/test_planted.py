"""Relations that are planted in a ledger are found, and kept in the ledgers drawn from it."""

import json
import random

import pytest
from hypothesis import given, settings
from planted_relations import PLANTS, planted

from fixturesmith.strategies import ledgers, rows


def drawn(strategy, count=12):
    made = []
    settings(max_examples=count)(given(strategy)(lambda each: made.append(each)))()
    return made


def mixtures():
    """Each plant is in some mixture as JSONL, and each flat one in some as CSV."""
    for seed, suffix in enumerate([".jsonl", ".csv"]):
        names = [name for name, each in PLANTS.items() if each.is_flat or suffix == ".jsonl"]
        random.Random(seed).shuffle(names)
        for start in range(0, len(names), 3):
            some = names[start : start + 3]
            yield pytest.param(some, seed + start, suffix, id="+".join(some) + suffix)


@pytest.mark.parametrize(("names", "seed", "suffix"), list(mixtures()))
def test_random_relations_are_found_and_kept(sampled, relations_in, names, seed, suffix):
    real = planted(names, seed=seed)
    shape = sampled(real, suffix=suffix)
    found = [(each["kind"], set(each["fields"])) for each in relations_in(shape)]
    made = drawn(ledgers(shape, min_size=6, max_size=25))
    for name in names:
        plant = PLANTS[name]
        assert plant.holds(real)
        assert (plant.kind, plant.fields) in found
        assert all(plant.holds(ledger) for ledger in made), name
    assert all(6 <= len(ledger) <= 25 for ledger in made)
    assert not any("noise" in fields for _, fields in found)


@pytest.mark.parametrize("name", ["sum_with_a_minus", "sum_of_items", "duration", "at_most"])
def test_single_rows_keep_their_relations_and_still_vary(sampled, name):
    shape = sampled(planted([name]))
    made = drawn(rows(shape), 40)
    assert PLANTS[name].holds(made)
    examples = json.loads(shape.read_text("utf-8"))["examples"]
    for field in PLANTS[name].fields & made[0].keys():
        assert {row[field] for row in made} - {row[field] for row in examples}, field


def test_where_is_obeyed_and_the_rest_derived(sampled):
    shape = sampled(planted(["sum_with_a_minus"]))
    made = [
        row for each in drawn(ledgers(shape, min_size=2, where={"goods": 10**6})) for row in each
    ]
    assert {row["goods"] for row in made} == {10**6}
    assert PLANTS["sum_with_a_minus"].holds(made)
