"""Adopting `check` in a project with many findings."""

import pytest

OLD = 'OLD = {"ts": "2026-03-01", "event": "post", "comment_kind": "book"}\n'
BASELINE = ".fixturesmith-baseline.json"


@pytest.fixture
def adopted(shaped):
    shaped.write("tests/test_old.py", OLD)
    assert f"1 finding accepted in {BASELINE}" in shaped.run("check", "--write-baseline").out
    return shaped


def test_an_old_finding_passes_when_it_moves_or_is_reformatted(adopted):
    moved = "import os\n\n" + OLD.replace('"', "'").replace(", ", ",\n    ").replace("}", ",\n}")
    adopted.write("tests/test_old.py", moved)
    assert "no findings, 1 in the baseline" in adopted.run("check", "--fix").out
    assert adopted.read("tests/test_old.py") == moved
    assert adopted.findings("--no-baseline") == [(3, "thin-row")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("test_it.py", "def test_it(): assert count([~ROW,~ROW~]) == 2  # both"),
        ("test_it.py", "save(~'ROW',~encoding='utf-8'~)"),
        ("test_it.py", r"save(~'TABLE\n',~encoding='utf-8'~)"),
        ("rows.json", '{"posts": [~ROW,~ROW~]}'),
    ],
    ids=["dicts", "JSON in a string", "CSV in a string", "a JSON file"],
)
def test_what_shares_a_line_with_a_row_is_no_part_of_it(shaped, name, text):
    """A formatter breaks the line at each `~`."""
    header, record = shaped.read("tests/fixtures/bank.csv").splitlines()[:2]
    table = rf"{header}\n,{record.partition(',')[2]}"
    text = text.replace("ROW", OLD.removeprefix("OLD = ").strip()).replace("TABLE", table)
    shaped.write(f"tests/{name}", text.replace("~", ""))
    assert "accepted" in shaped.run("check", "--write-baseline").out
    shaped.write(f"tests/{name}", text.replace("~", "\n    "))
    shaped.run("check")
    shaped.run("check", "--no-baseline", exits=1)


@pytest.mark.parametrize("text", [OLD + OLD, "\n" + OLD.replace("03-01", "03-02")])
def test_a_copy_or_an_edit_is_new(adopted, text):
    adopted.write("tests/test_old.py", text)
    assert adopted.findings() == [(2, "thin-row")]


def test_a_row_that_comes_to_lack_more_is_new(adopted):
    grown = [row | {"region": "eu"} for row in adopted.rows("tests/fixtures/posts.jsonl")]
    adopted.run("sample", adopted.write("posts.jsonl", grown * 3), "--force")
    assert adopted.findings() == [(1, "thin-row")]


def test_writing_for_one_path_keeps_the_other_entries(adopted):
    adopted.write("tests/test_new.py", OLD)
    adopted.run("check", "tests/test_new.py", "--write-baseline")
    assert adopted.run("check", "--json").json["in_baseline"] == 2
    (adopted.root / "tests/test_old.py").unlink()
    adopted.run("check", "tests/test_new.py", "--write-baseline")
    assert "test_old" not in adopted.read(BASELINE)


def test_a_damaged_baseline_is_refused_until_it_is_written_again(adopted):
    adopted.write(BASELINE, "<<<<<<< HEAD\n")
    assert adopted.run("check", "--json", exits=2).json["error"]["code"] == "bad-baseline"
    adopted.run("check", "--write-baseline", "--fix", exits=2)
    adopted.run("check", "--write-baseline")
    adopted.run("check")


def test_many_findings_are_grouped_by_cause(shaped):
    card = {"ts": "2026", "event": "post", "link_card": {"url": "u", "title": "t"}}
    shaped.write("tests/a.jsonl", [card] * 2 + [{"id": "p", "ts": "t", "event": "skip"}] * 9)
    lines = shaped.run("check", exits=1).out.splitlines()
    assert lines[0] == "thin-row reason (posts): 9 findings in 1 file"
    assert lines[1].startswith("  tests/a.jsonl:3: event=skip without reason")
    assert lines[2] == "  also tests/a.jsonl:4, tests/a.jsonl:5 and 6 more"
    assert lines[3].startswith("thin-row comment_kind (posts): 2 findings")
    assert len(shaped.run("check", "--all", exits=1).out.splitlines()) == 12
    assert len(shaped.findings()) == 11


def test_a_broken_line_is_accepted_but_not_a_file_that_was_not_judged(shaped):
    torn = shaped.read("tests/fixtures/posts.jsonl") + '{"ts": "2026", "event"\n'
    shaped.write("tests/torn.jsonl", torn)
    shaped.run("check", exits=2)
    shaped.run("check", "--write-baseline")
    assert "1 in the baseline" in shaped.run("check").out
    shaped.write("tests/torn.jsonl", torn + '{"ts": "2027", "event"\n')
    shaped.run("check", exits=2)
    shaped.write("tests/test_it.py", "def")
    assert "test_it.py" in shaped.run("check", "--write-baseline", exits=2).err
