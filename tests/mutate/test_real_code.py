"""The cause is true however the rows reach the code."""

import os

ROWS = """
REFUSED = {"ts": "2026-03-01T09:00:00+09:00", "comment_kind": "book"}
CARD = {"ts": "2026-03-02T09:00:00+09:00", "link_card": {"title": "Start"}}
WHOLE = CARD | {"comment_kind": "book"}
THIN = [REFUSED, CARD]
"""


def swap(marker, cause):
    """The story's mutant, in the line that ends with this marker."""
    return f'"link_card" in {marker}', f'"comment_kind" in {marker}', cause


def test_objects_that_hold_the_rows(lab):
    lab.write(
        **{"tests/rows": ROWS},
        judge="""
        from dataclasses import dataclass
        from functools import cached_property

        class Filtering:
            def __init__(self, rows):
                self.cards = [a for a in rows if "link_card" in a]

            def count(self):
                return len(self.cards)

        @dataclass
        class Holding:
            rows: list

            @property
            def cards(self):
                return sum("link_card" in b for b in self.rows)

            @cached_property
            def loose(self):
                return sum("link_card" in c for c in self.rows)

        class Tally:
            __slots__ = ("total",)

            def __init__(self):
                self.total = 0

            def add(self, d):
                self.total += "link_card" in d

            def read(self):
                return self.total

            @classmethod
            def of(cls, rows):
                return sum("link_card" in e for e in rows)

        def mark(rows, into):
            into.extend(f["ts"] for f in rows if "link_card" in f)
        """,
        test_judge="""
        import unittest
        from judge import *
        from tests.rows import *

        class Case(unittest.TestCase):
            def setUp(self):
                self.judge = Filtering(THIN)

            def test_count(self):
                self.assertEqual(self.judge.count(), 1)

            def test_loose(self):
                self.assertTrue(Holding([REFUSED, WHOLE]).loose)

        def test_property():
            assert Holding(THIN).cards == 1

        def test_tally():
            tally = Tally()
            for row in THIN:
                tally.add(row)
            assert tally.read() == 1
            assert Tally.of(tuple(THIN)) == 1

        def test_mark():
            found = []
            mark(THIN, into=found)
            assert len(found) == 1
        """,
    )
    causes = ["fixture", "fixture", "assertion", "fixture", "fixture", "assertion"]
    found = lab.expect([swap(name, cause) for name, cause in zip("abcdef", causes, strict=True)])
    assert found['"link_card" in a']["assertion"].endswith("\nassert new_filtering.count() == 1")
    assert found['"link_card" in c']["assertion"] == "assert Holding([REFUSED, WHOLE]).loose == 1"
    assert "\nassert new_tally.read() == " in found['"link_card" in d']["assertion"]


def test_helpers_generators_and_decorators(lab):
    lab.write(
        **{"tests/rows": ROWS},
        helpers="""
        from functools import wraps

        def is_card(a):
            return "link_card" in a

        def logged(function):
            def wrapper(*args, **kwargs):
                return function(*args, **kwargs)
            return wrapper

        def counted(function):
            @wraps(function)
            def wrapper(*args):
                return len(list(function(*args)))
            return wrapper
        """,
        judge="""
        from helpers import counted, is_card, logged

        def cards(rows):
            return sum(map(is_card, rows))

        @logged
        def since(rows, day, *, channel=None):
            return sum("link_card" in b for b in rows if b["ts"] >= day)

        def stream(rows):
            for c in rows:
                if "link_card" in c:
                    yield c["ts"][:7]

        def select(rows):
            return (d for d in rows if "link_card" in d)

        def size(rows):
            return sum(1 for _ in rows)

        async def awaited(rows):
            return sum("link_card" in e for e in rows)

        def counter(key):
            def count(rows):
                return sum("link_card" in f for f in rows if key(f))
            return count

        @counted
        def listed(rows):
            yield from (h for h in rows if "link_card" in h)

        def parsed(i):
            return {"card": "link_card" in i}

        def label(parsed):
            return "card" if parsed["card"] else "plain"

        def has_card(g):
            return "link_card" in g
        """,
        test_judge="""
        import asyncio
        import pytest
        import judge
        from judge import cards as count, since
        from tests.rows import *

        @pytest.mark.parametrize("rows, wanted", [([], 0), (THIN, 1)])
        def test_cards(rows, wanted):
            assert count(row for row in rows) == wanted

        def test_since():
            assert since(THIN, "2026-01-01", channel="x") == 1

        def test_stream():
            assert list(judge.stream(iter(THIN))) == ["2026-03"]
            assert judge.size(judge.select(THIN)) == 1

        def test_others():
            assert asyncio.run(judge.awaited(THIN)) == 1
            assert judge.counter(lambda row: True)(THIN) == 1
            assert judge.has_card(WHOLE)
            assert judge.listed(THIN) == 1
            assert judge.label(judge.parsed(WHOLE)) == "card"
        """,
    )
    files = ("judge.py", "helpers.py")
    found = lab.expect([swap(name, "fixture") for name in "abcdefghi"], files=files)
    assert found['"link_card" in g']["new_test"]
    assert found['"link_card" in c']["assertion"].startswith(
        "assert list(judge.stream(iter(THIN)))"
    )


