import os
import subprocess
import sys

import pytest

RULES = ("judge:card_days", "judge:tried_days")
UNSEEN = (
    "sum('link_card' in r for r in rows)",
    "sum({'link_card', 'comment_kind'} <= r.keys() for r in rows)",
)
SHAPE = "tests/fixtures/posts.shape.json"
QUICK = ("--tries", 2_000)
FORMS = """
import pandas as pd

def frame(frame: pd.DataFrame):
    return frame[frame["comment_kind"].notna()].groupby("channel").size()

def path(path: str):
    with open(path, encoding="utf-8") as file:
        return file.read().count("comment_kind")

def lazy(rows):
    return (row["ts"] for row in rows if "comment_kind" in row)

def tests_run(rows):
    return sum(0 * row["chars"] for row in rows)
"""
THIN = [{"ts": "2026-03-01", "comment_kind": "x", "link_card": {}}]  # fixturesmith: ignore
PEOPLE = [{"email": f"jane.doe{n % 7}@acme-mail.com", "total": n} for n in range(30)]


def test_the_report(judged):
    out = judged.run("separate", "posts.jsonl", *RULES).out
    assert out.startswith("The rules differ on 1 real row:")
    assert "judge:card_days   0        5\n  judge:tried_days  1        8" in out
    assert "link_card" in out.partition("Fields that matter:")[2]


def test_an_unseen_witness_says_what_it_breaks_and_allow_makes_it_legal(judged):
    out = judged.run("separate", "posts.jsonl", *UNSEEN, *QUICK, "-o", "w.jsonl").out
    assert "link_card implies comment_kind (6 of 6)" in out
    assert "comment_kind" not in judged.rows("w.jsonl")[0]
    allow = next(line.strip() for line in out.splitlines() if line.startswith("  allow = "))
    judged.write("pyproject.toml", f"[tool.fixturesmith]\n{allow}\n")
    found = judged.run("separate", "posts.jsonl", *UNSEEN, *QUICK, "--json").json
    assert (found["realism"], found["breaks"]) == ("recombined", [])


def test_no_difference_is_not_called_equivalence(judged):
    done = judged.spawn(
        "separate", "bank.csv", "len(rows)", "len(rows[:])", "--tries", 500, exits=1
    )
    assert "does not prove" in done.out
    assert "both give 90" in done.out
    assert {path.name for path in judged.root.iterdir()} == {"posts.jsonl", "bank.csv", "judge.py"}


def test_a_fixture_is_judged_and_mended(judged):
    judged.write("thin.jsonl", THIN)
    ask = ("separate", "posts.jsonl", *RULES, *QUICK, "--fixture")
    assert (
        "both give 1. Add 1 real row"
        in judged.run(*ask, "thin.jsonl", "-o", "all.jsonl", exits=1).out
    )
    assert len(judged.rows("all.jsonl")) == 2
    assert judged.run(*ask, "all.jsonl").out.startswith("The fixture tells the rules apart.")


def test_sample_writes_a_fixture_that_separates(judged, few_tries):
    rules = "sum('link_card' in r for r in rows)", "min(9, sum('link_card' in r for r in rows))"
    assert "more recombined rows" in judged.run("sample", "posts.jsonl", "--separate", *rules).out
    rows = judged.rows("tests/fixtures/posts.jsonl")
    assert sum("link_card" in row for row in rows) == 10
    assert len({row["id"] for row in rows}) == len(rows)
    assert [row["ts"] for row in rows] == sorted(row["ts"] for row in rows)


