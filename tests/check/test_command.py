"""Files, output, ignores and exit codes."""

import json
import os
import subprocess
import sys

import pytest

THIN = 'count([{"ts": "2026-03-02", "link_card": {"url": "u", "title": "t"}}])'
THIN_ROW = {"ts": "2026-03-02", "comment_kind": "book"}
HEADER = "Reference,Date,Type,Payee,Paid out,Paid in,Currency,Rate,Balance\n"


def files_of(result):
    return sorted({each["file"] for each in result.json["findings"]})


def test_the_fixtures_that_sample_wrote_are_sound(shaped):
    checked = shaped.run("check", "--strict", "--json").json["checked"]
    lines = sum(
        len(shaped.read(f"tests/fixtures/{name}").splitlines())
        for name in ("posts.jsonl", "orders.jsonl", "bank.csv")
    )
    assert checked == {"files": 3, "rows": lines - 1}


@pytest.mark.parametrize("style", ["text", "github"])
def test_a_shape_too_short_to_judge_by_says_so(project, style):
    rows = [{"parcel_ref": n, "depot_code": "a", "gross_kg": n} for n in range(3)]
    project.write("test_it.py", 'count([{"parcel_ref": 1, "depot_code": "a"}])')
    project.run("sample", project.write("parcels.jsonl", rows[:2]))
    said = project.run("check", "test_it.py", "--format", style).out
    assert "parcels has 2 real rows, so no fake row can be found thin" in said
    assert project.run("check", "test_it.py", "--json").json["notes"][0] in said
    project.run("sample", project.write("parcels.jsonl", rows))
    assert "can be found" not in project.run("check", "--format", style, exits=1).out


def test_the_message_leads_with_the_missing_companion(shaped):
    shaped.write("test_it.py", THIN)
    first, summary = shaped.run("check", "test_it.py", exits=1).out.splitlines()
    assert first.startswith(
        "test_it.py:1: thin-row: link_card without comment_kind (6 of 6 real rows have both); also "
    )
    assert first.endswith('set allow = ["link_card without comment_kind"].')
    assert summary == "Checked 1 row in 1 file: 1 finding."


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"reasn": "x"}, "reasn is in none of 240 real rows."),
        ({"chanel": "x", "channel": ...}, "did you mean channel?"),
        (
            {"event": "skipp"},
            "event=skipp is in none of 240 real rows, which have post, skip, error; did you mean",
        ),
        ({"event": "boost"}, 'Use a real value or, if it is legal, set allow = ["event=boost"].'),
        ({"metrics": {"x": 1}}, "metrics.x is in none of 166 real metrics objects."),
        ({"id": 5}, "id is an integer, but it is a string in all 240 real values. Write it as the"),
        ({"id": None}, 'if null is legal, set allow = ["id=null"].'),
        ({"id": ...}, "lacks id (all 240 real rows have it). Run `fixturesmith check --fix`.\n"),
        ({"id": ..., "ts": ...}, "lacks id, ts (all 240 real rows have them). Run"),
        ({"reason": ...}, "event=skip without reason (51 of 51 real rows have both)."),
    ],
)
def test_messages(shaped, change, said):
    row = {
        "id": "p",
        "ts": "t",
        "event": "skip",
        "channel": "threads",
        "reason": "too_soon",
    } | change
    shaped.write("rows.jsonl", [{key: value for key, value in row.items() if value is not ...}])
    assert said in shaped.run("check", "rows.jsonl", exits=1).out


def test_the_allow_line_in_a_message_works(shaped):
    card = next(row for row in shaped.rows("tests/fixtures/posts.jsonl") if "link_card" in row)
    del card["comment_kind"]
    shaped.write("rows.jsonl", [card])
    advice = shaped.run("check", "rows.jsonl", exits=1).out.split(" set ")[1].split("].")[0]
    shaped.write("pyproject.toml", f"[tool.fixturesmith]\n{advice}]")
    shaped.run("check", "rows.jsonl")


def test_json_files(shaped):
    shaped.write("a.json", json.dumps({"cases": [THIN_ROW, THIN_ROW], "id": 1}, indent=1))
    shaped.write("b.json", [THIN_ROW, [1], THIN_ROW])
    shaped.write("c.jsonl", f"\n{json.dumps({'given': THIN_ROW})}\n".encode("utf-16"))
    assert [line for line, _ in shaped.findings("a.json", "b.json", "c.jsonl")] == [3, 7, 1, 3, 2]


