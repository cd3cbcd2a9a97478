"""`--fix` keeps passing tests green: by leaving a row, or by running them with `--verify`."""

import subprocess
import sys
from textwrap import dedent

import pytest

THIN = '{"ts": "2026-03-02", "event": "post", "comment_kind": "book"}'
RUN_TESTS = subprocess.list2cmdline([sys.executable, "-m", "unittest", "-q", "test_it"])


def values_of(source):
    names = {"POST": {"id": "p1"}, "CARD": {}}
    exec(source, names)
    return names


@pytest.mark.parametrize(
    "body",
    [
        'return {**extra, "id": "p", "ts": "t", "comment_kind": "book"}',
        'return dict(id="p", ts="t", comment_kind="book", **extra)',
        'return dict(extra, id="p", ts="t", comment_kind="book")',
        'return extra | {"id": "p", "ts": "t", "comment_kind": "book"}',
    ],
)
def test_what_a_caller_passes_still_wins(shaped, body):
    make = values_of(shaped.fixed(f"def make(**extra):\n    {body}\nrows = [make()]"))["make"]
    assert make()["chars"] > 5
    assert make(chars=5)["chars"] == 5


def test_each_call_of_a_helper_gets_its_own_id(shaped):
    after = shaped.fixed(f"def make():\n    return {THIN}\nrows = [make(), make()]")
    assert len({row["id"] for row in values_of(after)["rows"]}) == 2
    assert after.count('"channel"') == 1


def test_only_ids_are_made_distinct(shaped):
    tickers = [a + b + "X" for a in "ABCDEFGH" for b in "KLMNP"]
    rows = [
        {"lot_id": f"L{n:03}", "fill_price": n, "ticker": tickers[n % 40], "memo": f"lot no {n}"}
        for n in range(50)
    ]
    shaped.run("sample", shaped.write("lots.jsonl", [r | {"lot_size": 1} for r in rows]))
    after = shaped.fixed(
        'rows = [{"fill_price": 1, "lot_size": 1}, {"fill_price": 1, "lot_size": 1}]'
    )
    first, second = values_of(after)["rows"]
    assert [key for key in first if first[key] != second[key]] == ["lot_id"]


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (f"rows = [{THIN} for _ in range(3)]", "would get the same id"),
        (
            'def test_it(kind):\n    count([{**POST, "event": kind(), "code": 429}])',
            "its kind is computed",
        ),
        (
            f"rows = [{THIN}]\ndef test_it():\n    assert rows[0].get('chars') is None",
            "may read chars",
        ),
        (f"def test_it():\n    assert total([{THIN}]) == 0", "app.py may read chars"),
        (f"def test_it():\n    assert load([{THIN}])", "app.py may use the whole row"),
        (f"def test_it(f):\n    DictWriter(f, NAMES).writerow({THIN})", "may refuse"),
        (f"def test_it():\n    assert copy([{THIN}]) == [{THIN}]", "an expected value"),
    ],
    ids=range(7),
)
def test_a_row_is_left_where_a_fix_could_turn_a_test_red(shaped, source, reason):
    app = """
        def size(row): return row.get("chars", 0)
        def total(rows): return sum(map(size, rows))
        def load(rows): return [Post(**row) for row in rows]
    """
    shaped.write("app.py", dedent(app))
    post = "from app import *\n"
    post += 'POST = {"id": "p", "ts": "t", "channel": "threads"}\n' if "POST" in source else ""
    shaped.write("test_it.py", post + source)
    out = shaped.run("check", "test_it.py", "--fix", exits=1).out
    assert reason in out.partition("Not fixed: ")[2]
    assert shaped.read("test_it.py") == post + source


def test_only_the_code_that_gets_the_row_counts(shaped):
    app = 'def total(rows): return sum(row["chars"] for row in rows)\ndef size(rows): len(rows)'
    shaped.write("app.py", app)
    shaped.write("conftest.py", f"@fixture\ndef rows():\n    return [{THIN}]")
    shaped.write("tests/rows.jsonl", THIN)
    shaped.write("script.py", 'def size(rows): return rows[0]["chars"]')
    tests = f"import app\ndef test_a(rows): app.total(rows)\ndef test_b(): app.size([{THIN}])"
    shaped.write("test_it.py", tests)
    done = shaped.run("check", "--fix", "--json", exits=1).json
    assert [each["file"] for each in done["fixes"]] == ["test_it.py"]
    assert [each["file"] for each in done["findings"]] == ["conftest.py", "tests/rows.jsonl"]


