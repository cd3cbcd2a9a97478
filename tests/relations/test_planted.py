"""Relations that are planted in a ledger are found, and kept in the ledgers drawn from it."""

import json
import random
import re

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


ROUNDINGS = {
    "floor": lambda net, rate: net * rate // 100,
    "half-up": lambda net, rate: (net * rate + 50) // 100,
}


@pytest.mark.parametrize("name", ROUNDINGS)
def test_made_rows_round_as_the_ledger_does(sampled, name):
    draw, tax_of = random.Random(4), ROUNDINGS[name]
    pairs = [(draw.randint(100, 9000) * 5, draw.randint(5, 25)) for _ in range(200)]
    shape = sampled([{"net": net, "rate": rate, "tax": tax_of(net, rate)} for net, rate in pairs])
    assert all(row["tax"] == tax_of(row["net"], row["rate"]) for row in drawn(rows(shape), 60))


def test_a_derived_number_keeps_its_grouping_and_its_way_of_being_negative(sampled):
    def money(cents):
        return f"(${-cents / 100:,.2f})" if cents < 0 else f"${cents / 100:,.2f}"

    draw = random.Random(5)
    pairs = [(draw.randint(0, 200_000), draw.randint(0, 200_000)) for _ in range(100)]
    real = [{"earned": money(a), "spent": money(b), "net": money(a - b)} for a, b in pairs]
    for row in drawn(rows(sampled(real, suffix=".csv")), 60):
        earned, spent = (int(re.sub(r"\D", "", row[side])) for side in ("earned", "spent"))
        assert row == {"earned": money(earned), "spent": money(spent), "net": money(earned - spent)}


def test_a_row_is_not_named_twice_if_none_was(sampled):
    real = []
    for n in range(1, 200):
        real.append({"id": 1000 + n} | ({"refund_of": 997 + n} if n % 6 == 0 else {}))
    for ledger in drawn(ledgers(sampled(real), min_size=8, max_size=20), 25):
        named = [row["refund_of"] for row in ledger if "refund_of" in row]
        assert len(named) == len(set(named))
        assert set(named) <= {row["id"] for row in ledger}