def test_printed_tests_pass_with_the_right_rule_only(judged):
    judged.write("src/forms.py", FORMS)
    judged.write("odd-name.py", FORMS)
    pairs = [
        RULES,
        ("src/forms.py:frame", "src/forms.py:path"),
        ("src/forms.py:path", "0"),
        ("odd-name.py:lazy", "[]"),
        ("src/forms.py:tests_run", "0"),
        ("{datetime.date.fromisoformat(r['ts'][:10]) for r in rows}", "set()"),
        UNSEEN,
    ]
    for number, pair in enumerate(pairs):
        tries = 900 if pair is UNSEEN else 100
        text = judged.run("separate", "posts.jsonl", *pair, "--tries", tries, "--test").out
        judged.write(f"test_{number}.py", text)
    assert f"    return {UNSEEN[0]}\n" in text

    def outcome():
        command = [sys.executable, "-B", "-m", "pytest", "-q", "--tb=no", "--assert=plain"]
        # None of fixturesmith runs there, so plugins and coverage would only cost time.
        env = {name: value for name, value in os.environ.items() if "COVERAGE" not in name}
        env["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        return subprocess.run(command, capture_output=True, text=True, env=env).stdout

    assert "7 passed in" in outcome()
    judged.write("judge.py", judged.read("judge.py").replace("link_card", "comment_kind"))
    judged.write("odd-name.py", "def lazy(rows): return []")
    judged.write("src/forms.py", "frame = path = tests_run = lambda ledger: 0")
    assert "5 failed, 2 passed" in outcome()


@pytest.mark.parametrize("arguments", [UNSEEN, (*RULES, "--fixture", "thin.jsonl")])
def test_check_fix_leaves_a_printed_test_alone(judged, arguments):
    judged.write("thin.jsonl", THIN)
    judged.sample_posts()
    ask = ("separate", SHAPE, *arguments, *QUICK, "--test")
    text = judged.run(*ask, exits=int("--fixture" in arguments)).out
    judged.write("test_it.py", text)
    judged.run("check", "--fix", "test_it.py")
    assert judged.read("test_it.py") == text
    judged.write("test_it.py", text.replace("# fixturesmith: ignore", ""))
    judged.run("check", "test_it.py", exits=1)


def test_output_replaces_a_file_only_by_force_and_never_the_source(judged):
    ask = ("separate", "posts.jsonl", *RULES, "-o")
    judged.write("mine.jsonl", "my own\n")
    assert "--force" in judged.run(*ask, "mine.jsonl", exits=2).err
    assert judged.read("mine.jsonl") == "my own\n"
    judged.run(*ask, "mine.jsonl", "--force")
    found = judged.run(*ask, "mine.jsonl", "--json").json
    assert (judged.rows("mine.jsonl"), found["output"]) == (found["rows"], "mine.jsonl")
    assert "ledger" not in found
    judged.run(*ask, "posts.jsonl", "--force", exits=2)


def test_a_raise_on_the_fixture_is_not_called_a_search(judged):
    judged.write("own.jsonl", [{"x": 1}])
    rules = "len([r['id'] for r in rows])", "len(rows)"
    out = judged.run("separate", "posts.jsonl", *rules, "--fixture", "own.jsonl").out
    assert out.endswith("One rule raises where the other returns.\n")


def test_rules_that_raise_on_the_whole_ledger_are_not_said_to_give_a_value(judged):
    rules = "[r['chars'] for r in rows]", "[r['chars'] for r in rows][:]"
    out = judged.run("separate", "posts.jsonl", *rules, "--tries", 300, exits=1).out
    assert "(240 rows), both raise." in out


def test_sample_says_what_separating_took(judged, few_tries):
    assert "Add allow = " in judged.run("sample", "posts.jsonl", "--separate", *UNSEEN).out
    same = ("sample", "bank.csv", "--separate", "len(rows)", "len(rows[:])")
    assert "does not tell the rules apart" in judged.run(*same, exits=1).out


def test_the_same_bytes_come_out_under_any_hash_seed(judged, monkeypatch):
    a = "{r['channel'] for r in rows if r.get('chars') == 123 and r['event'] in {'post', 'skip'}}"
    ask = ("separate", "posts.jsonl", f"{a} if len({a}) > 1 else 0", "0", *QUICK, "--json")
    monkeypatch.delenv("COVERAGE_PROCESS_CONFIG", raising=False)  # other tests cover the same code
    assert len({judged.spawn(*ask, env={"PYTHONHASHSEED": seed}).out for seed in "12"}) == 1


def test_a_path_rule_gets_the_ledgers_own_form(project):
    lines = "".join(f"{n};{'€' if n == 9 else 'é'}{n % 3}\n" for n in range(20))
    project.write("a.csv", f"number;text\n{lines}".encode("cp1252"))
    rules = "rows.read_bytes().count(b';\\x80')", "0"
    project.run(
        "separate",
        "a.csv",
        *rules,
        "--takes",
        "path",
        "--no-mask",
        "--encoding",
        "cp1252",
        "-o",
        "w.csv",
    )
    assert (project.root / "w.csv").read_bytes() == b"number;text\n9;\x800\n"


@pytest.mark.parametrize(
    ("a", "b", "exits"),
    [
        ("[print(r) or r['email'] for r in rows]", "sorted({r['email'] for r in rows})", 0),
        ("len({r['email'] for r in rows})", "len({r['email'].lower() for r in rows})", 0),
        ("[int(r['email']) for r in rows]", "[float(r['email']) for r in rows]", 2),
    ],
)
def test_no_private_value_leaves(project, a, b, exits):
    project.write("people.jsonl", PEOPLE)
    done = project.run("separate", "people.jsonl", a, b, *QUICK, "--json", exits=exits)
    assert "jane" not in (done.out + done.err).lower()


def test_a_difference_that_masking_removes_names_the_field_to_keep(project):
    project.write("people.jsonl", PEOPLE)
    ask = ("separate", "people.jsonl", "sum('doe3' in r['email'] for r in rows)", "0", *QUICK)
    assert "--keep email" in project.run(*ask, exits=2).err
    assert "jane.doe3" in project.run(*ask, "--keep", "email").out


def test_a_long_ledger_is_streamed_and_says_so(project, monkeypatch):
    monkeypatch.setattr("fixturesmith._search.ledger.MAX_ROWS_SEARCHED", 5_100)
    monkeypatch.setattr("fixturesmith._rules.whole.MAX_CHARACTERS", 50_000)
    rows = [{"a": n % 500, "b": 2 * (n % 500)} for n in range(5_200)]
    rows[5_150]["b"] = 7
    project.write("long.jsonl", rows)
    odd, ask = "sum(r['b'] != 2 * r['a'] for r in rows)", ("separate", "long.jsonl", "--json")
    found = project.run(*ask, odd, "0", "--tries", 100).json
    assert (found["realism"], found["rows"], found["whole"]) == ("real", [rows[5_150]], None)
    assert ["over 50,000 characters" in note for note in found["notes"]] == [True]
    # Unlike one real row, a longer witness may not be the shortest.
    found = project.run(*ask, f"{odd} * len(rows)", odd, "--tries", 100).json
    assert len(found["rows"]) == 2
    assert found["notes"][0].startswith("Of 5,200 rows, the first and the rare ones")
    assert found["notes"][0].endswith("tried only with their neighbours.")


def test_a_long_ledger_is_given_whole_if_it_fits_and_may_be_too_slow_for_a_rule(project):
    project.write("long.jsonl", [{"n": n % 3} for n in range(5_200)])
    ask = ("separate", "long.jsonl", "--json", "--tries", 100, "len(rows)")
    found = project.run(*ask, "len(rows[:1])").json
    assert found["whole"]["a"] == 5_200
    assert found["notes"][0].endswith("the others were not tried.")
    found = project.run(*ask, "time.sleep(9) if len(rows) > 5_100 else 0", "--seconds", 1).json
    assert (found["whole"], "too slow" in found["notes"][-1]) == (None, True)


def test_a_rule_may_start_with_a_minus(judged):
    judged.sample_posts()
    ask = ("separate", SHAPE, "-len(rows[:1])", "-1", "--json")
    assert [judged.run(*ask).json[rule] for rule in "ab"] == [0, -1]


def test_a_fixture_that_no_rows_can_mend_says_so(judged):
    judged.write("thin.jsonl", THIN)
    judged.sample_posts()
    ask = ("separate", SHAPE, "len(rows)", "len(rows[:])")
    out = judged.run(*ask, "--fixture", "thin.jsonl", "--tries", 200, exits=1).out
    assert out.startswith("The fixture does not tell the rules apart: both give 1.\nNo difference")


def test_a_witness_is_written_from_a_shape_file_alone(judged):
    judged.write("rules/__init__.py", "")
    judged.write("rules/days.py", judged.read("judge.py"))
    judged.sample_posts()
    rules = "rules/days.py:card_days", "rules/days.py:tried_days"
    out = judged.run("separate", SHAPE, *rules, "--test", "-o", "w.jsonl").out
    assert out.startswith("from rules.days import card_days\n")
    assert ["comment_kind" in row for row in judged.rows("w.jsonl")] == [True]


def test_wide_rows_and_long_values_are_cut_where_they_do_not_matter(project):
    project.write("wide.jsonl", [{"n": n, **{f"k{k}": k for k in range(40)}} for n in range(20)])
    a, b = (
        f"[0] * 60 + [{last}]" for last in ("len([r['n'] for r in rows])", "min(13, len(rows))")
    )
    out = project.run("separate", "wide.jsonl", a, b, "--tries", 300).out
    assert "  n=2  ...\n" in out
    assert "(2 more rows;" in out
    assert "0, 14]" in out


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (("judge:card_days", "judge.py:card_days"), "same-rule", "Both rules"),
        (("judge:card_days", "judge:tried_day"), "bad-rule", "Did you mean tried_days?"),
        (("judge:card_days", "judge:__doc__"), "bad-rule", "not a function"),
        (("judge:card_days", "a/b.py:f"), "bad-rule", "no such file"),
        (("judge:card_days", "judge.tried_days"), "bad-rule", "Did you mean judge:tried_days?"),
        ((*RULES, "--fixture", "empty.jsonl"), "no-rows", "empty.jsonl"),
        (("judge:card_days", "len(rows"), "bad-rule", "is not Python"),
        (("judge:card_days", "nowhere:f"), "import-failed", "ModuleNotFoundError"),
        ((*RULES, "-o", "posts.jsonl"), "would-overwrite", "SOURCE itself"),
        ((*RULES, "-o", "."), "usage", "is a folder"),
        ((*RULES, "-o", "w.csv"), "usage", ".jsonl"),
    ],
)
def test_what_cannot_be_judged(judged, arguments, code, words):
    judged.write("empty.jsonl", "")
    error = judged.run("separate", "posts.jsonl", *arguments, "--json", exits=2).json["error"]
    assert error["code"] == code
    assert words in error["message"]
