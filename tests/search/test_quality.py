"""The search finds the smallest witness, and labels it truthfully, on ledgers of several seeds."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone
from functools import cache
from itertools import groupby, pairwise
from random import Random

import pytest

import fixturesmith
from fixturesmith._api.shape import model_of, public_shape
from fixturesmith._judge.ledgers import ledger_violations

TRIES = 4_000
WINDOW = timedelta(minutes=90)


@cache
def orders(seed):
    random = Random(seed)
    moment = datetime(2026, 5, 4, tzinfo=timezone(timedelta(hours=2)))
    rows = []
    for number in range(120):
        moment += timedelta(minutes=random.randrange(100, 900), seconds=1)
        row = {"id": f"e{number:04}", "at": moment.isoformat()}
        if number % 30 == 7:
            row |= {"event": "refund", "refunds": f"o{9000 + number}"}
        elif number % 4:
            items = [{"qty": random.randint(1, 9)} for _ in range(random.randint(1, 2))]
            row |= {
                "event": "sale",
                "order": f"o{1000 + number}",
                "cents": random.choice([100, 900, random.randrange(101, 900, 2)]),
                "items": items,
                "meta": json.dumps({"tries": random.randint(1, 40)}),
                "stock": {f"shelf-{number}-{n}": random.randint(1, 50) for n in range(2)},
            }
        else:
            row |= {"event": "visit", "page": random.choice(["home", "cart"])}
        rows.append(row)
    return fixturesmith.infer(rows)


def at(row):
    return datetime.fromisoformat(row["at"])


def refunds(rows):
    return [row for row in rows if row["event"] == "refund"]


def longest_streak(rows):
    runs = groupby(row["event"] for row in rows)
    return max((len(list(run)) for event, run in runs if event == "refund"), default=0)


def gaps(rows):
    return [at(later) - at(earlier) for earlier, later in pairwise(rows)]


def sum_of(expression):
    return f"sum({expression} for r in rows if r['event'] == 'sale')"


PAIRS = {
    "the empty ledger": (
        "any('page' in r for r in rows)",
        "all('page' in r for r in rows)",
        "real",
        0,
    ),
    "one kind of row": ("len(rows)", sum_of("1"), "real", 1),
    "first or last": ("[r['id'] for r in rows[:1]]", "[r['id'] for r in rows[-1:]]", "real", 2),
    "streak or total": (longest_streak, lambda rows: len(refunds(rows)), "real recombined", 3),
    "a boundary": (sum_of("r['cents'] > 500"), sum_of("r['cents'] >= 500"), "recombined", 1),
    "a cap": (lambda r: len(refunds(r)), lambda r: min(len(refunds(r)), 20), "recombined", 21),
    "a total": (
        sum_of("r['cents']") + " > 4400",
        sum_of("r['cents']") + " >= 4400",
        "recombined",
        5,
    ),
    "a window in a module constant": (
        lambda rows: sum(gap < WINDOW for gap in gaps(rows)),
        lambda rows: sum(gap <= WINDOW for gap in gaps(rows)),
        "recombined",
        2,
    ),
    "local or UTC days": (
        lambda rows: {at(row).date() for row in refunds(rows)},
        lambda rows: {at(row).astimezone(UTC).date() for row in refunds(rows)},
        "real recombined",
        1,
    ),
    "a date in the rule": (
        "sum(r['at'][:10] > '2026-12-24' for r in rows)",
        "sum(r['at'][:10] >= '2026-12-24' for r in rows)",
        "recombined",
        1,
    ),
    "a date as numbers": (
        lambda rows: sum(at(row).date() == datetime(2027, 2, 3).date() for row in rows),
        lambda rows: 0,
        "recombined",
        1,
    ),
    "a join": (
        sum_of("1"),
        sum_of("r['order'] not in {x.get('refunds') for x in rows}"),
        "recombined",
        2,
    ),
    "any item or the first": (
        sum_of("any(i['qty'] == 7 for i in r['items'])"),
        sum_of("r['items'][0]['qty'] == 7"),
        "real recombined",
        1,
    ),
    "inside a JSON string": (
        sum_of("json.loads(r['meta'])['tries'] > 17"),
        sum_of("json.loads(r['meta'])['tries'] >= 17"),
        "real recombined",
        1,
    ),
    "a length of text": (
        "sum(len(r.get('page', '')) > 30 for r in rows)",
        "sum(len(r.get('page', '')) >= 30 for r in rows)",
        "unseen",
        1,
    ),
    "a time of day": (
        "sum(r['at'][11:16] > '17:30' for r in rows)",
        "sum(r['at'][11:16] >= '17:30' for r in rows)",
        "real recombined",
        1,
    ),
    "a gap that is computed": (
        lambda rows: sum(gap / 7 < WINDOW for gap in gaps(rows)),
        lambda rows: sum(gap / 7 <= WINDOW for gap in gaps(rows)),
        "recombined",
        2,
    ),
    "several constants at once": (
        sum_of(
            "(r['cents'], r['items'][-1]['qty'], json.loads(r['meta'])['tries']) == (444, 6, 23)"
            " and r['order'] == 'o7777'"
        ),
        "0",
        "recombined",
        1,
    ),
    "a rate": (
        lambda rows: len(refunds(rows)) / max(1, len(rows)) > 0.02,
        lambda rows: len(refunds(rows)) / max(1, len(rows)) >= 0.02,
        "real recombined",
        50,
    ),
    "a key of a map": (sum_of("'spare' in r['stock']"), "0", "recombined", 1),
    "a tag or its field": (sum_of("1"), "sum('order' in r for r in rows)", "unseen", 1),
    "zero": (sum_of("'cents' in r"), sum_of("r.get('cents') != 0 and 'cents' in r"), "unseen", 1),
    "an empty array": (sum_of("r.get('items') == []"), "0", "unseen", 1),
    "a key that no row has": ("len(rows)", "sum(not r.get('void') for r in rows)", "unseen", 1),
    "two rows of a kind that never came": (
        "sum('order' not in r for r in rows if r['event'] == 'sale')",
        "any('order' not in r for r in rows if r['event'] == 'sale')",
        "unseen",
        2,
    ),
    "rows or ids": ("len(rows)", "len({r['id'] for r in rows})", "unseen", 2),
    "last or latest": ("[r['at'] for r in rows]", "sorted(r['at'] for r in rows)", "unseen", 2),
    "another zone": ("sum(r['at'].endswith('Z') for r in rows)", "0", "unseen", 1),
}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", PAIRS)
def test_the_witness_is_smallest_and_as_real_as_it_says(name, seed):
    a, b, levels, size = PAIRS[name]
    shape = orders(seed)
    found = fixturesmith.separate(shape, a, b, tries=TRIES)
    assert found.realism in levels.split()
    assert (len(found.rows), found.raised) == (size, None)
    values = [
        eval(r, {"rows": found.rows, "json": json}) if isinstance(r, str) else r(found.rows)
        for r in (a, b)
    ]
    assert values == [found.a, found.b]
    assert found.a != found.b
    assert bool(found.breaks) == (found.realism == "unseen")
    if found.realism == "real":
        assert found.rows == [row for row in model_of(shape).examples if row in found.rows]
    if found.realism != "unseen":
        assert not ledger_violations(model_of(shape), found.rows)
        assert set(map(model_of(shape).variant_of, found.rows)) <= set(
            map(model_of(shape).variant_of, model_of(shape).examples)
        )


def test_a_cap_on_a_kind_of_row_that_never_came():
    free = "sum(r.get('cents') == 0 for r in rows)"
    found = fixturesmith.separate(orders(0), free, f"min(6, {free})", tries=TRIES)
    assert (found.realism, len(found.rows)) == ("unseen", 7)


@pytest.mark.parametrize(
    ("a", "b", "row"),
    [
        ("len(r['tags'])", "len(set(r['tags']))", {"tags": ["other", "other"]}),
        ("'/' in r['name']", "r['name'].count('/') == 1", {"name": "a/a/a"}),
        ("float(r['sum'].replace(',', ''))", "float(r['sum'])", {"sum": "1,950.50"}),
    ],
)
def test_values_that_no_example_resembles(a, b, row):
    rows = [{"tags": [], "name": "a", "sum": f"{50 * n:,}.50"} for n in range(40)]
    shape = model_of(fixturesmith.infer(rows))
    shape = public_shape(replace(shape, examples=shape.examples[:1]))
    rules = (f"[{each} for r in rows]" for each in (a, b))
    (found,) = fixturesmith.separate(shape, *rules, tries=1_000).rows
    assert found.items() >= row.items()


@pytest.mark.parametrize(
    "term",
    [
        "r['limit'] - r['used'] {} 12345",
        "r['used'] / 7 {} 80000",
        "r['used'] / r['limit'] {} 0.3",
        "r['used'] * (70000 {} r['used'] / 7)",
    ],
)
def test_a_threshold_that_is_no_value_of_one_field(term):
    random = Random(0)
    limits = [random.randrange(10**5, 10**6) * 10 + n % 2 for n in range(40)]
    shape = fixturesmith.infer([{"limit": n, "used": random.randrange(n)} for n in limits])
    rules = (f"sum({term.format(sign)} for r in rows)" for sign in (">", ">="))
    found = fixturesmith.separate(shape, *rules, tries=30_000)
    assert (found.realism, len(found.rows)) == ("recombined", 1)


def test_a_rate_is_met_by_real_rows_if_the_ledger_has_them(project):
    ledger = project.write("jobs.jsonl", [{"n": n, "ok": n > 70} for n in range(200)])
    rate = "100 * sum(not r['ok'] for r in rows) / max(1, len(rows))"
    found = fixturesmith.separate(ledger, f"{rate} > 37", f"{rate} >= 37", tries=TRIES)
    assert (found.realism, len(found.rows)) == ("real", 100)


def test_a_run_repeats():
    a, b, *_ = PAIRS["a total"]
    first, second = (fixturesmith.separate(orders(0), a, b, tries=TRIES) for _ in range(2))
    assert (first.rows, first.tried) == (second.rows, second.tried)


def test_a_new_tag_value_is_preferred_to_a_missing_tag():
    wrong = "sum(r.get('event') not in ('visit', 'refund') for r in rows)"
    found = fixturesmith.separate(
        orders(0), "sum(r.get('event') == 'sale' for r in rows)", wrong, tries=TRIES
    )
    assert [each["kind"] for each in found.breaks] == ["values"]


@pytest.mark.parametrize(
    ("a", "b", "level", "size"),
    [
        ("float(r['Paid out'] or 0) > 50", "float(r['Paid out'] or 0) >= 50", "recombined", 1),
        ("bool(r['Rate'])", "bool(r['Currency'])", "unseen", 1),
        ("r['Type'] == 'card'", "r['Type'].strip().lower() == 'card'", "unseen", 1),
    ],
)
def test_csv_cells_stay_text(bank, a, b, level, size):
    rules = (f"sum({each} for r in rows)" for each in (a, b))
    found = fixturesmith.separate(bank, *rules, tries=TRIES)
    assert (found.realism, len(found.rows)) == (level, size)
    assert list(found.rows[0]) == list(model_of(bank).examples[0])
    assert all(isinstance(cell, str) for cell in found.rows[0].values())


@cache
def shipments():
    """Newest first, in epoch milliseconds, with a nullable time and a repeating key."""
    random = Random(0)
    rows, moment = [], 1_767_225_600_000
    for _ in range(80):
        moment += random.randrange(600, 90_000) * 1000 + 7
        arrived = random.choice([None, moment + random.randrange(1, 5) * 86_400_000 + 5])
        customer = f"c{random.randrange(30):03}"
        rows.append({"sent_at": moment, "arrived_at": arrived, "customer": customer})
    return fixturesmith.infer(rows[::-1])


@pytest.mark.parametrize(
    ("template", "a", "b", "size"),
    [
        (
            "[r['arrived_at'] - r['sent_at'] {} 172800000 for r in rows if r['arrived_at']]",
            ">",
            ">=",
            1,
        ),
        ("[r['sent_at'] {} 1768000000000 for r in rows]", ">", ">=", 1),
        ("len({{(r['customer'], r['sent_at'] // {}) for r in rows}})", "86400000", "1", 2),
    ],
)
def test_epoch_times_that_run_backward(template, a, b, size):
    found = fixturesmith.separate(shipments(), template.format(a), template.format(b), tries=TRIES)
    assert (found.breaks, len(found.rows)) == ([], size)
    assert not ledger_violations(model_of(shipments()), found.rows)
