"""What the project's code names stays, and `--verify` proves that the code still works."""

import json
import re
import sys

import pytest

import fixturesmith

KINDS = ["Korttiosto", "Tilisiirto", "Palkka"]


@pytest.fixture(autouse=True)
def _in_a_project(project):
    project.write("pyproject.toml", "")
    yield
    sys.modules.pop("importer", None)


@pytest.mark.parametrize(
    ("file", "source", "stays"),
    [
        ("pkg/rules.py", "x = kind == 'Palkka'", True),
        ("rules.py", 'x = kind.lower() in {"palkka"}  # it\'s pay', True),
        ("rules.py", "x = frame.query(\"laji == 'Palkka'\")", True),
        ("rules.py", r'x = re.match(r"\b(?:Palkka|Bonus)\b", kind)', True),
        ("rules.py", '# coding: cp1252\nx = "\xe4", "Palkk\\u0061"'.encode("cp1252"), True),
        ("q.sql", "select * from t where laji = 'Palkka'", True),
        ("a.ipynb", json.dumps({"cells": [{"cell_type": "code", "source": ["'Palkka'"]}]}), True),
        ("tests/test_it.py", "assert totals['Palkka']", True),
        ("rules.py", "# 'Palkka'", False),
        ("rules.py", 'def f():\n    """Counts Palkka."""', False),
        ("a.ipynb", json.dumps({"cells": [{"cell_type": "raw", "source": ["'Palkka'"]}]}), False),
        ("tests/fixtures/rows.py", "ROWS = ['Palkka']", False),
        ("old.jsonl", '{"laji": "Palkka"}', False),
        ("broken.py", b"'Palkka' \xff", False),
    ],
)
def test_a_value_stays_if_the_source_has_it_in_a_string(project, column, file, source, stays):
    project.write(file, source)
    assert set(column("laji", KINDS * 3)) & set(KINDS) == ({"Palkka"} if stays else set())


@pytest.mark.parametrize(
    ("string", "text", "expected"),
    [
        ("dividend", "Dividend voor Orsolya", r"Dividend x\w+ X\w+"),
        ("steuer", "Quellensteuer Orsolya", r"X\w+steuer X\w+"),
        ("退款", "王芳的退款", r"x\w+退款"),
        ("RECHN", "RECHN20240012", r"RECHN100\d{5}"),
        ("Koop", "Koop 6 @ 146,5 USD Orsolya", r"Koop 6 @ 146,5 USD X\w+"),
        ("api.vossberg.com", "https://api.vossberg.com/orsolya", r"https://api.vossberg.com/x\w+"),
        ("@vossberg.com", "orsolya@vossberg.com", r"x\w+@vossberg.com"),
        ("4589986825334", "4589986825334", "4589986825334"),
        ("orsolya@vossberg.com", "orsolya@vossberg.com", r"person\d+@example.com"),
        ("100.71.23.10", "100.71.23.10", r"240\.[\d.]+"),
    ],
)
def test_the_mentioned_part_of_a_text_stays(project, column, string, text, expected):
    project.write("rules.py", f"X = {string!r}")
    assert re.fullmatch(expected, column("x", [text])[0])


def test_a_secret_or_a_name_made_of_mentioned_words_is_masked(project, masked):
    project.write("rules.py", "X = 'winter', 'mark', 'price', 'Ysolde Marrowick'")
    project.write("tests/test_it.py", "ROW = {'x': 'Tancred Vossberg'}")
    row = {"password": "winter", "owner": "Mark Price", "x": "Tancred Vossberg"}
    assert not set(masked([row] * 3)[0].values()) & set(row.values())


def test_mask_overrules_a_mention(project, column):
    project.write("rules.py", "X = 'Palkka'")
    for flags in (["--mask", "laji"], ["--mask-all"]):
        assert "Palkka" not in column("laji", KINDS * 3, *flags)


def test_the_report_gives_the_reason_for_each_field_with_real_text(project):
    project.write("rules.py", "X = 'dividend'")
    rows = [
        {"id": f"tx-{1000 + n}", "type": "buy", "text": f"Dividend Q{n}x", "rate": rate, "k": "qv"}
        for n, rate in enumerate(["1.5", "k.A.", "2.5"])
    ]
    project.write("l.jsonl", rows)
    command = ("sample", "l.jsonl", "--keep", "k", "--rows", 3)
    assert project.run(*command).out.splitlines()[-6:] == [
        "Real text stayed in 5 fields. Hide one with --mask PATH.",
        "  as asked: k",
        "  named in the code: text (in part)",
        "  a small vocabulary: type",
        "  a placeholder: rate",
        "  a prefix or other form: id",
    ]
    report = project.run(*command, "--json").json["masking"]
    assert {"path": "text", "reasons": ["mentioned"], "partly": True} in report["real_text"]
    assert report["kept"] == ["type", "k", "rate"]


def test_a_rule_in_hand_is_a_mention(project):
    project.write("l.jsonl", [{"n": n, "laji": KINDS[n % 3]} for n in range(30)])
    rules = "sum(r['laji'] == 'Palkka' for r in rows)", "0"
    assert fixturesmith.separate("l.jsonl", *rules).rows[0]["laji"] == "Palkka"
    project.run("sample", "l.jsonl", "--separate", *rules)
    assert "Palkka" in project.read("tests/fixtures/l.jsonl")


PARSER = """
import csv

def parse(path):
    for row in csv.DictReader(path.read_text().splitlines()[{skip}:]):
        assert {test}
        yield row
"""


def verify(project, test, *flags, title="", exits=2):
    project.write("importer.py", PARSER.format(test=test, skip=title.count("\n")))
    rows = "".join(f"{n},Orsolya T{n}x,QZ70WV\n" for n in range(1, 9))
    project.write("l.csv", f"{title}n,who,isin\n{rows}")
    return project.run("sample", "l.csv", *flags, exits=exits)


def test_verify_names_the_fewest_fields_to_keep(project):
    flags = "--verify", "importer:parse"
    assert verify(project, "sum(row['isin'].encode()) == 447", *flags).err.endswith(
        " add --keep isin.\n"
    )
    assert not (project.root / "tests").exists()
    said = verify(
        project, "sum(row['isin'].encode()) == 447", *flags, "--keep", "isin", exits=0
    ).out
    assert "importer:parse accepts the fixture." in said


def test_verify_is_a_setting_and_says_when_masking_is_not_the_cause(project):
    project.write("pyproject.toml", '[tool.fixturesmith.ledgers.L]\nverify = "importer:parse"')
    error = verify(project, "False, row['who']", "--json").json["error"]
    assert error["code"] == "parser-refuses"
    assert "masking is not the cause" in error["message"]
    assert "Orsolya" not in error["message"]


def test_verify_says_when_the_title_is_the_cause(project):
    test = "hash(path.read_text()[:7]) == hash('xevroZ'[::-1] + ' ')"
    flags = "--verify", "importer:parse", "--title-lines", 1
    assert "text around the rows" in verify(project, test, *flags, title="Zorvex export\n").err


def test_two_tables_that_differ_in_case_alone_are_refused(project):
    tables = "[tool.fixturesmith.ledgers.Ab]\n[tool.fixturesmith.ledgers.AB]\n"
    project.write("pyproject.toml", tables)
    project.write("ab.jsonl", [{"n": 1}])
    assert "Ab and AB could both mean ab" in project.run("sample", "ab.jsonl", exits=2).err
