"""Counting code as projects have it: its own loader, a fixed path, a summary with a clock in it."""

import runpy
import shlex

import pytest

ORDERS = [{"order": f"o{n // 2}", "cents": 100 + 7 * n} for n in range(24)]

FIXED = """
import json
from pathlib import Path
LEDGER = {path}
STATE = Path("state.json")

def _records():
    STATE.exists()
    with open(LEDGER) as lines:
        return [json.loads(line) for line in lines]

def total():
    return sum({{row["order"]: row["cents"] for row in _records()}}.values())

def each():
    yield from _records()
"""

BANK = """
import csv
from dataclasses import dataclass
import pandas as pd

@dataclass
class Entry:
    amount: float

def load(path) -> list[Entry]:
    with open(path) as lines:
        rows = list(csv.DictReader(lines))
    return [Entry(float(r["amount"]) * (-1 if r["side"] == "out" else 1)) for r in rows]

def load_frame(path, strict=False) -> tuple[pd.DataFrame, list[str]]:
    return pd.read_csv(path), []

def balance(entries: list[Entry]):
    return sum(entry.amount for entry in entries)

def halved(frame: pd.DataFrame):
    return int((frame["amount"] / 2).sum())

class Book:
    def total(self, entries, year, digits=2): ...
"""


def decided_test(project, result):
    """The one test of `--test` that is not skipped."""
    names = runpy.run_path(str(project.write("test_shop.py", result["test"])))
    tests = [each for name, each in names.items() if name.startswith("test_")]
    (test,) = (each for each in tests if not hasattr(each, "pytestmark"))
    return test


@pytest.fixture
def bank(project):
    project.write("src/money/bank.py", BANK)
    rows = "".join(f"{n},{'in' if n % 4 else 'out'},{10 * n}\n" for n in range(1, 21))
    project.write("bank.csv", f"n,side,amount\n{rows}")
    return project


@pytest.mark.parametrize("path", ['Path("orders.jsonl")', '"orders.jsonl"'])
def test_a_function_that_reads_a_constant_path_is_given_other_rows(project, tmp_path, path):
    project.write("shop.py", FIXED.format(path=path))
    ledger = project.write("orders.jsonl", ORDERS)
    before = ledger.read_bytes()
    flags = "--json", "--test", "--wrong", "first-wins:order"
    result = project.run("challenge", "orders.jsonl", "shop:total", *flags, exits=1).json
    assert result["value"] == sum(row["cents"] for row in ORDERS[1::2])
    assert ledger.read_bytes() == before

    ledger.unlink()
    decided_test(project, result)(tmp_path)


def test_such_a_function_can_be_the_loader(project):
    project.write("shop.py", FIXED.format(path='"elsewhere.jsonl"'))
    project.write("orders.jsonl", ORDERS)
    rule = "len({row['order'] for row in rows})"
    found = project.run("challenge", "orders.jsonl", rule, "--via", "shop:each", "--json", exits=1)
    assert found.json["value"] == 12


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("def total(): return len(open('orders.jsonl').read())", "no constant"),
        ("A, B = 'a.csv', 'b.csv'\ndef total(): return A, B", "name it: shop.A, shop.B"),
        ("A = 'a.csv'\ndef f(p=A): ...\ndef total(): return f()", "f holds its path as a default"),
        ("A = 'a.csv'\nasync def total(): return A", "it is async"),
    ],
)
def test_a_path_that_cannot_be_replaced_is_refused(project, code, cause):
    project.write("shop.py", code)
    project.write("orders.jsonl", ORDERS)
    assert cause in project.run("challenge", "orders.jsonl", "shop:total", exits=2).err


def test_a_rule_that_sees_no_rows_is_no_pass(project):
    project.write("orders.jsonl", ORDERS)
    rule = "sum('refund' in row for row in rows)"
    assert "24 rows as on none" in project.run("challenge", "orders.jsonl", rule, exits=2).err


def test_going_round_the_projects_loader_is_said(bank):
    found = bank.run("challenge", "bank.csv", "money.bank:balance", "--json", exits=1).json
    assert found["value"] == 2100
    assert found["notes"][0].endswith("add --via money.bank:load.")


def test_the_suggested_loader_works_as_pasted(bank):
    command = "challenge", "bank.csv", "money.bank:halved"
    advice = bank.run(*command, exits=2).err.partition("loader makes, use ")[2]
    assert advice == '--via "money.bank.load_frame(path)[0]".\n'
    flags = shlex.split(advice.rstrip(".\n"))
    assert bank.run(*command, *flags, "--json", exits=1).json["value"] == 1050


def test_a_frame_of_text_without_a_loader_names_pandas(project):
    project.write("bank.csv", "n,amount\n" + "".join(f"{n},{n % 5}\n" for n in range(20)))
    rule = "len(frame['amount'].sum())"
    assert "--via pandas:read_csv" in project.run("challenge", "bank.csv", rule, exits=1).out


def test_a_method_is_shown_as_an_expression(bank):
    error = bank.run("challenge", "bank.csv", "money.bank:Book.total", exits=2).err
    assert '"money.bank.Book(...).total(entries=..., year=...)"' in error


