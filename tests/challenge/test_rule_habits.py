"""Questions that come from how a rule is written, and those that it must be spared."""

from random import Random

import pytest

import fixturesmith


def orders():
    random = Random(5)
    for number in range(90):
        row = {"id": f"o{number}", "state": random.choice(["paid"] * 5 + ["canceled", "held"])}
        yield row | {"net_cents": random.randint(100, 9_000), "tip": random.randint(0, 300)}


ORDERS = list(orders())
CENTS = [row["net_cents"] for row in ORDERS]


def first_question(project, rows, rule, name="orders.jsonl"):
    return fixturesmith.challenge(project.write(name, rows), rule).rivals[0]


def test_a_value_that_the_ledger_spells_otherwise(project):
    rival = first_question(project, ORDERS, "sum(r['state'] != 'cancelled' for r in rows)")
    assert rival.id == "misspelt:state=canceled"
    assert rival.value == sum(row["state"] != "canceled" for row in ORDERS)


def test_a_field_that_the_ledger_spells_otherwise(project):
    rival = first_question(project, ORDERS, "sum(r.get('netCents', 0) for r in rows)")
    assert (rival.id, rival.value) == ("misspelt:net_cents", sum(CENTS))


def test_a_field_that_had_another_name_in_older_rows(project):
    rows = [{"cost" if n < 30 else "cost_usd": cents} for n, cents in enumerate(CENTS)]
    rival = first_question(project, rows, "sum(r.get('cost_usd', 0) for r in rows)")
    assert (rival.kind, rival.value) == ("either-field", sum(CENTS))


def test_a_no_in_a_csv_file_is_true(project):
    lines = [f"{'No' if n % 4 == 0 else 'Yes'},{cents}\n" for n, cents in enumerate(CENTS)]
    rule = "sum(int(r['Cents']) for r in rows if r['Billable'])"
    rival = first_question(project, "Billable,Cents\n" + "".join(lines), rule, "hours.csv")
    assert "counts both its values alike" in rival.question
    assert rival.value == sum(CENTS) - sum(CENTS[::4])


def test_amounts_in_quotes_that_the_rule_skips(project):
    rows = [{"cents": cents if n % 9 else str(cents)} for n, cents in enumerate(CENTS)]
    rule = "sum(r['cents'] for r in rows if isinstance(r['cents'], int))"
    rival = first_question(project, rows, rule)
    assert (rival.kind, rival.value) == ("plain-numbers", sum(CENTS))


@pytest.mark.parametrize(
    ("rule", "totals"),
    [
        ("sum(r['net_cents'] // 100 for r in rows)", [sum(CENTS) / 100]),
        ("sum(r['net_cents'] for r in rows) // 100", []),
        ("sum(r['net_cents'] + 30 for r in rows)", []),
        ("sum(r['net_cents'] + r['tip'] for r in rows)", []),
    ],
)
def test_only_a_rule_that_rounds_each_row_is_asked_about_it(project, rule, totals):
    rivals = fixturesmith.challenge(project.write("orders.jsonl", ORDERS), rule).rivals
    assert [rival.value for rival in rivals if rival.kind == "unrounded"] == totals


@pytest.mark.parametrize(
    ("condition", "is_asked"),
    [
        ("r['at'] <= '2026-03-31'", True),
        ("r['at'] <= '2026-03-18'", True),
        ("r['at'] < '2026-04-01'", False),
        ("datetime.datetime.fromisoformat(r['at']).weekday() < 5", False),
    ],
)
def test_a_period_that_stops_short_of_its_last_day(project, condition, is_asked):
    # The last of February is a Saturday.
    days = [f"2026-{month:02}-{day:02}" for month in (2, 3, 4) for day in range(1, 29)]
    rows = [{"at": f"{day}T10:00:00"} for day in sorted([*days, "2026-03-31"])]
    rule = f"sum({condition} for r in rows)"
    rivals = fixturesmith.challenge(project.write("a.jsonl", rows), rule).rivals
    assert any(rival.kind == "last-day" for rival in rivals) == is_asked


def test_a_duration_that_loses_its_days(project):
    project.write("pyproject.toml", "")
    rows = [{"hours": hours} for hours in Random(1).sample(range(1, 30), 29)]
    rival = first_question(
        project, rows, "sum(datetime.timedelta(hours=r['hours']).seconds for r in rows)"
    )
    assert (rival.kind, rival.value) == ("total-seconds", 3600 * sum(range(30)))


def test_a_thing_that_counts_twice_among_the_rows_that_count_comes_first(project):
    rows = []
    for number in range(30):
        moves = ["hold", "hold", "close"] + ["hold", "close"] * (number % 7 == 0) + ["hold"]
        rows += [{"position_id": f"p{number}", "move": move, "note": move * 2} for move in moves]
    rival = first_question(project, rows, "sum(r['move'] == 'close' for r in rows)")
    assert rival.value == 30


def test_income_and_expense_that_are_added_alike(project):
    rows = [{"way": "expense" if n % 3 else "income", "cents": c} for n, c in enumerate(CENTS)]
    rival = first_question(project, rows, "sum(r['cents'] for r in rows)")
    assert rival.value == sum(CENTS) - sum(CENTS[::3])


@pytest.mark.parametrize("means", ["direct debit", "Credit Card", "bank transfer"])
def test_a_means_of_payment_is_no_reason_to_set_rows_apart(project, means):
    rows = [{"paid_by": "cash" if n % 7 else means, "cents": c} for n, c in enumerate(CENTS)]
    ledger = project.write("spent.jsonl", rows)
    assert fixturesmith.challenge(ledger, "sum(r['cents'] for r in rows)").rivals == []


def test_a_made_up_value_that_the_loader_refuses_is_no_question(project):
    rows = [{"ref": None if n % 9 == 0 else f"r{n:03}", "cents": c} for n, c in enumerate(CENTS)]
    ledger = project.write("orders.jsonl", rows)
    rule = "sum(r['cents'] for r in rows if r['ref'] != 'r001')"
    via = "[r for r in map(json.loads, path.read_text().splitlines()) if len(r['ref'] or '') < 5]"
    rivals = fixturesmith.challenge(ledger, rule, via=via, all=True).rivals
    assert "fill-null:ref" not in [rival.id for rival in rivals]


def test_the_part_of_a_result_that_an_expression_picks_is_not_questioned(project):
    project.write("pyproject.toml", "")
    rule = "divmod(sum(r['net_cents'] for r in rows), 100)[0]"
    rivals = fixturesmith.challenge(project.write("orders.jsonl", ORDERS), rule, all=True).rivals
    assert "first-for-last" not in [rival.kind for rival in rivals]


def test_a_closing_total_that_the_rule_adds_is_noted(project):
    lines = [f"2026-01-{1 + n // 4:02},shop {n % 7},{cents}\n" for n, cents in enumerate(CENTS)]
    ledger = project.write("a.csv", "".join(["Day,Shop,Cents\n", *lines, f",Total,{sum(CENTS)}\n"]))
    rule = "sum(int(r['Cents']) for r in csv.DictReader(path.read_text().splitlines()){})"
    (note,) = fixturesmith.challenge(ledger, rule.format("")).notes
    assert f"On the file as it is, your rule gives {2 * sum(CENTS)}" in note
    assert fixturesmith.challenge(ledger, rule.format(" if r['Day']")).notes == []
