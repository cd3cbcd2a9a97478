"""`fixturesmith audit`."""

import gzip
import json

import pytest

from fixturesmith._ledger import parallel

NAME = "Zoë Marrowick"
ROWS = [
    {
        "status": "paid",
        "owner": NAME,
        "phone": "+44 7700 900123",
        "log": "C:\\Users\\ymarrow\\a.log",
        "note": 'said "no"\nand left early',
        "api_key": "tulip-8841-x",
    }
]


def audit(project, content, *flags, rows=ROWS, exits=1):
    project.write("ledger.jsonl", rows)
    project.write("file.txt", content)
    return project.run("audit", "file.txt", "--against", "ledger.jsonl", *flags, exits=exits)


@pytest.mark.parametrize("ledger", ["posts.jsonl", "bank.csv"])
def test_what_sample_writes_is_clean_and_what_no_mask_writes_is_not(project, ledger):
    project.copy(ledger)
    project.run("sample", ledger)
    assert "is in 2 files" in project.run("audit", "tests", "--against", ledger).out
    project.run("sample", ledger, "--no-mask")
    leaks = project.run("audit", "tests", "--against", ledger, "--json", exits=1).json["leaks"]
    assert {leak["file"] for leak in leaks} == {f"tests/fixtures/{ledger}"}


@pytest.mark.parametrize(
    "content",
    [
        *(
            f"one\n{NAME}".encode(each)
            for each in ("utf-8", "cp1252", "utf-16", "utf-16-be", "utf-32")
        ),
        f"one\r\n{NAME.upper()}",
        "one\n" + json.dumps(json.dumps({"a": NAME})),
        "one\n" + ascii(NAME),
        "one\nZo%C3%AB%20Marrowick",
        "one\nZo&euml; Marrowick",
        gzip.compress(f"one\n{NAME}".encode(), mtime=0),
    ],
)
def test_a_value_is_found_however_it_is_written(project, content):
    assert audit(project, content, "--json", "--show").json["leaks"] == [
        {
            "file": "file.txt",
            "line": 2,
            "kind": "person",
            "field": "owner",
            "length": 13,
            "value": NAME,
        }
    ]


@pytest.mark.parametrize(
    ("content", "field"),
    [
        ("dear Ms Marrowick", "owner"),
        ("tel:447700900123", "phone"),
        ("/srv/ymarrow/x", "log"),
        ('1,"said ""no""\nand left early"', "note"),
        (json.dumps(ROWS[0]["note"]), "note"),
    ],
)
def test_parts_and_other_spellings_are_found(project, content, field):
    assert [leak["field"] for leak in audit(project, content, "--json").json["leaks"]] == [field]


def test_terms_and_longer_words_are_no_leak(project):
    said = audit(project, "paid owner ymarrows 0.447700900123", exits=0).out
    assert said == "No private value of ledger (1 row, 5 private fields) is in 1 file.\n"


def test_values_are_not_printed_whole_unless_asked(project):
    content = f"{NAME}\ntulip-8841-x"
    assert audit(project, content).out.splitlines() == [
        "file.txt:1: person from owner: Zo... (13 characters)",
        "file.txt:2: secret from api_key: ... (12 characters)",
        "Found 2 private values of ledger in 1 file. --show prints all of them whole.",
    ]
    assert [leak["value"] for leak in audit(project, content, "--json").json["leaks"]] == [None] * 2
    assert "tulip-8841-x" in audit(project, content, "--show").out


def test_the_last_row_of_a_long_ledger_is_looked_at(project):
    rows = [{"x": f"y{n}@m.test"} for n in range(5100)]
    assert audit(project, "y5098@m.test", "--json", rows=rows).json["checked"]["rows"] == 5100


def test_workers_find_what_one_process_finds(project, monkeypatch):
    rows = [{"x": f"y{n}@m.test", "owner": NAME if n > 150 else "system"} for n in range(200)]
    content = f"y3@m.test\ny199@m.test {NAME}"
    alone = audit(project, content, "--json", "--show", "--jobs", 1, rows=rows).json
    assert [leak["value"] for leak in alone["leaks"]] == ["y3@m.test", NAME, "y199@m.test"]
    monkeypatch.setattr(parallel, "_MIN_PART", 2_000)
    assert audit(project, content, "--json", "--show", "--jobs", 2, rows=rows).json == alone


def test_a_long_list_is_cut_and_says_so(project):
    rows = [{"x": f"y{n}@m.test"} for n in range(50)]
    lines = audit(project, rows, rows=rows).out.splitlines()
    assert len(lines) == 31
    assert "Found 50 private values of ledger in 1 file. These are the first 30." in lines[-1]


def test_keep_and_mask_decide_what_is_private(project):
    audit(project, NAME, "--keep", "owner", exits=0)
    rows = [{"type": "kiwi-88213"}]
    assert "none to look for" in audit(project, "kiwi-88213", rows=rows, exits=0).out
    audit(project, "kiwi-88213", "--mask", "type", rows=rows)


def test_a_miss_of_the_policy_is_reported_apart_and_fails_only_with_strict(project):
    kinds = ["created", "deleted", "zorvath"]
    rows = [{"x": kinds[n % 3], "y": 71234 + n, "type": "quib", "amount": 71234} for n in range(30)]
    rows[7]["type"] = "Quenby"
    content = "zorvath created quib\n71240 Quenby"
    found = audit(project, content, "--json", "--show", rows=rows, exits=0).json
    assert found["leaks"] == []
    assert [(each["field"], each["kind"], each["value"]) for each in found["suspects"]] == [
        ("x", "identifying", "zorvath"),
        ("y", "identifying", "71240"),
        ("type", "rare", "Quenby"),
    ]
    said = audit(project, content, "--strict", rows=rows).out
    assert "  x: 1 identifying value, from file.txt:1\n" in said
    assert "zorvath" not in said
    audit(project, "zorvath", "--strict", "--keep", "x", rows=rows, exits=0)


def test_a_name_in_the_source_is_a_leak_although_it_is_mentioned(project):
    project.write("rules.py", f"OWNER = {NAME!r}")
    project.write("ledger.jsonl", ROWS)
    project.run("audit", "rules.py", "--against", "ledger.jsonl", exits=1)


def test_lines_set_aside_are_mentioned(project):
    rows = '{"a": 1}\n{"a": \n{"a": 2}\n'
    assert "Not looked at: 1 line" in audit(project, "", "--skip-bad", rows=rows, exits=0).out
    [skip] = audit(project, "", "--skip-bad", "--json", rows=rows, exits=0).json["skipped"]
    assert (skip["file"], skip["line"]) == ("ledger.jsonl", 2)


@pytest.mark.parametrize(
    ("content", "code"),
    [(b"PK\x03\x04zipped", "cannot-audit"), (gzip.compress(b"cut", mtime=0)[:-6], "cannot-read")],
)
def test_a_file_whose_text_is_hidden_cannot_be_judged(project, content, code):
    assert audit(project, content, "--json", exits=2).json["error"]["code"] == code


def test_nothing_to_search_cannot_be_judged(project):
    audit(project, NAME, rows="", exits=2)
    project.write("ledger.jsonl", ROWS)
    (project.root / "empty").mkdir()
    for name in ("empty", "missing.txt"):
        assert name in project.run("audit", name, "--against", "ledger.jsonl", exits=2).err
