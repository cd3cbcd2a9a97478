"""The shortcuts and caps that only long or wide ledgers reach."""

import json
import pickle
import re
import subprocess
import sys
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fixturesmith._core.numbers import parse_number
from fixturesmith._core.settings import Settings
from fixturesmith._core.times import ISO, TEXT_LAYOUTS, write_time
from fixturesmith._fields import formats
from fixturesmith._infer import passes, recorder, summary, survey
from fixturesmith._infer.describe import describe
from fixturesmith._infer.walk import patterns
from fixturesmith._infer.walk.rows import Walk
from fixturesmith._ledger.ledger import RowsLedger, open_bytes
from fixturesmith._ledger.memory import RowsBatch

START = datetime(2026, 1, 1, tzinfo=UTC)


def readings(count):
    draw = Random(1)
    return [
        {
            "ts": (START + timedelta(minutes=n // 3)).isoformat(),
            "seq": n,
            "size": draw.randrange(10, 500),
            "weight": draw.choice([draw.uniform(1, 2), 2]),
            "huge": 2**60 + draw.randrange(1_000),
        }
        for n in range(count)
    ]


def sparse(count):
    draw = Random(1)
    rows = [{f"f{n}": draw.randrange(3) for n in draw.sample(range(60), 4)} for _ in range(count)]
    return [row | ({"with_f0": "x"} if "f0" in row else {}) for row in rows]


def described(rows, whole, cuts):
    """The description of rows that are summarised in parts."""
    merged = None
    for start, stop in zip([0, *cuts], [*cuts, len(rows)], strict=True):
        runs = (RowsBatch(n + 1, rows[n:stop][:50]) for n in range(start, stop, 50))
        part = pickle.loads(pickle.dumps(passes.summarise(whole.summary.plan, runs)))
        if merged:
            merged.absorb(part)
        merged = merged or part
    return repr(describe(replace(whole, summary=merged), ["rows"]))


def surveyed(rows):
    return survey.survey(RowsLedger(rows), Settings(), lambda share: None)


def test_late_values_still_widen_a_range_and_break_an_order(learned):
    rows = readings(4_000)
    rows[3_500] |= {"size": 9, "weight": 2.5, "huge": 2**60 - 1}
    rows[2_010] |= {"ts": rows[0]["ts"], "seq": -1}
    shape = learned(rows)
    for path in ("size", "weight", "huge", "seq", "ts"):
        column, field = [row[path] for row in rows], shape["fields"][path]
        assert (field["minimum"], field["maximum"]) == (min(column), max(column))
    for order in (each for each in shape["invariants"] if each["kind"] == "ascending"):
        assert "2011" in json.dumps(order)
    assert sum(each["kind"] == "ascending" for each in shape["invariants"]) == 2


def test_parts_too_short_for_any_shortcut_merge_into_the_same():
    rows = readings(3_000)
    whole = surveyed(rows)
    assert described(rows, whole, range(500, 3_000, 500)) == described(rows, whole, [])
    assert whole.summary.nodes["size"].numbers.count == 3_000


def test_forgetting_patterns_changes_nothing(monkeypatch):
    rows = [row | {"list": [row]} for row in sparse(30) * 10]
    whole = surveyed(rows)
    monkeypatch.setattr(patterns, "_MAX_REMEMBERED", 20_000)
    forgetful = surveyed(rows)
    assert describe(forgetful, ["rows"]) == describe(whole, ["rows"])
    assert forgetful.summary.variant_counts == whole.summary.variant_counts


def test_many_sparse_fields_keep_their_invariants_and_little_evidence(monkeypatch, learned):
    rows = sparse(300)
    exact = learned(rows)
    monkeypatch.setattr(summary, "_MAX_VARIETY", 5_000)
    rough, whole = learned(rows), surveyed(rows)
    assert any("not looked for" in note for note in rough["notes"])
    assert (rough["fields"], rough["invariants"]) == (exact["fields"], exact["invariants"])
    assert max(len(node.when_there.evidence) for node in whole.summary.nodes.values()) < 20
    assert described(rows, whole, [3, 100, 290]) == described(rows, whole, [])


@pytest.mark.parametrize(
    ("line", "repeats"),
    [
        (r'{"a": 1, "a": 2}', True),
        (r'{"a": "\"\"", "b": [{"c": 1, "c": 1}]}', True),
        (r'{"a": "\\", "b": "\\", "a": 1}', True),
        (r'{"a": "{\"b\": 1}", "c": 1, "c": 1}', True),
        (r'{"a": "{\"b\": \"\\\"\"}", "c": ["\"", "\\"]}', False),
    ],
)
def test_the_walks_count_of_strings_finds_a_repeated_key(line, repeats):
    ledger = open_bytes("a.jsonl", ('{"z": "z"}\n' * 99 + line + "\n").encode(), Settings())
    survey.survey(ledger, Settings(), lambda share: None)
    assert any(guess.startswith("a.jsonl:100: a key is") for guess in ledger.guesses) == repeats


@given(st.lists(st.text("a_:-7 ?.", min_size=1, max_size=3), min_size=1, max_size=3))
def test_the_quick_test_for_ids_agrees_with_the_pattern(texts):
    wanted = all(re.fullmatch(formats.PATTERNS["id"], text) for text in texts)
    assert formats._all_fit("id", "\n".join(texts) + "\n") == wanted


def test_no_layout_is_ruled_out_by_its_marks():
    for layout in set(TEXT_LAYOUTS) - {ISO, "%Y%m%d"}:
        text = write_time(START, layout, "").replace("+0000", "-0500")
        for written in (f" {text}", text.lower()):
            assert ("time", layout) in formats._readings_of(written)


@settings(max_examples=200)
@given(st.lists(st.text("-.019e", min_size=1, max_size=4), min_size=1, max_size=2))
def test_the_quick_reading_of_numbers_agrees_with_the_pattern(texts):
    for mark in ".,":
        if quick := formats._plain_numbers(texts, "\n".join(texts) + "\n", mark):
            assert quick == [float(parse_number(text, mark)) for text in texts]


def test_fewer_wide_rows_are_held_for_the_plan(monkeypatch):
    monkeypatch.setattr(survey, "_FIRST_CELLS", 100)
    found = surveyed(readings(50))
    assert (found.first_rows, found.summary.rows) == (21, 50)


def test_long_rows_are_not_held_for_long(monkeypatch):
    monkeypatch.setattr(recorder, "_SPARE_CHARACTERS", 1_000)
    rows = [{"text": "x" * 200}] * 100
    held = summary.Summary(surveyed(rows).summary.plan)
    walk = Walk(recorder.Recorder(held), may_scan=False)
    for line, row in enumerate(rows, 1):
        walk.add(RowsBatch(line, [row]))
    assert len(held.records) < 15


def test_a_repeat_among_amounts_is_not_fetched(monkeypatch):
    monkeypatch.setattr(survey, "FIRST_ROWS", 50)
    rows = [{"amount": n} for n in range(3_000)]
    rows[100] = rows[101]
    assert 100 in surveyed(rows).records
    rows[-1] = {"amount": 0.5}
    assert 100 not in surveyed(rows).records


def test_padded_times_after_many_plain_ones():
    times = [row["ts"] for row in readings(2_100)]
    rows = [{"ts": time + " " * 90 * (n >= 2_048)} for n, time in enumerate(times)]
    whole = surveyed(rows)
    assert described(rows, whole, [2_048]) == described(rows, whole, [])


@pytest.mark.parametrize("depth", [201, 900, 5_000])
def test_json_nested_past_all_reason_stays_text(learned, depth):
    assert list(learned([{"a": "[" * depth + "]" * depth}])["fields"]) == ["a"]


def test_a_map_key_of_thousands_of_words(project):
    rows = [{"counts": {"1," * 3_000 + end: 1}} for end in "12"]
    project.run("sample", project.write("a.jsonl", rows))
    assert [len(row["counts"]) for row in project.rows("tests/fixtures/a.jsonl")] == [1]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_leaves_the_earlier_files(project):
    project.run("sample", project.write("a.jsonl", readings(30)))
    folder = project.root / "tests/fixtures"
    before = {path: path.read_bytes() for path in folder.iterdir()}
    project.write("a.jsonl", [row | {"new": 1} for row in readings(30)])
    # Room for the fixture, but not for the shape file.
    limited = (
        "import resource; from fixturesmith._cli.main import main; "
        "resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)); main()"
    )
    command = [sys.executable, "-B", "-c", limited, "sample", "a.jsonl", "--json"]
    done = subprocess.run(command, capture_output=True)
    assert (done.returncode, json.loads(done.stdout)["error"]["code"]) == (2, "cannot-write")
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
