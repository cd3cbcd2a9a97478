"""--keep, --mask and --mask-all, and what each run says about them."""

from datetime import datetime

import pytest

import fixturesmith
from fixturesmith._api.shape import model_of

ROWS = [
    {
        "ts": f"2026-03-{n + 1:02}T10:00:00.123456789+09:00",
        "status": "paid" if n % 2 else "refused",
        "amount": 4100 + n,
        "owner": "Ysolde Marrowick",
        "note": f"ring Marrowick {n} times",
        "order": {"ref": f"ref-{n}", "sku": "K7"},
    }
    | ({} if n % 2 else {"reason": "limit"})
    for n in range(24)
]


def sample(project, *flags, rows=ROWS, exits=0):
    project.write("ledger.jsonl", rows)
    return project.run("sample", "ledger.jsonl", "-o", "out.jsonl", *flags, exits=exits)


def test_a_run_says_what_it_masked_and_what_it_kept(project):
    said = sample(project).out
    assert "Masked 3 fields: owner (person), note, order.ref." in said
    assert "a small vocabulary: status, order.sku, reason" in said
    assert sample(project, "--json").json["masking"]["masked"] == [
        {"path": "owner", "kinds": ["person"]},
        {"path": "note", "kinds": ["text"]},
        {"path": "order.ref", "kinds": ["text"]},
    ]


def test_the_report_is_short_for_500_fields(project):
    row = {f"f{n}": f"y{n}@m.test" if n % 2 else "code" for n in range(500)}
    said = sample(project, rows=[row]).out
    assert "Masked 250 fields" in said
    assert len(said[said.index("Masked 250") :]) < 800


def test_the_report_is_short_for_long_paths(project):
    inner = {f"f{n}": f"y{n}@m.test" if n % 2 else "code" for n in range(12)}
    said = sample(project, rows=[{"settings_of_the_job": {"as_read_from_its_file": inner}}]).out
    assert "Masked 6 fields" in said
    assert max(map(len, said[said.index("Masked 6") :].splitlines())) < 200
    assert said.endswith("--json lists them all.\n")


def test_keeping_a_field_warns_of_what_it_gives_away(project, masked):
    assert masked(ROWS, "--keep", "note")[0]["note"] == ROWS[0]["note"]
    assert "masked elsewhere: note." in sample(project, "--keep", "note", "--force").out


def test_the_nearest_choice_wins(masked):
    [first, *_] = masked(ROWS, "--mask", "order", "--keep", "order.ref")
    assert first["order"]["ref"] == "ref-0"
    assert first["order"]["sku"] != "K7"


def test_a_reference_to_a_kept_id_stays_equal_to_it(masked):
    rows = [{"id": f"zq{n}x", "parent": f"zq{n // 2}x"} for n in range(9)]
    assert masked(rows, "--keep", "id") == rows


def test_one_entry_of_a_map_can_be_chosen(masked):
    rows = [{"labels": {"team": "sales", "stage": "test"}}] * 3
    after = masked(rows, "--map", "labels", "--mask", "labels.team")[0]["labels"]
    assert after.items() & rows[0]["labels"].items() == {("stage", "test")}
    after = masked(rows, "--map", "labels", "--mask", "labels")[0]["labels"]
    assert {*after, *after.values()}.isdisjoint({"team", "sales", "stage", "test"})


def test_a_misspelt_path_stops_the_run(project):
    error = sample(project, "--mask", "amuont", "--json", exits=2).json["error"]
    assert error["code"] == "unknown-field"
    assert "Did you mean amount?" in error["message"]


def test_the_project_table_may_name_fields_of_other_ledgers(project, masked):
    project.write("pyproject.toml", '[tool.fixturesmith]\nmask = ["elsewhere", "amount"]\n')
    assert masked(ROWS)[0]["amount"] != ROWS[0]["amount"]


def test_a_masked_field_loses_its_real_range_and_order(project, masked, written):
    masked(ROWS, "--mask", "amount")
    shape = model_of(fixturesmith.load_shape("out.shape.json"))
    amount = shape.fields["amount"]
    assert (amount.masked, amount.minimum, amount.maximum) == (True, None, None)
    assert not shape.fields["status"].masked
    assert "amount is in ascending order" not in map(str, shape.invariants)
    assert "4123" not in written()


def test_people_who_are_a_tag_are_masked_in_value_sets_and_invariants(masked, written):
    rows = [
        {"owner": "Ysolde Marrowick", "a": 1} if n % 2 else {"owner": "Tancred Vossberg", "b": 1}
        for n in range(60)
    ]
    [first, *_] = masked(rows)
    invariants = list(map(str, model_of(fixturesmith.load_shape("out.shape.json")).invariants))
    assert f"owner={first['owner']} brings b" in invariants
    assert "Vossberg" not in written()


@pytest.mark.parametrize("key", ["", "a long random key"])
def test_mask_all_leaves_tags_and_moves_times_by_whole_weeks(masked, written, monkeypatch, key):
    monkeypatch.setenv("FIXTURESMITH_MASK_KEY", key)
    after = masked(ROWS, "--mask-all")
    moves = set()
    for real, row in zip(ROWS, after, strict=True):
        assert row["status"] == real["status"]
        assert row["amount"] != real["amount"]
        assert row["order"]["ref"] != real["order"]["ref"]
        assert row["ts"][10:] == real["ts"][10:]
        moves.add(datetime.fromisoformat(real["ts"]) - datetime.fromisoformat(row["ts"]))
    [move] = moves
    assert move.days > 0 == move.days % 7
    assert "2026-" not in written()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([1772445600123456789, 1772532000000000001], [1262599200123456789, 1262685600000000001]),
        ([1772445600.25, 1772532000.5], [1262599200.25, 1262685600.5]),
        (["1772445600", "1772532000"], ["1262599200", "1262685600"]),
        (["16.03.2026", "17.03.2026"], ["04.01.2010", "05.01.2010"]),
        (["0001-01-01", "2026-03-16"], ["0001-01-01", "2016-03-14"]),
    ],
)
def test_a_moved_time_keeps_its_layout_and_precision(column, before, after):
    assert column("time", before, "--mask", "time") == after


def test_a_clock_of_birth_dates_leaves_no_days_in_the_shape(masked, written):
    masked([{"dob": f"1971-05-{day:02}", "n": day} for day in range(1, 9)])
    assert "1971" not in written()


def test_mask_all_keeps_a_value_that_equals_a_tag_equal_to_it(masked):
    rows = [row | {"status": row["status"] + "zq", "was": "paidzq"} for row in ROWS]
    assert {row["was"] for row in masked(rows, "--mask-all")} == {"paidzq"}