def test_judges_that_read_a_file(lab):
    lab.project.write("data/posts.jsonl", [{"comment_kind": "book"}, {"link_card": {}}])
    lab.write(
        **{"tests/rows": ROWS},
        judge="""
        import gzip, json, os
        from pathlib import Path

        LEDGER = Path(__file__).parent / "data" / "posts.jsonl"

        def load(path):
            with open(path, encoding="utf-8") as file:
                return [json.loads(line) for line in file]

        def by_path(path):
            return sum("link_card" in a for a in load(path))

        def by_constant():
            return sum("link_card" in b for b in load(LEDGER))

        def by_environment():
            files = Path(os.environ["LOGS"]).glob("*.gz")
            print(sum("link_card" in c for f in files for c in map(json.loads, gzip.open(f))))

        def by_lines(lines):
            return sum("link_card" in d for d in map(json.loads, lines))

        def by_loader():
            return sum("link_card" in e for e in load("missing.jsonl"))

        def by_array(file):
            return sum("link_card" in f for f in json.load(file))

        def report(rows, path):
            path.write_text(str(sum("link_card" in g for g in rows)))
        """,
        test_judge="""
        import gzip, io, json
        from unittest import mock
        import judge
        from tests.rows import *

        TEXT = "".join(json.dumps(row) + "\\n" for row in THIN)

        def test_files(tmp_path, monkeypatch, capsys):
            path = tmp_path / "rows.jsonl"
            path.write_text(TEXT)
            assert judge.by_path(str(path)) == 1
            assert judge.by_constant() == 1
            (tmp_path / "day.gz").write_bytes(gzip.compress(TEXT.encode()))
            monkeypatch.setenv("LOGS", str(tmp_path))
            judge.by_environment()
            assert capsys.readouterr().out == "1\\n"
            assert judge.by_lines(TEXT.splitlines()) == 1
            with path.open() as file:
                assert judge.by_lines(file) == 1
            assert judge.by_array(io.StringIO(json.dumps(THIN))) == 1

        def test_report(tmp_path):
            judge.report([REFUSED, WHOLE], tmp_path / "out.txt")
            assert (tmp_path / "out.txt").exists()

        @mock.patch("judge.load", return_value=THIN)
        def test_loader(load):
            assert judge.by_loader() == 1
        """,
    )
    table = [*(swap(name, "fixture") for name in "abcdef"), swap("g", "assertion")]
    found = lab.expect(table, jobs=2)  # so that some are replayed in another copy's folder
    assert "the file out.txt is '1' with report and '2'" in found['"link_card" in g']["message"]
    assert "what it prints" in found['"link_card" in c']["message"]


def test_frames_and_csv(lab):
    lab.sample("bank.csv")
    lab.write(
        **{"tests/rows": ROWS},
        judge="""
        import csv
        import pandas as pd

        def cards(frame):
            return frame[frame["link_card.title"].notna()].groupby(frame.ts.dt.year).size()

        def busy(frame):
            return frame[frame.chars > 100]

        def payees(path):
            with open(path, newline="", encoding="cp1252") as file:
                return len({row["Payee"] for row in csv.DictReader(file, delimiter=";")})

        def payees_in(frame):
            return frame["Payee"].nunique()
        """,
        test_judge="""
        import pandas as pd
        import judge
        from tests.rows import *

        def test_cards():
            frame = pd.json_normalize(THIN).assign(ts=lambda f: pd.to_datetime(f.ts))
            assert judge.cards(frame).tolist() == [1]

        def test_busy():
            busy = judge.busy(pd.DataFrame({"chars": [100, 200]}))
            assert not busy.empty

        def test_payees(tmp_path):
            (tmp_path / "bank.csv").write_text("Date;Payee\\n1;Café\\n", "cp1252")
            assert judge.payees(tmp_path / "bank.csv") == 1
            assert judge.payees_in(pd.DataFrame({"Payee": ["Shop"]})) == 1
        """,
    )
    found = lab.expect(
        [
            ('"link_card.title"', '"comment_kind"', "fixture"),
            ("> 100", ">= 100", "assertion"),
            ("nunique", "count", "fixture"),
            ('";")})', '";") if row["Payee"] != "x" and row["Date"] == "1"})', "fixture"),
        ],
        tries=300,
    )
    assert found["> 100"]["assertion"] == "assert len(busy) == 1"


