"""What people and hooks read."""

import re
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
WIDE = "tests/fixtures/wide.shape.json"

MUTANTS = """
[[mutant]]
original = '"link_card" in row'
replacement = 'row.get("link_card")'

[[mutant]]
original = '"comment_kind"'
replacement = '"event"'

[[mutant]]
line = 14
original = "len("
replacement = "sum("

[[mutant]]
line = 9
original = ":10"
replacement = "0:10"
reason = "A slice starts at 0."

[[mutant]]
original = '"link_card"'
replacement = '"link_cart"'
reason = "Nobody reads it."

[[mutant]]
original = "def card_days"
replacement = "card_days"
"""


@pytest.mark.usefixtures("untraced")
def test_the_full_report(story):
    story.write("mutants.toml", MUTANTS)
    flags = ("--mutants", "mutants.toml", "--tries", "400", "--jobs", "1")
    report = story.project.run("mutate", "judge.py", *flags, exits=1).out
    for part in (
        "judge.py:7: invalid: def card_days -> card_days",
        "judge.py:9: no-difference-found: :10 -> 0:10",
        "  Known: A slice starts at 0.\n",
        'judge.py:9: fixture: "link_card" in row -> row.get("link_card")',
        " both return 1 at test_judge.py:9; with 1 row more, card_days returns 2 and the mutant 1",
        "  If the original is right, add beside test_judge.py:9 (unseen):\n"
        "    assert card_days([\n        refused,\n",
        "  Breaks: link_card ",
        "},\n    ]) == 2\n",
        "so its reason is out of date: Nobody reads it.\n",
        "judge.py:14: unreached: 2 mutants\n  no test calls tried_days\n",
        "6 mutants, 1 test: 1 killed, 4 survived, 1 invalid (1 with a recorded reason).\n",
    ):
        assert part in report


def test_advice_for_rows_that_cannot_be_written_into_the_call(lab):
    lab.write(
        judge="""
        class Log:
            def __init__(self, rows):
                self.events = [row["event"] for row in rows]

            def opening(self):
                return self.events[0] if self.events else None
        """,
        test_judge="""
        from judge import Log

        def test_opening(monkeypatch):
            monkeypatch.setattr("time.sleep", print)  # a new test would be without this
            log = Log([{"event": "post", "ts": "2099-01-01T00:00:00+09:00"}])
            assert log.opening() == "post"
        """,
    )
    edits = {"[0]": "[-1]", "if self.events": "if True"}
    lab.write_mutants(edits)
    flags = ("--mutants", "mutants.toml", "--tries", 100, "--jobs", 1)
    report = lab.project.run("mutate", "judge.py", *flags, exits=1).out
    assert "with 1 row more, at index 0, Log.opening returns" in report
    assert '  Add (real):\n    {"id": ' in report
    assert "With those rows, if the original is right: assert log.opening() == " in report
    assert "  Add a test with an empty ledger.\n" in report


@pytest.mark.usefixtures("untraced")
def test_a_survivor_with_a_reason_passes(story):
    reason = "[[mutant]]\noriginal = 'comment_kind\"'\nreplacement = 'x\"'\nreason = 'Unused.'"
    story.write("mutants.toml", reason)
    report = story.project.run("mutate", "judge.py", "--mutants", "mutants.toml", "--quick").out
    assert "1 test: the fixtures can expose 0, can't expose 1 (1 with a recorded reason)." in report


@pytest.mark.usefixtures("untraced")
def test_each_line_ends_with_the_command_that_gives_it_again(story):
    flags = ("--replace", '"link_card"', '"comment_kind"', "--format", "line", "--quick")
    out = story.project.run("mutate", "judge.py", *flags, "--", "-k", "a or b", exits=1).out
    (line,) = out.splitlines()
    assert line.startswith('judge.py:9: fixture: "link_card" -> "comment_kind": the original and ')
    rerun = line.rpartition("Rerun: ")[2]
    assert story.paste(rerun.replace("mutate", "mutate --format line", 1), exits=1) == out


@pytest.mark.usefixtures("untraced")
def test_a_wide_row_is_cut(lab):
    rows = [{"late": n % 2 == 0, **{f"key{k}": k for k in range(80)}} for n in range(9)]
    lab.project.write("wide.jsonl", rows)
    lab.project.run("sample", "wide.jsonl")
    lab.write(
        judge='def count(rows): return sum(row["late"] for row in rows)',
        test_judge="import judge\ndef test_none(): assert judge.count([]) == 0",
    )
    flags = ("--replace", 'row["late"]', "1", "--quick", "--tries", 100)
    out = lab.project.run("mutate", "judge.py", *flags, "--shape", WIDE, exits=1).out
    assert max(map(len, out.splitlines())) < 300
    assert "--json and --format line give them in full" in out


def test_a_long_expression_is_cut_to_what_changes(lab):
    lab.write(judge='n = len({r["id"] for r in rows if r["event"] is not None})\n')
    out = lab.project.run("mutate", "judge.py", "--list").out
    assert '{r["id"] for ... not None} -> [r["id"] for ... not None]' in out


def test_a_flag_given_twice_is_not_dropped(story):
    error = story.error("judge.py", "--replace", "len", "sum", "--replace", "ts", "id")
    assert error["message"].startswith("give --replace once")


def test_every_cause_is_documented():
    source = "".join(
        path.read_text("utf-8") for path in (ROOT / "fixturesmith/_mutate").rglob("*.py")
    )
    causes = set(re.findall(r'(?:Explanation\(\s*|cause(?:, message)? = )"([\w-]+)"', source))
    page = (ROOT / "docs/mutate.md").read_text("utf-8")
    table = page.partition("## Causes")[2].partition("\n## ")[0]
    assert causes == set(re.findall(r"^\| `([\w-]+)` \|", table, re.MULTILINE))
    assert len(causes) >= 7


@pytest.mark.skipif(sys.platform == "win32", reason="cmd has no escape for a line end")
def test_a_command_stays_on_one_line(lab):
    lab.write(judge="a = 1\nb = 2\n")
    flags = ("--replace", "1\nb", "2\nb", "--list", "--json")
    (mutant,) = lab.project.run("mutate", "judge.py", *flags).json["mutants"]
    assert "\n" not in mutant["rerun"]