def test_an_entry_that_changes_from_call_to_call_is_left_out(project):
    code = """
import itertools
ticks = itertools.count()
def summary(rows):
    return {"made_at": next(ticks), "cents": sum(row["cents"] for row in rows)}
def stamp(rows):
    return {"made_at": next(ticks)}
"""
    project.write("shop.py", code)
    project.write("orders.jsonl", ORDERS)
    flags = "--json", "--test", "--wrong", "first-wins:order"
    found = project.run("challenge", "orders.jsonl", "shop:summary", *flags, exits=1).json
    assert found["value"] == {"cents": sum(row["cents"] for row in ORDERS)}
    assert "from call to call: made_at." in found["notes"][0]
    decided_test(project, found)()
    assert "two answers" in project.run("challenge", "orders.jsonl", "shop:stamp", exits=2).err


def test_verify_notices_rows_that_a_lenient_parser_skips(project):
    code = """
import csv
def parse(path):
    rows = csv.DictReader(path.read_text().splitlines())
    return [row for row in rows if sum(row["isin"].encode()) == 447], []
"""
    project.write("importer.py", code)
    project.write("l.csv", "n,isin\n" + "".join(f"{n},QZ70WV\n" for n in range(1, 9)))
    command = "sample", "l.csv", "--verify", "importer:parse"
    error = project.run(*command, exits=2).err
    assert "it returns 0 records, and " in error
    assert error.endswith("add --keep isin.\n")
    project.run(*command, "--keep", "isin")


def test_long_file_names_are_listed_below_the_reasons(project):
    for name in ("a", "b"):
        project.write(f"log/{name * 30}.jsonl", [{name: n} for n in range(5)])
    said = project.run("sample", "log").out
    assert "\n  #2:1" in said
    assert f"#2 is {'b' * 30}.jsonl" in said


@pytest.mark.parametrize(
    ("rule", "shown"),
    [
        (
            "{'last': rows[-1]['who'], 'sums': {'n': 0, 'cents': sum(r['cents'] for r in rows)}}",
            "yours {'sums.cents': 4332, ...}    the other {'sums.cents': 2208, ...}",
        ),
        (
            "frame.groupby('shop', as_index=False)['cents'].sum()",
            "yours {'north.cents': 4332, ...}    the other {'north.cents': 2208, ...}",
        ),
        ("{r['who']: sum(r['cents'] for r in rows) for r in rows}", "the totals are private"),
    ],
)
def test_of_a_large_result_only_what_differs_is_shown(project, rule, shown):
    who = "orsolya.tarr@example.org"
    project.write("orders.jsonl", [row | {"who": who, "shop": "north"} for row in ORDERS])
    said = project.run("challenge", "orders.jsonl", rule, "--all", exits=1).out
    assert shown in said
    assert "orsolya" not in said


VALIDATING = """
import json
from typing import List, Union
import pydantic

class Call(pydantic.BaseModel):
    tokens: int
    parts: list[str]

class Note(pydantic.BaseModel):
    text: str

Entry = Union[Call, Note]

def load(path) -> list[Entry]:
    entries = []
    for line in path.read_text().splitlines():
        try:
            entries.append(Call(**json.loads(line)))
        except ValueError:
            pass
    return entries

def summary(entries: List[Entry]):
    return {"calls": len(entries), "tokens": sum(each.tokens for each in entries)}
"""


def test_what_a_validating_loader_needs_is_not_what_the_rule_counts(project):
    project.write("calls.py", VALIDATING)
    rows = [{"tokens": n % 5 * n, "parts": ["a", "b"][: 1 + n % 2]} for n in range(30)]
    project.write("calls.jsonl", rows)
    command = "challenge", "calls.jsonl", "calls:summary"
    assert project.run(*command, exits=2).err.endswith("use --via calls:load.\n")
    found = project.run(*command, "--via", "calls:load", "--json", "--all", exits=1).json
    assert {rival["kind"] for rival in found["rivals"]}.isdisjoint({"count-zeros", "every-item"})


def test_a_reading_that_empties_a_summary_is_unlikely(project):
    moves = ["hold"] * 8 + ["buy", "sell"]
    rows = [{"move": moves[n % 10], "done": n % 10 // 8, "cents": n * n} for n in range(60)]
    project.write("l.jsonl", rows)
    rule = "{'trades': sum(r['done'] for r in rows)}"
    found = project.run("challenge", "l.jsonl", rule, "--json", "--all", exits=1).json
    assert {rival["id"]: rival["likely"] for rival in found["rivals"]}["only:move=hold"] is False


def test_a_copied_field_that_is_sometimes_a_list_is_sampled(project):
    values = [[{"n": n}] if n % 10 == 0 else f"Result {n * 7919} of run" for n in range(60)]
    project.write("l.jsonl", [{"content": value, "result": value} for value in values])
    project.run("sample", "l.jsonl")
    assert {type(row["content"]) for row in project.rows("tests/fixtures/l.jsonl")} == {str, list}


def test_each_count_of_a_summary_is_questioned_apart(session):
    rule = "{'rows': len(rows), 'tokens': usage.output_tokens(rows)}"
    first = session.run("challenge", "session.jsonl", rule, "--json", exits=1).json["rivals"][0]
    assert (first["id"], first["value"]) == ("last-wins:message.id", {"rows": 163, "tokens": 30229})
    assert "Your rule takes the first row of each." in first["question"]
