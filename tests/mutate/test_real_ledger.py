"""`mutate --ledger`: what each survivor would do to the real count."""

import pytest

JUDGE = """
def cards(rows):
    return {"days": 0, "cards": sum("link_card" in row for row in rows)}

def long_posts(rows):
    return sum(row.get("chars", 0) > 9999 for row in rows)

def is_liked(row):
    return row.get("metrics", {}).get("likes", 0) > 0

def approvers(rows):
    return sorted(row["approved_by"] for row in rows if "approved_by" in row)

def idle(rows):
    return len(rows) + 7
"""
TESTS = """
from judge import *

def test_all():
    rows = [{"comment_kind": "book"}, {"link_card": {"title": "A"}}]
    assert cards(rows)["cards"] == 1
    assert long_posts(rows) == 0
    assert not is_liked(rows[0])
    assert approvers(rows) == []
"""
MUTANTS = {
    '"link_card" in': '"comment_kind" in',
    "> 9999": ">= 9999",
    '"likes", 0) > 0': '"likes", 0) > 1',
    "sorted(": "list(",
    "+ 7": "+ 8",
}


@pytest.fixture
def judged(lab):
    lab.project.copy("posts.jsonl")
    lab.write(judge=JUDGE, test_judge=TESTS)
    return lab


def test_survivors_are_run_on_the_ledger_and_ranked(judged):
    rows = judged.project.rows("posts.jsonl")
    found = judged.mutate(MUTANTS, "--ledger", "posts.jsonl", tries=100)
    cards, long_posts, liked, approvers, idle = map(found.get, MUTANTS)
    counts = [sum(key in row for row in rows) for key in ("link_card", "comment_kind")]
    assert [cards["whole"][side] for side in "ab"] == counts
    assert cards["question"]["subject"] == "cards(...)['cards']"
    (line,) = cards["question"]["lines"]
    assert "comment_kind" in rows[line - 1].keys() - {"link_card"}

    likes = [row.get("metrics", {}).get("likes", 0) for row in rows]
    assert [liked["whole"][side] for side in "ab"] == [sum(n > at for n in likes) for at in (0, 1)]
    assert (long_posts["whole"]["differs"], long_posts["question"]) == (False, None)
    assert (idle["whole"], idle["not_on_ledger"]) == (None, "no test's call reaches it")
    assert list(found.values()).index(cards) < list(found.values()).index(liked) < 3

    assert approvers["whole"]["a_repr"].startswith("<private list")
    assert not {row["approved_by"] for row in rows if row.get("approved_by", "?") in str(found)}


@pytest.mark.usefixtures("untraced")
def test_the_report_asks_which_is_meant_and_needs_no_shape_file(judged):
    (judged.project.root / "tests/fixtures/posts.shape.json").unlink()
    judged.write_mutants(dict(list(MUTANTS.items())[:3]))
    ask = ("mutate", "judge.py", "--mutants", "mutants.toml", "--ledger", "posts.jsonl")
    report = judged.project.run(*ask, "--tries", 100, "--jobs", 1, exits=1).out
    for part in (
        "On the ledger's 240 rows, cards(...)['cards'] differs, and either may be right.",
        "  comment_kind=book  no link_card",
        "    on this row: yours 0, the other 1\n  If the original is right, add beside",
        "On the ledger's 240 rows, both give 0.",
        "By their difference on the ledger, the largest first:",
    ):
        assert part in report


def test_a_shape_file_is_no_ledger(judged):
    error = judged.error("judge.py", "--ledger", "tests/fixtures/posts.shape.json")
    assert "needs the real ledger" in error["message"]


BANK = """
import csv
from typing import NamedTuple

class Payment(NamedTuple):
    payee: str
    amount: int

class Fee(NamedTuple):
    amount: int
    rate: int

def notify():
    raise OSError

def load(path):
    notify()
    with open(path, encoding="utf-8") as file:
        sign = {"in": 1, "out": -1}
        rows = csv.DictReader(file)
        return [Payment(r["payee"], sign[r["way"]] * int(r["amount"])) for r in rows]

def by_payee(payments):
    totals = {}
    for each in payments:
        totals[each.payee] = totals.get(each.payee, 0) + each.amount
    return totals

def report(payments):
    return {"title": 7, "count": len(payments)}

def fees(items):
    return sum(each.amount * each.rate for each in items)
"""
BANK_TESTS = """
from judge import *

def test_all(monkeypatch):
    monkeypatch.setattr("judge.notify", dict)
    assert by_payee([Payment("A", 5)]) == {"A": 5}
    assert report([Payment("A", 5)])["count"] == 1
    assert fees([Fee(2, 1)]) == 2
"""


@pytest.mark.usefixtures("untraced")
def test_objects_come_from_the_projects_loader_or_not_at_all(lab):
    rows = [f"shop {n % 3},{'in' if n % 4 else 'out'},{n}" for n in range(1, 13)]
    lab.write("bank.csv", "\n".join(["payee,way,amount", *rows]))
    lab.write(judge=BANK, test_judge=BANK_TESTS)
    mutants = {"totals.get(each.payee, 0) + ": "", " * each.rate": "", "7": "8"}
    found = lab.mutate(mutants, "--ledger", "bank.csv", tries=40)
    last_wins, fees, title = map(found.get, mutants)
    assert title["not_on_ledger"] == "what differs does not depend on its rows"
    assert last_wins["question"]["subject"] == "sum(by_payee(...).values())"
    assert (last_wins["whole"]["a"], last_wins["whole"]["b"]) == (78 - 2 * 24, 10 + 11 - 12)
    assert fees["not_on_ledger"].startswith("it has no field for rate, which the code reads")


def test_a_time_is_shown_like_the_ledger_s_own(lab):
    lab.project.copy("posts.jsonl")
    lab.write(
        judge="def latest(rows): return max(row['ts'] for row in rows if row.get('id', 1))",
        test_judge="from judge import latest\ndef test_one(): assert latest([{'ts': '1'}]) == '1'",
    )
    whole = lab.mutate({"max(": "min("}, "--ledger", "posts.jsonl", tries=20)["max("]["whole"]
    times = [row["ts"] for row in lab.project.rows("posts.jsonl")]
    assert (whole["a"], whole["b"]) == (max(times), min(times))


@pytest.mark.usefixtures("untraced")
def test_results_with_no_part_to_show_are_not_set_side_by_side(lab):
    lab.project.copy("posts.jsonl")
    lab.write(
        judge="""
        def last_post(rows):
            return {row["approved_by"]: row["id"] for row in list(rows) if "approved_by" in row}
        """,
        test_judge="""
        from judge import last_post
        def test_one(): assert last_post([{"approved_by": "a", "id": "1"}]) == {"a": "1"}
        """,
    )
    flags = ("--replace", "list(", "reversed(", "--ledger", "posts.jsonl", "--tries", 20)
    report = lab.project.run("mutate", "judge.py", *flags, exits=1).out
    assert "a part of last_post(...) differs, and either may be right" in report
    assert "<private" not in report