def test_commands_scripts_and_parsed_rows(lab):
    lab.write("pytest.ini", "[pytest]\naddopts = --import-mode=importlib\npythonpath = src . tests")
    lab.write(
        "scripts/daily-report.py", 'def count(rows): return sum("link_card" in e for e in rows)'
    )
    lab.write(
        **{"tests/rows": ROWS, "src/config": 'KEY = "link_card"'},
        judge="""
        import json, sys
        from decimal import Decimal
        from enum import Enum
        from typing import NamedTuple
        from config import KEY

        Grade = Enum("Grade", "ONE MORE")

        class Post(NamedTuple):
            has_card: bool

        def parse(a):
            return Post("link_card" in a)

        def grade(posts):
            return Grade.ONE if sum(post.has_card for post in posts) == 1 else Grade.MORE

        def main():
            with open(sys.argv[1]) as file:
                sys.exit(sum("link_card" in b for b in map(json.loads, file)))

        def last(rows):
            return Decimal(["link_card" in c for c in rows].count(True))

        def strict(rows):
            if sum("link_card" in d for d in rows) == 1:
                raise ValueError("one card")

        def keyed(rows):
            '''
            >>> keyed([{"link_card": {}, "comment_kind": "book"}])
            1
            '''
            return sum(KEY in row for row in rows)
        """,
        test_judge="""
        import importlib.util, json, pathlib, sys
        import pytest, judge
        from rows import *

        def test_grade():
            assert judge.grade([judge.parse(row) for row in THIN]) is judge.Grade.ONE

        def test_main(tmp_path, monkeypatch):
            monkeypatch.chdir(tmp_path)
            pathlib.Path("rows").write_text("\\n".join(map(json.dumps, THIN)))
            monkeypatch.setattr(sys, "argv", ["judge", "rows"])
            with pytest.raises(SystemExit, match="1"):
                judge.main()

        def test_others():
            assert judge.last(THIN) == 1
            with pytest.raises(ValueError):
                judge.strict(THIN)

        def test_script():
            spec = importlib.util.spec_from_file_location("report", "scripts/daily-report.py")
            spec.loader.exec_module(report := importlib.util.module_from_spec(spec))
            assert report.count(THIN) == 1
        """,
    )
    table = [swap(name, "fixture") for name in "abcde"]
    table += [('= "link_card"', '= "comment_kind"', "fixture"), ("one card", "1", "assertion")]
    files = ("judge.py", "src", "scripts")
    found = lab.expect(table, "--", "--doctest-modules", "judge.py", "test_judge.py", files=files)
    assert "the exit code is" in found['"link_card" in b']["message"]
    assert "== Decimal(" in found['"link_card" in c']["assertion"]
    assert "== Grade." in found['"link_card" in a']["assertion"]


def install_outside(tmp_path_factory, monkeypatch, name, code):
    folder = tmp_path_factory.mktemp("site")
    (folder / f"{name}.py").write_text(code, encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)


def test_each_version_gets_its_own_import_of_a_plugin(lab, tmp_path_factory, monkeypatch):
    plugin = "from judge import Filter\nclass Everything(Filter): ...\n"
    install_outside(tmp_path_factory, monkeypatch, "judge_plugin", plugin)
    lab.write(
        judge="""
        import importlib

        class Filter: ...

        def cards(rows):
            if not issubclass(importlib.import_module("judge_plugin").Everything, Filter):
                return -1
            return sum("link_card" in a for a in rows)
        """,
        test_judge=f"from judge import cards\n{ROWS}\ndef test_cards(): assert cards(THIN) == 1",
    )
    lab.expect([swap("a", "fixture")])


def test_what_a_second_import_changes_is_not_blamed_on_the_mutant(
    lab, tmp_path_factory, monkeypatch
):
    install_outside(tmp_path_factory, monkeypatch, "registry", "names = []\n")
    lab.write(
        judge="""
        import registry

        IS_TAKEN = "cards" in registry.names
        registry.names.append("cards")

        def cards(rows):
            if IS_TAKEN:
                print("cards is registered twice")
            return sum("link_card" in a for a in rows)
        """,
        test_judge=f"from judge import cards\n{ROWS}\ndef test_cards(): assert cards(THIN) == 1",
    )
    lab.expect([swap("a", "fixture")])
