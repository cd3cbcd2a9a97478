import datetime
import decimal
import enum
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import fixturesmith
from fixturesmith._core.settings import Settings
from fixturesmith._ledger.ledger import RowsLedger, ledger_name, open_ledger


def error_of(call):
    with pytest.raises(fixturesmith.Error) as caught:
        call()
    return f"{caught.value.code}: {caught.value}"


def test_each_iteration_reads_afresh(project):
    rows = fixturesmith.read(project.write("a.jsonl", [{"n": 1}]))
    assert list(rows) == list(rows) == [{"n": 1}]
    project.write("a.jsonl", [{"n": 1}, {"n": 2}])
    assert len(list(rows)) == 2
    assert repr(rows).startswith("fixturesmith.read(")


def test_options_override_the_project_settings(project):
    project.write("pyproject.toml", "[tool.fixturesmith.ledgers.a]\nheader = false\n")
    project.write("a.csv", "x;y\n1;2\n")
    assert len(list(fixturesmith.read("a.csv"))) == 2
    rows = fixturesmith.read("a.csv", header=True)
    assert list(rows) == [{"x": "1", "y": "2"}]
    assert rows.guesses == ["The delimiter is a semicolon (--delimiter)."]
    assert "negative" in error_of(lambda: fixturesmith.read("a.csv", title_lines=-1))


def test_skipped_broken_lines_warn(project):
    rows = fixturesmith.read(project.write("a.jsonl", '{}\noops\n{"n'), skip_bad=True)
    with pytest.warns(UserWarning, match=r"a\.jsonl:2: not valid JSON.*2 broken lines") as caught:
        assert list(rows) == [{}]
    assert caught[0].filename == __file__
    assert [(skip.file, skip.line) for skip in rows.skipped] == [("a.jsonl", 2), ("a.jsonl", 3)]


@pytest.mark.parametrize(
    ("name", "text"), [("a.jsonl", "\n"), ("a.json", "[]"), ("a.csv", ""), ("a.csv", "x,y\n")]
)
def test_no_rows_is_an_error(project, name, text):
    rows = fixturesmith.read(project.write(name, text))
    assert error_of(lambda: list(rows)).startswith(f"no-rows: no rows in {name}")


def test_no_rows_says_what_was_set_aside(project):
    rows = fixturesmith.read(project.write("a.jsonl", "x\ny\n"), skip_bad=True)
    assert "Set aside 2 lines, such as line 1" in error_of(lambda: list(rows))


def test_several_csv_files_share_their_columns(project):
    files = {"a.csv": "x,y\n1,2\n", "b.csv": "", "c.tsv": "z\tx\n3\t4\n", "d.csv": "5,6\n"}
    rows = fixturesmith.read(*(project.write(*each) for each in files.items()))
    assert [list(row.items()) for row in rows] == [
        list(zip("xyz", cells, strict=True))
        for cells in (["1", "2", ""], ["4", "", "3"], ["5", "6", ""])
    ]
    assert "d.csv: Its columns are taken to be those of a.csv." in rows.guesses
    assert "b.csv: The file is empty." in rows.guesses
    ledger = open_ledger(list(files), Settings())
    assert [record.file for record in ledger.records()] == [0, 2, 3]
    assert next(ledger.batches()).grid() == (("x", "y", "z"), ("x", "y"), [["1", "2"]])


def test_paths_that_cannot_be_a_ledger(project):
    project.write("posts.jsonl", [{}])
    project.write("a.csv", "x,y\n1,2\n")
    read = fixturesmith.read
    assert error_of(lambda: read("post.jsonl")).endswith("Did you mean posts.jsonl?")
    assert error_of(lambda: read("a\0")).startswith("cannot-read")
    assert "named twice" in error_of(lambda: read("a.csv", "./a.csv"))
    assert error_of(lambda: read("a.csv", "posts.jsonl")).startswith("mixed-formats")
    assert "at least one" in error_of(lambda: open_ledger([], Settings()))


def test_names():
    paths = ["logs/a.b.jsonl.GZ", "a.csv", "a", "-"]
    assert list(map(ledger_name, paths)) == ["a.b", "a", "a", "stdin"]


def test_reading_jsonl_imports_little(project):
    project.write("a.jsonl", [{"a": "é"}])
    code = "import fixturesmith, sys; list(fixturesmith.read('a.jsonl')); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"chardet", "gzip", "subprocess", "pandas", "csv"} & set(loaded)


class Colour(enum.StrEnum):
    RED = "red"


class Count(int):
    pass


def test_rows_in_memory_become_json():
    row = {
        "at": datetime.datetime(2026, 1, 2, 3, 4),
        "all": (decimal.Decimal("1.10"), Colour.RED, Count(2), np.int64(3), pd.NA, pd.NaT),
        "by": {1: np.datetime64("2026-01-02"), None: np.array([0.5]), Colour.RED: 0},
    }
    ledger = RowsLedger(iter([{}, row]))
    wanted = {
        "at": "2026-01-02T03:04:00",
        "all": ["1.10", "red", 2, 3, None, None],
        "by": {"1": "2026-01-02", "null": [0.5], "red": 0},
    }
    assert repr(list(ledger)) == repr(list(ledger)) == repr([{}, wanted])
    assert "rows:2: datetime values are read as str." in ledger.guesses
    assert [(record.line, record.text) for record in ledger.records()][:1] == [(1, "{}\n")]
    assert next(ledger.batches()).grid() is None


def test_rows_in_memory_that_json_cannot_hold():
    loop = {}
    loop["self"] = loop
    for rows, words in [
        ({"a": 1}, "a list of rows"),
        ([{}, [1]], "row 2 is a list"),
        ([{"a": {1, 2}}], "holds a set"),
        ([{1: 0, "1": 0}], "two keys"),
        ([loop], "too-deep"),
    ]:
        assert words in error_of(lambda rows=rows: list(RowsLedger(rows)))
