"""The readings that lead away from a right rule, and those that no benchmark case needs."""

import pytest
from conftest import SAMPLES
from wrong_counts import cases, write_ledger

import fixturesmith


def totals(ledger, rule):
    found = fixturesmith.challenge(ledger, rule, all=True, no_mask=True)
    return {rival.kind: rival.value for rival in reversed(found.rivals)}


@pytest.mark.parametrize(
    ("name", "kind"),
    [("two_offsets", "wall-time"), ("devices_for_users", "swap"), ("newest_first", "file-order")],
)
def test_the_wrong_rule_is_a_rival_of_the_right_one(project, name, kind):
    case = cases()[name]
    ledger = write_ledger(case, 1, project.root)
    assert totals(ledger, case.right)[kind] == case.wrong(list(fixturesmith.read(ledger)))


def test_rows_are_picked_by_a_field_that_nearly_always_comes_along():
    rule = "sum('comment_kind' in row for row in rows)"
    assert totals(SAMPLES / "posts.jsonl", rule)["rows-with"] == 6


def test_refunds_written_as_positive_amounts_are_taken_off(project):
    rows = [{"type": "sale" if n % 9 else "refund", "cents": 100 + n * 37 % 89} for n in range(90)]
    net = sum(row["cents"] * (1 if row["type"] == "sale" else -1) for row in rows)
    ledger = project.write("sales.jsonl", rows)
    assert totals(ledger, "sum(row['cents'] for row in rows)")["take-off"] == net


def test_a_row_counts_as_often_as_its_quantity(project):
    rows = [{"units": 1 if n % 4 else 2 + n % 3, "cents": 100 + n * 37 % 89} for n in range(80)]
    total = sum(row["units"] * row["cents"] for row in rows)
    ledger = project.write("sales.jsonl", rows)
    assert totals(ledger, "sum(row['cents'] for row in rows)")["times-quantity"] == total


def test_a_kind_of_row_is_known_by_the_fields_that_it_decides(project):
    memos = ["Buy"] * 20 + ["Sell"] * 10 + [f"Rare memo {letter}" for letter in "abcdefghijk"]
    lines = [f"{memo},{n + 100 if memo == 'Buy' else ''}\n" for n, memo in enumerate(memos)]
    project.run("sample", project.write("a.csv", "Memo,Paid\n" + "".join(lines)), "--no-mask")
    assert {row["Memo"] for row in fixturesmith.read("tests/fixtures/a.csv")} == set(memos)
