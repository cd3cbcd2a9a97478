"""Which questions a rule gets."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from random import Random
from statistics import median

import pandas as pd
import pytest
from hypothesis import assume, given, settings
from random_ledgers import json_ledgers
from wrong_counts import cases, write_ledger

import fixturesmith

# Of the noisy cases, one for each way of finding a mistake that no plain case needs.
NOISY = """crawlers_as_visitors daily_visitors_summed dividend_reversed entry_fee_forgotten
    fees_without_a_zone grouped_by_name closed_is_open merges_as_work payload_per_origin
    skipped_in_the_rate subagents_left_out thousands_skipped unweighted_price
    states_and_counties cut_at_the_comma"""
CASES = cases() | {name: cases(name, "reported")[name] for name in NOISY.split()}


@pytest.mark.parametrize("name", CASES)
def test_the_right_total_is_offered_on_rows_that_show_the_mistake(project, name):
    case = CASES[name]
    for seed in range(9):  # the mistake does not happen in every ledger
        ledger = write_ledger(case, seed, project.root)
        rows = list(fixturesmith.read(ledger))
        if case.right(rows) != case.wrong(rows):
            break
    found = fixturesmith.challenge(ledger, case.wrong, no_mask=True)
    assert found.value == case.wrong(rows)
    rival = next(each for each in found.rivals[:3] if each.value == case.right(rows))
    assert rival.a == case.wrong(rival.rows) != rival.b
    assert rival.rows == [
        rows[each["line"] - 1 - (ledger.suffix == ".csv")] for each in rival.lines
    ]


def test_a_right_rule_gets_few_questions(project):
    asked = []
    for case in list(cases().values())[::3]:
        ledger = write_ledger(case, 0, project.root)
        asked.append(len(fixturesmith.challenge(ledger, case.right, no_mask=True).rivals))
    assert median(asked) <= 3


@dataclass
class Payment:
    ref: str
    day: str
    cents: int


@dataclass
class Totals:
    payments: int
    cents: int


def payments():
    random = Random(3)
    for number in range(80):
        row = {"ref": f"p{number}", "day": f"2026-01-{1 + number // 4:02}"}
        row["cents"] = random.randint(100, 9_000)
        yield from [row] * (2 if number % 16 == 5 else 1)


def as_objects(rows: list[Payment]):
    return Totals(
        len({row.ref for row in rows}), sum({row.ref: row.cents for row in rows}.values())
    )


def as_series(frame: pd.DataFrame):
    return frame.drop_duplicates().groupby("day")["cents"].sum()


def test_values_with_parts_are_added_up_part_by_part(project):
    rows = list(payments())
    ledger = project.write("payments.jsonl", rows)
    total = sum(row["cents"] for row in rows)
    assert fixturesmith.challenge(ledger, as_objects).rivals[0].value == Totals(85, total)
    assert fixturesmith.challenge(ledger, as_series).rivals[0].value.sum() == total
    by_day = fixturesmith.challenge(
        ledger, lambda rows: Counter({r["ref"]: r["day"] for r in rows}.values())
    )
    assert by_day.rivals[0].value == Counter(row["day"] for row in rows)


def test_sql_gets_rivals_from_the_ledger_and_from_its_text(project):
    rows = list(payments())
    ledger = project.write("payments.jsonl", rows)
    found = fixturesmith.challenge(
        ledger, "sql: SELECT sum(cents) FROM ledger WHERE cents > 1", all=True
    )
    assert found.rivals[0].value == sum({row["ref"]: row["cents"] for row in rows}.values())
    limit = rows[7]["cents"]
    query = f"sql: SELECT count(DISTINCT ref) FROM ledger WHERE cents > {limit}"
    questions = [rival.question for rival in fixturesmith.challenge(ledger, query).rivals]
    assert f"Your query has `cents > {limit}`. Should it be `cents >= {limit}`?" in questions


LIMITS = """
def is_large(row):
    return row["cents"] > 500


def large(rows):
    return sum(map(is_large, rows))
"""


def test_a_helper_of_the_rule_is_changed_and_put_back(project):
    ledger = project.write("a.jsonl", [{"cents": n} for n in Random(1).sample(range(470, 531), 61)])
    project.write("pyproject.toml", "")
    project.write("limits.py", LIMITS)
    found = fixturesmith.challenge(ledger, "limits:large")
    (rival,) = found.rivals
    assert rival.question.startswith("limits.py:3: Your rule has ")
    assert (found.value, rival.value, rival.rows) == (30, 31, [{"cents": 500}])
    assert __import__("limits").large(rival.rows) == 0

    project.write("moved.py", 'OTHER = {"cents": 1}["cents"] > 500\n' + LIMITS)
    assert fixturesmith.challenge(ledger, "moved:large").rivals[0].id == rival.id


def test_a_rule_that_merges_rows_by_fields_of_its_own_choice(project):
    random = Random(2)
    rows = [
        {"shop": f"s{random.randrange(10**6)}", "till": n % 7 + 3, "cents": random.randint(10, 999)}
        for n in range(150)
    ]
    ledger = project.write("sales.jsonl", rows)
    rule = "sum(cents for _, cents in {(r['till'], r['cents']) for r in rows})"
    totals = [rival.value for rival in fixturesmith.challenge(ledger, rule).rivals]
    assert sum(row["cents"] for row in rows) in totals


def test_floats_that_differ_only_in_their_last_digit_raise_no_question(project):
    random = Random(1)
    times = [f"2026-01-01T00:{random.randrange(60):02}:{n % 60:02}Z" for n in range(60)]
    ledger = project.write("a.jsonl", [{"at": at, "kg": random.random()} for at in times])
    assert fixturesmith.challenge(ledger, "sum(r['kg'] for r in rows)").rivals == []


def test_a_zero_in_text_counts_like_any_number(project):
    text = "Day,Sold\n" + "".join(f"d{n},{n * 13 % 29}.00\n" for n in range(58))
    rule = "sum(1 for r in rows if decimal.Decimal(r['Sold']))"
    found = fixturesmith.challenge(project.write("sold.csv", text), rule)
    assert (found.value, found.rivals[0].id, found.rivals[0].value) == (56, "count-zeros:Sold", 58)
    assert not isinstance(found.rivals[0].value, Decimal)


@settings(max_examples=15)
@given(json_ledgers())
def test_every_rival_differs_from_the_rule_on_its_few_rows(rows):
    def rule(rows):
        return sum(len(str(value)) for row in rows for value in row.values())

    shape = fixturesmith.infer(rows)
    assume(rule(rows) > 0)
    for rival in fixturesmith.challenge(shape, rule, all=True).rivals:
        assert 1 <= len(rival.rows) <= 4
        assert rule(rival.rows) == rival.a != rival.b
