"""Relations in `Shape.row`, `separate`, `check` and `drift`."""

import json
import random

import pytest
from planted_relations import PLANTS, planted

import fixturesmith


def order_lines(size=90):
    draw = random.Random(3)
    rows = []
    while len(rows) < size:
        order, customer = f"ord-{draw.getrandbits(24):06x}", f"cus-{draw.randrange(30):03}"
        for _ in range(draw.randint(1, 3)):
            price, count = draw.randint(100, 999), draw.randint(1, 20)
            row = {"order_id": order, "customer_id": customer, "price": price, "count": count}
            rows.append(row | {"cost": price * count})
    return rows


@pytest.fixture
def orders(sampled):
    return sampled(order_lines())


def test_a_row_derives_what_was_left_open(orders):
    shape = fixturesmith.load_shape(orders)
    assert shape.row(price=250, count=1000)["cost"] == 250_000
    assert shape.row(count=4, cost=1200)["price"] == 300
    row = shape.row(cost=1009)
    assert row["price"] * row["count"] == row["cost"] == 1009


def test_a_row_derives_values_that_the_ledger_could_have(sampled):
    shape = fixturesmith.load_shape(sampled(planted(["sum_with_a_minus", "sign"])))
    row = shape.row(due=30)
    assert PLANTS["sum_with_a_minus"].holds([row])
    assert min(row["goods"], row["tax"], row["rebate"]) > 0
    assert [shape.row(moved=amount)["way"] for amount in (-5, 5)] == ["out", "in"]


def test_a_row_keeps_odd_values_that_were_given(orders):
    given = {"price": 2, "count": 2, "cost": 5}
    assert given.items() <= fixturesmith.load_shape(orders).row(given).items()


def test_a_ledger_derives_keys_from_what_was_given(orders):
    shape = fixturesmith.load_shape(orders)
    first, second = shape.ledger({"customer_id": "cus-1"}, {"customer_id": "cus-2"})
    assert first["order_id"] != second["order_id"]
    first, _ = shape.ledger({"order_id": "o"}, {"order_id": "o", "customer_id": "cus-9"})
    assert first["customer_id"] == "cus-9"


@pytest.mark.parametrize("name", ["chain", "running_total_per_key", "newest_first_statement"])
def test_a_ledger_carries_chains_and_totals_on(sampled, name):
    shape = fixturesmith.load_shape(sampled(planted([name]), suffix=".csv"))
    assert PLANTS[name].holds(shape.ledger({}, {}, {}, {}))


ORDERS = "len({r['order_id'] for r in rows})"
ORDERS_BY_CUSTOMER = "len({(r['order_id'], r['customer_id']) for r in rows})"
ALLOW = "breaking order_id determines customer_id"


def test_rules_that_agree_while_a_relation_holds(project, orders):
    found = project.run("separate", orders, ORDERS, ORDERS_BY_CUSTOMER, "--tries", 2000, "--json")
    assert (found.json["realism"], found.json["allow"]) == ("unseen", [ALLOW])
    assert [each["kind"] for each in found.json["breaks"]] == ["determines"]
    assert all(row["price"] * row["count"] == row["cost"] for row in found.json["rows"])


def test_the_allow_line_makes_the_witness_legal(project, orders):
    project.write("pyproject.toml", f'[tool.fixturesmith]\nallow = ["{ALLOW}"]\n')
    assert fixturesmith.separate(orders, ORDERS, ORDERS_BY_CUSTOMER).realism == "recombined"
    assert "determines" not in project.run("shape", orders).out


def test_a_misspelt_allow_line_is_pointed_out(project, orders):
    project.write("pyproject.toml", f'[tool.fixturesmith]\nallow = ["{ALLOW[:-1]}"]\n')
    assert ALLOW in project.run("shape", orders).err


def test_a_recombined_witness_keeps_relations_that_the_rules_do_not_read(orders):
    found = fixturesmith.separate(
        orders, "sum(r['price'] > 512 for r in rows)", "sum(r['price'] >= 512 for r in rows)"
    )
    (row,) = found.rows
    assert (found.realism, row["price"], row["cost"]) == ("recombined", 512, 512 * row["count"])


def test_a_witness_comes_with_the_row_that_it_names(sampled):
    shape = sampled(planted(["mirrored_reference"]))
    reversed_by = "sum(bool(r.get('reverses')) and r['booked'] {} -123.45 for r in rows)"
    found = fixturesmith.separate(shape, reversed_by.format("<"), reversed_by.format("<="))
    assert found.realism == "recombined"
    assert [row["booked"] for row in found.rows] == [123.45, -123.45]
    assert PLANTS["mirrored_reference"].holds(found.rows)


def test_check_reports_a_relation_only_when_strict(project, orders):
    rows = order_lines(4)
    rows[1]["cost"] += 1
    rows.append(rows[0] | {"customer_id": "cus-999"})
    project.write("tests/rows.jsonl", rows)
    project.run("check", "tests/rows.jsonl")
    found = project.run("check", "tests/rows.jsonl", "--strict", "--json", exits=1).json["findings"]
    broken = {each["line"]: each["fields"] for each in found if each["code"] == "broken-relation"}
    assert broken == {2: ["cost", "price", "count"], len(rows): ["order_id", "customer_id"]}


def test_check_does_not_judge_a_value_that_only_running_would_tell(project, orders):
    row = json.dumps(order_lines()[0] | {"count": 0}).replace('"count": 0', '"count": pieces()')
    project.write("tests/test_cost.py", f"ROW = {row}\n")
    assert "broken-relation" not in project.run("check", "tests/test_cost.py", "--strict").out


def test_check_accepts_the_cut_chain_that_sample_wrote(project, sampled):
    sampled(planted(["chain", "running_total_per_key"]))
    assert not PLANTS["chain"].holds(project.rows("tests/fixtures/log.jsonl"))
    project.run("check", "tests/fixtures/log.jsonl", "--strict")


@pytest.mark.parametrize(
    ("name", "field", "value"),
    [("sum_with_a_blank", "paid", 1000), ("chain", "after", "f" * 16), ("sign", "moved", 0)],
)
def test_drift_reports_a_relation_that_stops_holding(project, sampled, name, field, value):
    rows = planted([name], size=140)
    sampled(rows[:120])
    project.run("drift", project.write("log.jsonl", rows))
    rows[129][field] = value
    project.write("log.jsonl", rows)
    (change,) = project.run("drift", "log.jsonl", "--json", exits=1).json["changes"]
    assert (change["code"], change["line"], change["rows"]) == ("broken-invariant", 130, 1)
    assert change["invariant"]["kind"] == PLANTS[name].kind
