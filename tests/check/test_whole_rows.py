"""Plain `--fix` leaves a row whose new fields would show without being named."""

import json
import subprocess
import sys

import pytest

ROW = json.dumps({"ts": "2026-03-02", "event": "post", "comment_kind": "book"})
IMPORTS = """\
import dataclasses, fileinput, json, operator
from collections import Counter
from unittest.mock import Mock
"""
ENTRY = "@dataclasses.dataclass\nclass Entry:\n  size: int = 0\n"
SAVE = "def save(rows, path): path.write_text('\\n'.join(map(json.dumps, rows)))\n"

# The code under test, and what a test asserts of it.
NOTICED = {
    "width": ("def f(rows): return max(len(r) for r in rows)", "f(ROWS) == 3"),
    "returned": ("def f(rows): return rows[0]", "len(f(ROWS)) == 3"),
    "columns": ("def f(rows): return {k for r in rows for k in r}", "len(f(ROWS)) == 3"),
    "items": ("def f(row): return [k for k, _ in row.items()]", "len(f(ROWS[0])) == 3"),
    "unknown_keys": ("def f(row): return set(row) - {'ts', 'event'}", "len(f(ROWS[0])) == 1"),
    "duplicates": ("def f(rows): return len(set(map(json.dumps, rows)))", f"f([{ROW}, {ROW}]) < 2"),
    "equal": ("def f(a, b): return a == b", f"f({ROW}, {ROW})"),
    "text": ("def f(row): return f'row {row}'", "len(f(ROWS[0])) < 99"),
    "search": ("def f(rows): return [r for r in rows if 'http' in str(r)]", "not f(ROWS)"),
    "template": ("def f(row): return '%s' % (row,)", "'http' not in f(ROWS[0])"),
    "library": ("def f(row): return Counter(row)", "len(f(ROWS[0])) == 3"),
    "callback": ("def f(row, g): return g(**row)", "f(ROWS[0], lambda ts, event, comment_kind: 1)"),
    "keywords": (
        "def g(chars=0, **_): return chars\ndef f(row): return g(**row)",
        "not f(ROWS[0])",
    ),
    "computed_key": ("def f(row, key): return row.get(key)", "f(ROWS[0], 'chars') is None"),
    "sort_key": ("def f(rows): return max(map(lambda r: len(r), rows))", "f(ROWS) == 3"),
    "registry": (
        "RULES = []\n@RULES.append\ndef long(r): return 'chars' in r\n"
        "def f(row): return any(rule(row) for rule in RULES)",
        "not f(ROWS[0])",
    ),
    "grouped": (
        "def f(rows):\n  by = {}\n  for r in rows: by.setdefault(r['ts'], []).append(r)\n"
        "  return [len(group[0]) for _, group in by.items()]",
        "f(ROWS) == [3]",
    ),
    "kept": (
        "class F:\n  def __init__(self, rows): self.kept = rows\n"
        "  def width(self): return len(self.kept[0])",
        "F(ROWS).width() == 3",
    ),
    "iterated": (
        "class F:\n  def __init__(self, rows): self.kept = rows\n"
        "  def __iter__(self): return iter(self.kept)",
        "all(len(row) == 3 for row in F(ROWS))",
    ),
    "filled": (
        "def add(out, rows): out.extend(rows)\ndef f(rows):\n  found = []\n  add(found, rows)\n"
        "  return len(found[0])",
        "f(ROWS) == 3",
    ),
    "decorated": (
        "def sized(g): return lambda row: len(row)\n@sized\ndef f(row): pass",
        "f(ROWS[0]) == 3",
    ),
    "wrapped": ("def f(row): return {'event': row}", "len(f(ROWS[0])['event']) == 3"),
    "file_text": (SAVE, "save(ROWS, path) or len(path.read_text()) < 99"),
    "file_size": (SAVE, "save(ROWS, path) or path.stat().st_size < 99"),
    "opened_by_a_library": (
        f"{SAVE}def f(path): return [len(json.loads(line)) for line in fileinput.input(path)]",
        "save(ROWS, path) or f(path) == [3]",
    ),
    "object_hook": (
        "class P:\n  def __init__(self, ts, event, comment_kind): pass\n"
        "def f(text): return json.loads(text, object_hook=lambda row: P(**row))",
        "f(json.dumps(ROWS[0]))",
    ),
    "mocked": (
        "def serve(rows):\n  api = Mock()\n  api.fetch.return_value = rows\n  return api\n"
        "def f(api): return len(api.fetch()[0])",
        "f(serve(ROWS)) == 3",
    ),
    "asdict": (
        f"{ENTRY}def f(r): return dataclasses.asdict(Entry(size=r.get('chars', 0)))",
        "not any(f(ROWS[0]).values())",
    ),
    "str": (f"{ENTRY}def f(r): return Entry(size=r.get('chars', 0))", "'=0' in str(f(ROWS[0]))"),
    "among_objects": (
        f"{ENTRY}def f(rows): return [Entry(size=r.get('chars', 0)) for r in rows]",
        "Entry() in f(ROWS)",
    ),
    "distinct_objects": (
        "@dataclasses.dataclass(frozen=True)\nclass Entry:\n  key: str\n"
        "def f(rows): return len({Entry(key=r.get('id')) for r in rows})",
        f"f([{ROW}, {ROW}]) == 1",
    ),
}
UNNOTICED = {
    "count": ("def f(rows): return sum(r['event'] == 'post' for r in rows)", "f(ROWS) == 1"),
    "filter": ("def f(rows): return [r for r in rows if r.get('event')]", "len(f(ROWS)) == 1"),
    "sorted": (
        "def f(rows): return sorted(rows, key=operator.itemgetter('ts'))",
        "f(ROWS)[-1]['event'] == 'post'",
    ),
    "by_event": (
        "def f(rows):\n  by = {}\n  for r in rows: by.setdefault(r['event'], []).append(r)\n"
        "  return {event: len(group) for event, group in by.items()}",
        "f(ROWS) == {'post': 1}",
    ),
    "tally": ("def f(rows): return Counter(r['event'] for r in rows)", "f(ROWS) == {'post': 1}"),
    "read_back": (
        f"{SAVE}def f(path): return [json.loads(line) for line in path.open() if line.strip()]",
        "save(ROWS, path) or len(f(path)) == 1",
    ),
}


