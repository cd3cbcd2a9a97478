"""Which rows a fixture has."""

import json
from itertools import combinations

import pytest
from conftest import SAMPLES

import fixturesmith

POSTS = SAMPLES / "posts.jsonl"
REAL = list(fixturesmith.read(POSTS))


@pytest.fixture
def sampled(project):
    def sample(rows, *flags):
        ledger = project.write("ledger.jsonl", rows)
        report = project.run("sample", ledger, "--no-mask", "--force", "--json", *flags).json
        return project.rows("tests/fixtures/ledger.jsonl"), report

    return sample


def count(rows, key):
    return sum(key in row for row in rows)


def days(rows, key):
    return len({row["ts"][:10] for row in rows if key in row})


def test_counts_that_differ_in_the_ledger_differ_in_the_fixture(sampled):
    rows, report = sampled(REAL)
    assert len(rows) <= 25
    assert report["tied"] == []
    for a, b in combinations({key for row in REAL for key in row}, 2):
        for measure in (count, days):
            assert measure(REAL, a) == measure(REAL, b) or measure(rows, a) != measure(rows, b)


def test_every_value_of_a_small_set_null_and_a_shared_day(sampled):
    rows, _ = sampled(REAL)
    for key in ("event", "channel", "reason", "code"):
        assert {row.get(key) for row in rows} == {row.get(key) for row in REAL}
    assert {row["metrics"]["views"] is None for row in rows if "metrics" in row} == {True, False}
    assert days(rows, "id") < len(rows)


def test_each_type_and_empty_value(sampled):
    odd = ["", [], {}, None, 1.5, float("inf"), True, [0], {"k": 0}]
    rows, _ = sampled([{"v": f"text {n}"} for n in range(50)] + [{"v": each} for each in odd])
    assert [row["v"] for row in rows] == ["text 0", *odd]


def test_a_rare_field_and_a_rare_repeat_long_after_the_first_rows(sampled):
    ledger = [{"id": f"e{n}"} for n in range(9_000)]
    ledger[8_000]["legacy"] = 1
    ledger[8_500]["id"] = "e7000"
    rows, report = sampled(ledger)
    assert rows == [{"id": "e7000"}, {"id": "e8000", "legacy": 1}, {"id": "e7000"}]
    assert [(each["line"], each["why"]) for each in report["chosen"]][1:] == [
        (8001, "shows legacy"),
        (8501, "id repeats"),
    ]


def test_ties_that_thirty_rows_cannot_break_are_named(project, sampled):
    ledger = [{f"f{k}": 1} for k in range(20) for _ in range(k + 1)]
    rows, report = sampled(ledger)
    assert len(rows) <= 50
    tied = {
        (a, b)
        for a, b in combinations(range(20), 2)
        if count(rows, f"f{a}") == count(rows, f"f{b}")
    }
    assert {tuple(each["fields"]) for each in report["tied"]} == {
        (f"f{a}", f"f{b}") for a, b in tied
    }
    assert "equal in the fixture: f" in project.run("sample", "ledger.jsonl").out


def test_a_tie_names_fields_by_their_paths(sampled):
    _, report = sampled([{"a": 1, "b": 1}, {"a": None, "b": 1}, {"a": 1}], "--rows", 1)
    assert {"fields": ["a", "b"], "not_null": [], "in": "rows"} in report["tied"]
    assert {"fields": ["a", "a"], "not_null": ["a"], "in": "rows"} in report["tied"]


def test_the_fixture_stays_as_the_ledger_grows_in_the_same_shape(sampled):
    session = list(fixturesmith.read(SAMPLES / "session.jsonl"))
    assert sampled(session[:135])[0] == sampled(session)[0]
    before, after = ({row["id"] for row in sampled(rows)[0]} for rows in (REAL[:230], REAL))
    assert len(before - after) <= len(before) / 5