def test_csv_with_titles_a_footer_and_a_code_page(shaped):
    rows = (
        "1,2026-01-03,card,Café Lumière,1.00,,,,9.00\n" * 3 + "2,2026-01-03,card,B,1.00,,USD,,8\n"
    )
    text = f"Statement\n\n{HEADER}{rows}{HEADER}\nTotal,,,,2.00,,,,\n"
    shaped.write("rows.csv", text.encode("cp1252"))
    shaped.write("spaced.csv", (HEADER + rows).replace(",", ", "))
    assert shaped.findings("rows.csv", "spaced.csv") == [(7, "thin-row"), (5, "thin-row")]


def test_csv_without_a_header(project):
    lines = [f"2026-01-{day:02};shop {day};{day},50;{day}00,25\n" for day in range(1, 25)]
    project.run("sample", project.write("bare.csv", "".join(lines)))
    project.write("tests/thin.csv", lines[0] + "2026-02-01;shop;;1,00\n")
    project.write("tests/other.csv", "a;b;;d\n")
    project.write("tests/test_it.py", 'TEXT = "2026-02-01;shop;;1,00\\n"')
    assert files_of(project.run("check", "--json", exits=1)) == [
        "tests/test_it.py",
        "tests/thin.csv",
    ]


def test_files_without_rows_pass_and_say_so(shaped):
    shaped.write("test_it.py", "x = '\\d'")
    shaped.write("other.csv", 'Date,Type,colour\n"1,2\n3,4,5,6')
    shaped.write("notes.txt", THIN)
    out = shaped.run("check", "test_it.py", "other.csv", "notes.txt").out
    assert out.startswith("Checked 0 rows in 2 files: no ledger rows found, skipped notes.txt")
    assert shaped.run("check", "notes.txt", "--json").json["skipped_files"] == ["notes.txt"]


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("test_it.py", "\ndef broken(:", 2),
        ("test_it.py", f"{THIN}\ndef broken(:", 2),
        ("test_it.py", "# coding: martian\n", 1),
        ("test_it.py", b"x = '\xff'", 1),
        ("test_it.py", f"{THIN}  # fixturesmith: ignore[thin-rows]", 1),
        ("test_it.py", f"{THIN}  # fixturesmith: ignore(thin-row)", 1),
        ("rows.jsonl", "{}\n{oops\n{oops", 2),
        ("rows.json", '[\n{"a": }]', 2),
        ("rows.json", "[" * 100_000, 1),
        ("rows.csv", HEADER + '1,"2\n', 2),
        ("rows.csv", HEADER + "1,2,3,4,5,6,7,8,9,10\n", 2),
        ("rows.csv", b"\x00\x01\x02\x03\x04" * 9, 1),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_file_that_does_not_parse_is_reported(shaped, name, content, line):
    shaped.write(name, content)
    shaped.write("thin.jsonl", [THIN_ROW])
    out = shaped.run("check", name, "thin.jsonl", exits=2).out
    assert f"{name}:{line}: unreadable: " in out
    assert "thin.jsonl:1: thin-row" in out
    assert shaped.run("check", name, "--json", exits=2).json["error"]["code"] == "unreadable"
    shaped.write("pyproject.toml", f'[tool.fixturesmith]\nignore = {{"{name}" = ["*"]}}')
    shaped.run("check", name)


def test_cannot_judge(shaped):
    assert shaped.run("check", "gone.py", "--json", exits=2).json["error"]["code"] == "cannot-read"
    shaped.write("pyproject.toml", '[tool.fixturesmith.ignore]\n"*" = ["thin-rw"]')
    assert "Did you mean thin-row?" in shaped.run("check", exits=2).err
    for shape in shaped.root.glob("tests/fixtures/*.shape.json"):
        shape.unlink()
    assert "fixturesmith sample LEDGER" in shaped.run("check", exits=2).err