@pytest.mark.parametrize(
    "user",
    [
        "from helpers import ROWS\nfrom app import total as add\ndef test_it(): add(ROWS)",
        "from helpers import ROWS\ndef test_it(): subprocess.run(['app', dump(ROWS)])",
        "import helpers, app\nclass T(Base):\n  def setUp(self): self.rows = helpers.ROWS\n"
        "  def test_it(self): Sheet(self.rows)",
    ],
    ids=["renamed", "a subprocess", "a class"],
)
def test_a_reader_is_found_through_other_files(shaped, user):
    shaped.write(
        "app.py", 'def total(rows): return rows[0]["chars"]\nclass Sheet(M):\n  chars: int'
    )
    shaped.write("unparsable.py", "def")
    shaped.write("tests/helpers.py", f"ROWS = [{THIN}]")
    shaped.write("tests/test_it.py", user)
    assert "app.py may read chars" in shaped.run("check", "--fix", exits=1).out


APP = """
from pydantic import BaseModel, ConfigDict
class Post(BaseModel):
    chars: str = ""
class Loose(BaseModel):
    model_config = ConfigDict(extra="allow")
class Brief(BaseModel):
    event: str
def describe(ts, event, comment_kind): return event
def title(row): return describe(**row)
def tagged(row): return {**row, "n": 1}
def to_sql(row): return "SELECT sum(chars) FROM posts"
"""


@pytest.mark.parametrize(
    ("assertion", "template", "is_fixed"),
    [
        ("Brief.model_validate(ROW)", "<p>chars</p>", True),
        ("Brief.model_validate(ROW)", "<p>{{ post.chars }}</p>", False),
        ("Post.model_validate(ROW)", "", False),
        ("len(Loose.model_validate(ROW).model_dump()) == 3", "", False),
        ("title(ROW) == 'post'", "", False),
        ("to_sql(ROW)", "", False),
        (f"tagged(ROW) == {THIN[:-1]}, 'n': 1}}", "", False),
    ],
    ids=range(7),
)
def test_a_model_a_template_or_a_query_may_read_a_field(shaped, assertion, template, is_fixed):
    shaped.write("app.py", APP)
    shaped.write("page.html", template)
    source = f"from app import *\nROW = {THIN}\ndef test_it(): assert {assertion}\ntest_it()"
    shaped.write("test_it.py", source)
    assert bool(shaped.run("check", "--fix", "--json", exits=1).json["fixes"]) == is_fixed
    assert subprocess.run([sys.executable, "test_it.py"]).returncode == 0


def test_verify_takes_back_just_the_fixes_that_fail(shaped):
    tests = [f"    def test_{n}(self): self.check({THIN}, {n})\n" for n in range(5)]
    check = "    def check(self, row, n): assert len(str(row)) < 99 or n not in (1, 4)\n"
    shaped.write(
        "test_it.py", "import unittest\nclass T(unittest.TestCase):\n" + check + "".join(tests)
    )
    done = shaped.run("check", "test_it.py", "--fix", "--verify", RUN_TESTS, "--json", exits=1).json
    assert [each["tests"] for each in done["reverted"]] == [["test_1"], ["test_4"]]
    assert len(done["fixes"]) == 3
    assert [each["line"] for each in done["reverted"]] == [
        each["line"] for each in done["findings"]
    ]
    assert subprocess.run(RUN_TESTS, shell=True, capture_output=True).returncode == 0
    out = shaped.run("check", "test_it.py", "--fix", "--verify", RUN_TESTS, exits=1).out
    assert "These tests depend on a thin row" in out
    assert "test_4 failed." in out


def test_verify_names_a_test_whose_id_has_spaces(shaped):
    summary = "FAILED t.py::test_it[a b - c] - assert [1] == [2]"
    shaped.write("test_it.py", f"rows = [{THIN}]\nif len(rows[0]) > 3: exit({summary!r})")
    command = subprocess.list2cmdline([sys.executable, "test_it.py"])
    out = shaped.run("check", "--fix", "--verify", command, exits=1).out
    assert "t.py::test_it[a b - c] failed." in out


def test_verify_needs_a_command_that_passes(shaped):
    shaped.write("test_it.py", source := f"rows = [{THIN}]\n1 / 0")
    assert "before any fix" in shaped.run("check", "--fix", "--verify", RUN_TESTS, exits=2).err
    assert shaped.read("test_it.py") == source
    assert "needs --fix" in shaped.run("check", "--verify", RUN_TESTS, exits=2).err


def test_a_fix_that_makes_the_command_hang_is_taken_back(shaped, monkeypatch):
    monkeypatch.setattr("fixturesmith._check.verifying._MORE_SECONDS", 0.5)
    monkeypatch.setattr("fixturesmith._check.verifying._TIMEOUT_FACTOR", 0)
    shaped.write(
        "test_it.py", source := f"import time\nrows = [{THIN}]\ntime.sleep(99 * (len(rows[0]) > 3))"
    )
    command = subprocess.list2cmdline([sys.executable, "test_it.py"])
    assert "the command failed" in shaped.run("check", "--fix", "--verify", command, exits=1).out
    assert shaped.read("test_it.py") == source