def test_a_small_size_says_what_it_loses(project, sampled):
    rows, report = sampled(REAL, "--rows", 2)
    assert len(rows) == 2
    assert {"reason", "event=skip"} < set(report["lacks"])
    said = project.run("sample", "ledger.jsonl", "--rows", 2).out
    assert f"the fixture lacks: {report['lacks'][0]}, " in said


def test_a_large_size_keeps_the_counts_apart(sampled):
    rows, report = sampled(REAL, "--rows", 40)
    assert (len(rows), report["tied"], report["lacks"]) == (40, [], [])
    assert sampled(REAL[:5], "--rows", 9)[1]["notes"] == [
        "The fixture has 5 rows, not 9: there are no more."
    ]


@pytest.mark.parametrize(
    ("where", "holds"),
    [
        (["event=error"], lambda row: row["event"] == "error"),
        (["code=429"], lambda row: row["code"] == 429),
        (
            ["comment_kind", "no link_card"],
            lambda row: row["comment_kind"] and "link_card" not in row,
        ),
        (["event!=post"], lambda row: row["event"] != "post"),
    ],
)
def test_where_narrows_the_fixture_but_not_the_shape(project, sampled, where, holds):
    rows, _ = sampled(REAL, *(f"--where={each}" for each in where))
    assert rows
    assert all(map(holds, rows))
    assert json.loads(project.read("tests/fixtures/ledger.shape.json"))["rows"] == 240


def test_where_on_csv_and_its_mistakes(project):
    project.run("sample", SAMPLES / "bank.csv", "--where", "Currency")
    assert {row["Type"] for row in fixturesmith.read("tests/fixtures/bank.csv")} == {"card"}
    assert "Did you mean event?" in project.run("sample", POSTS, "--where", "evnt=x", exits=2).err
    assert (
        "no row of posts passes" in project.run("sample", POSTS, "--where", "event=x", exits=2).err
    )


def test_where_suggests_no_private_key(project):
    ledger = project.write("seen.jsonl", [{"n": 1, "quenby@mail.test": 1}])
    assert "quenby" not in project.run("sample", ledger, "--where", "quen@mail", exits=2).err


def test_a_csv_fixture_shows_each_cell_filled_and_empty_and_each_category(project):
    project.run("sample", SAMPLES / "bank.csv", "--no-mask")
    real, rows = (
        list(fixturesmith.read(p)) for p in (SAMPLES / "bank.csv", "tests/fixtures/bank.csv")
    )
    for view in (
        lambda row: {(key, bool(cell)) for key, cell in row.items()},
        lambda row: {row["Type"]},
    ):
        assert set().union(*map(view, rows)) == set().union(*map(view, real))
    lines = set((project.root / "tests/fixtures/bank.csv").read_bytes().splitlines(keepends=True))
    assert lines < set((SAMPLES / "bank.csv").read_bytes().splitlines(keepends=True))


def test_a_long_list_of_reasons_is_cut_aloud(project):
    ledger = project.write("many.jsonl", [{f"f{n}": 1} for n in range(35)])
    assert "... and 15 more; --json gives" in project.run("sample", ledger).out


@pytest.mark.parametrize(
    "row",
    [
        lambda n: {"user_id": f"u{n % 4}"},
        lambda n: {"customer": 1000 + n % 37},
        lambda n: {"Invoice": str(5000 + n // 3)},
        lambda n: {"userid": n % 99},
        lambda n: {"actor": {"login": f"name{n % 30}"}},
    ],
)
def test_whatever_may_be_a_key_repeats_if_it_does_in_the_ledger(sampled, row):
    rows, _ = sampled([row(n) for n in range(100)])
    assert len({json.dumps(each) for each in rows}) < len(rows)


def test_where_takes_numeric_strings_and_entries_of_maps(sampled):
    ledger = [{"version": f"1.0{n % 2}", "by_day": {f"2026-01-{n + 1:02}": n}} for n in range(20)]
    assert sampled(ledger, "--where", "version=1.01")[0][0] == ledger[1]
    assert sampled(ledger, "--where", "by_day.2026-01-05")[0] == [ledger[4]]