def test_ignore_comments(shaped):
    shaped.expect('''
        a = {"ts": "t", "link_card": CARD}  # fixturesmith: ignore[thin-row] an old format
        # fixturesmith: ignore
        b = {"ts": "t", "link_card": CARD}
        c = [  # noqa  # fixturesmith: ignore[wrong-type, thin-row]
            {"ts": 1, "link_card": CARD, "event": "post"},
        ]
        d = {
            "ts": "t",
            "link_card": CARD,  # fixturesmith: ignore[thin-row]
        }
        e = """
        {"ts": "t", "comment_kind": "book"}
        """  # fixturesmith: ignore[thin-row]
        def test_old():  # fixturesmith: ignore[thin-row]
            count([{"ts": "t", "link_card": CARD}])
        f = {"ts": "t", "link_card": CARD}  # fixturesmith: ignore[wrong-type]  #! thin-row
        g = {"ts": "t", "link_card": CARD, "id": "# fixturesmith: ignore"}  #! thin-row
    ''')
    out = shaped.run("check", "test_it.py", "--fix", exits=1).out
    assert "7 ignored" in out
    assert shaped.read("test_it.py").count('"chars"') == 3  # the constant, f and g


@pytest.mark.parametrize(
    "glob", ["tests/old/*", "tests/old", "**/old/*.py", "test_a.py", "./tests/old/"]
)
def test_ignore_setting(shaped, glob, monkeypatch):
    shaped.write("tests/old/test_a.py", THIN)
    shaped.write("tests/test_b.py", THIN)
    shaped.write("pyproject.toml", f'[tool.fixturesmith.ignore]\n"{glob}" = ["thin-row"]')
    monkeypatch.chdir("tests")
    assert files_of(shaped.run("check", "--json", exits=1)) == ["test_b.py"]


@pytest.mark.parametrize("git", ["repository", "no repository", "not installed"])
def test_which_files_are_found(shaped, git, monkeypatch):
    for name in (
        "tests/a.py",
        "pkg/test_b.py",
        "pkg/app.py",
        "tests/env/test_c.py",
        ".tox/test_d.py",
    ):
        shaped.write(name, THIN)
    shaped.write("tests/env/pyvenv.cfg", "")
    if git == "repository":
        subprocess.run(["git", "init", "-q"], check=True)
        shaped.write(".gitignore", "built/")
        shaped.write("built/test_e.py", THIN)
        assert files_of(shaped.run("check", "built", "--json", exits=1)) == ["built/test_e.py"]
    elif git == "not installed":
        monkeypatch.setenv("PATH", os.devnull)
    for paths in ([], ["."], ["tests/fixtures/bank.shape.json", "tests/a.py"]):
        result = shaped.run("check", *paths, "--json", exits=1)
        assert files_of(result) == ["pkg/test_b.py", "tests/a.py"]
        assert len(result.json["findings"]) == 2
    assert files_of(shaped.run("check", "pkg", "--json", exits=1)) == [
        "pkg/app.py",
        "pkg/test_b.py",
    ]


def test_shape_flag(shaped):
    shaped.write("test_it.py", THIN)
    shaped.run("check", "test_it.py", "--shape", "tests/fixtures/bank.shape.json")
    (finding,) = shaped.run("check", "test_it.py", "--json", exits=1).json["findings"]
    assert (finding["ledger"], finding["fields"][0]) == ("posts", "comment_kind")


def test_github_annotations(shaped):
    shaped.write("a,b.jsonl", [THIN_ROW | {"event": "post", "100%\n": 1}])
    lines = shaped.run(
        "check", "a,b.jsonl", "--fix", "--format", "github", exits=1
    ).out.splitlines()
    assert lines[0].startswith("::notice file=a%2Cb.jsonl,line=1,title=fixturesmith fix::added id")
    assert lines[1].startswith("::error file=a%2Cb.jsonl,line=1,title=fixturesmith unknown-field::")
    assert "100%25%0A" in lines[1]


def test_no_heavy_library_is_loaded(shaped):
    shaped.write("test_it.py", THIN)
    command = [sys.executable, "-X", "importtime", "-m", "fixturesmith", "check"]
    imports = subprocess.run(command, capture_output=True, text=True).stderr
    loaded = {line.split("|")[-1].strip() for line in imports.splitlines()}
    assert "fixturesmith._check.run" in loaded
    assert not loaded & {"pandas", "hypothesis", "jsonschema", "libcst", "rich"}