def fixed_files(shaped):
    return {each["file"] for each in shaped.run("check", "--fix", "--json", exits=1).json["fixes"]}


def test_only_rows_that_no_test_can_tell_from_whole_ones_are_fixed(shaped):
    cases = NOTICED | UNNOTICED
    for name, (code, assertion) in cases.items():
        shaped.write(f"app_{name}.py", IMPORTS + code)
        rows = f"ROWS = [{ROW}]\n" if "ROWS" in assertion else ""
        test = f"def test_it(path):\n    assert {assertion}"
        shaped.write(f"test_{name}.py", f"from app_{name} import *\n{rows}{test}")
    assert fixed_files(shaped) == {f"test_{name}.py" for name in UNNOTICED}
    calls = [f"__import__('test_{name}').test_it(pathlib.Path('out'))" for name in cases]
    subprocess.run([sys.executable, "-c", ";".join(["import pathlib", *calls])], check=True)


@pytest.mark.parametrize(
    ("read", "is_fixed"),
    [
        ("pandas.read_csv(path)['event']", True),
        ("pandas.read_csv(path, header=0, names=['day', 'what', 'kind'])['what']", False),
        ("pandas.read_csv(path, usecols=[1])['event']", False),
        ("numpy.loadtxt(path, str, usecols=-1)", False),
    ],
)
def test_a_file_that_is_read_by_position_gains_no_field(shaped, read, is_fixed):
    shaped.write("app.py", f"import numpy, pandas\ndef events(path): return {read}")
    shaped.write("tests/rows.jsonl", ROW)
    shaped.write("tests/test_it.py", "from app import events\ndef test_it(): events(FILE)")
    assert bool(fixed_files(shaped)) is is_fixed


def test_a_row_that_is_set_up_unasked_reaches_the_tests(shaped):
    shaped.write("app.py", "def total(): return json.load(open('ledger')).get('chars', 0)")
    write = f"json.dump({ROW}, open('ledger', 'w'))"
    sources = {
        "autouse": f"@fixture(autouse=True)\ndef seed(): {write}\ndef test_it(): total()",
        "named": f"@fixture\ndef seed(): {write}\n@usefixtures('seed')\ndef test_it(): total()",
        "set_up": f"class T:\n  def setUp(self): {write}\n  def test_it(self): total()",
        "unused": f"@fixture\ndef seed(): {write}\ndef test_it(): total()",
    }
    for name, source in sources.items():
        shaped.write(f"test_{name}.py", f"from app import total\n{source}")
    assert fixed_files(shaped) == {"test_unused.py"}


FIXTURE = f"@fixture\ndef row(): return {ROW}"
TEST = "def test_it(row): width(row)"


@pytest.mark.parametrize(
    "files",
    [
        {"test_it": f"@fixture(name='row')\ndef make(): return {ROW}\n{TEST}"},
        {"test_it": f"@mark.parametrize('row', [{ROW}])\nclass TestIt:\n  {TEST}"},
        {"test_it": f"pytestmark = mark.parametrize('row', [{ROW}])\n{TEST}"},
        {"test_it": TEST, "rows": FIXTURE, "conftest": "from tests.rows import *"},
        {"test_it": TEST, "rows": FIXTURE, "conftest": "pytest_plugins = ['tests.rows']"},
        {
            "test_it": f"{FIXTURE}\ndef test_it(size): assert size == 3",
            "sizes": "@fixture\ndef size(row): return len(row)",
            "conftest": "pytest_plugins = ['tests.sizes']",
        },
        {"test_it": f"ROWS = [{ROW}]\ndef test_it(): width(Page.model_validate([ROWS]).first)"},
    ],
    ids=["renamed", "class", "module", "re-exported", "plugin", "used by a plugin", "in a model"],
)
def test_a_row_reaches_a_test_that_does_not_name_its_source(shaped, files):
    shaped.write("app.py", "def width(row): return len(row)")
    for name, source in files.items():
        shaped.write(f"tests/{name}.py", f"from app import *\n{source}")
    assert "may use the whole row" in shaped.run("check", "--fix", exits=1).out
