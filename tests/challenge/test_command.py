"""The `challenge` command: what it prints, closes, writes and refuses."""

import subprocess
import sys

import pytest

import fixturesmith

CHALLENGE = ("challenge", "session.jsonl", "usage:output_tokens")
LAST_WINS = "last-wins:message.id"


def run_pytest(project, source):
    project.write("test_pinned.py", source)
    command = [sys.executable, "-m", "pytest", "-q", "-rs", "-p", "no:cacheprovider"]
    return subprocess.run(command, capture_output=True, text=True).stdout


def test_a_question_has_both_totals_and_its_rows(session):
    out = session.run(*CHALLENGE, exits=1).out
    assert f"yours 15,192    the other 30,229    [{LAST_WINS}]" in out
    assert "on these rows: yours 2, the other 504" in out
    assert "input_tokens" not in out


@pytest.mark.parametrize(
    ("entry", "exits"),
    [(LAST_WINS, 0), (f"usage:output_tokens {LAST_WINS}", 0), (f"other:rule {LAST_WINS}", 1)],
)
def test_settled_closes_a_question(session, entry, exits):
    session.write("pyproject.toml", f'[tool.fixturesmith]\nsettled = ["{entry}"]\n')
    found = session.run(*CHALLENGE, "--json", exits=exits).json
    assert found["settled"] == [LAST_WINS] * (1 - exits)


def test_a_rule_with_nothing_to_ask_says_what_was_tried(project):
    project.write("a.jsonl", [{"n": n, "cents": n * 37 % 101} for n in range(200)])
    assert (
        "Tried count-zeros:cents"
        in project.run("challenge", "a.jsonl", "sum(r['cents'] for r in rows)").out
    )
    project.write("b.jsonl", [{"n": 1}])
    assert "Nothing in the ledger" in project.run("challenge", "b.jsonl", "len(rows)").out


def test_all_adds_the_unlikely_questions(session):
    rivals = session.run(*CHALLENGE, "--all", "--json", exits=1).json["rivals"]
    assert [rival["likely"] for rival in rivals] == [True] + [False] * (len(rivals) - 1)
    assert len({rival["id"] for rival in rivals}) == len(rivals) > 3


def test_the_test_file_pins_only_what_was_chosen(session):
    unlikely = session.run(*CHALLENGE, "--all", "--json", exits=1).json["rivals"]
    flags = ("--all", "--test", "--right", LAST_WINS, "--wrong", unlikely[1]["id"])
    report = run_pytest(session, session.run(*CHALLENGE, *flags, exits=1).out)
    assert f"1 failed, 1 passed, {len(unlikely) - 2} skipped" in report
    assert "assert 2 == 504" in report
    assert "Undecided: the rule gives" in report


def test_an_id_must_be_a_rivals(session):
    assert (
        f"Did you mean {LAST_WINS}?"
        in session.run(*CHALLENGE, "--right", "last-wins:id", exits=2).err
    )
    assert (
        "both" in session.run(*CHALLENGE, "--right", LAST_WINS, "--wrong", LAST_WINS, exits=2).err
    )
    session.run(*CHALLENGE, "--wrong", LAST_WINS)


def test_one_fixture_tells_the_rule_from_all_its_rivals(session):
    found = session.run(*CHALLENGE, "--all", "-o", "out.jsonl", "--json", exits=1).json
    assert len(session.rows("out.jsonl")) < sum(len(rival["rows"]) for rival in found["rivals"])
    assert (
        "it tells each from yours"
        in session.run(*CHALLENGE, "--all", "-o", "out.jsonl", exits=1).out
    )
    rows = session.rows("out.jsonl")
    last = {
        r["message"]["id"]: r["message"]["usage"]["output_tokens"] for r in rows if "message" in r
    }
    assert __import__("usage").output_tokens(rows) != sum(last.values())
    assert "SOURCE itself" in session.run(*CHALLENGE, "-o", "session.jsonl", "--force", exits=2).err


def test_a_shape_file_gives_the_question_without_totals(session):
    session.run("sample", "session.jsonl")
    command = ("challenge", "tests/fixtures/session.shape.json", "usage:output_tokens")
    found = session.run(*command, "--json", exits=1).json
    assert (found["value"], found["rivals"][0]["id"], found["rivals"][0]["value"]) == (
        None,
        LAST_WINS,
        None,
    )
    assert "The totals are missing" in session.run(*command, exits=1).out


def logins():
    names = [
        f"{first}.{last}@corp.test"
        for first in ("ann", "bo", "cy")
        for last in ("lee", "wu", "roy")
    ]
    rows = [{"email": names[n * 5 % 9], "day": f"2026-01-{n % 28 + 1:02}"} for n in range(60)]
    return [*rows, {"email": "Ann.Lee@corp.test", "day": "2026-02-01"}]


def test_nothing_private_is_shown_and_the_masked_rows_still_differ(project):
    project.write("logins.jsonl", logins())
    command = (
        "challenge",
        "logins.jsonl",
        "collections.Counter(r['email'] for r in rows)",
        "--all",
    )
    for flags in ([], ["--json"], ["--test"]):
        result = project.run(*command, *flags, exits=1)
        assert "corp.test" not in result.out + result.err
    rival = project.run(*command, "--json", exits=1).json["rivals"][0]
    assert (rival["id"], len(rival["a"]), len(rival["b"])) == ("fold:email", 2, 1)


def test_a_question_about_a_masked_value_does_not_name_it(project):
    owners = ["ann.lee@corp.test"] * 50 + ["test@corp.test"] * 5
    project.write("a.jsonl", [{"owner": each, "n": n} for n, each in enumerate(owners)])
    result = project.run("challenge", "a.jsonl", "len(rows)", "--json", exits=1)
    rival = result.json["rivals"][0]
    assert (rival["id"], rival["a"], rival["b"]) == ("leave-out:owner=#2", 1, 0)
    assert "corp.test" not in result.out


def test_a_count_of_private_numbers_is_shown(project):
    project.write("a.jsonl", [{"phone": 4915112340000 + n % 30 * 977} for n in range(90)])
    for rule, shown in (
        ("len({r['phone'] for r in rows})", "30"),
        ("rows[0]['phone']", "<private int>"),
    ):
        assert fixturesmith.challenge("a.jsonl", rule).value_repr == shown


def test_a_difference_that_masking_hides_is_said(project):
    project.write("logins.jsonl", logins())
    rule = (
        "sum(r['email'][:3].encode().hex() == '616e6e' and r['email'][4] == chr(108) for r in rows)"
    )
    out = project.run("challenge", "logins.jsonl", rule, exits=1).out
    assert "Masking hides the difference on the rows of fold:email" in out


def test_a_long_table_of_totals_is_cut_to_entries_that_differ(project):
    project.copy("posts.jsonl")
    rule = "collections.Counter(r['ts'][:10] for r in rows)"
    out = project.run("challenge", "posts.jsonl", rule, exits=1).out
    assert "yours {'2026-03-01': 1, '2026-03-03': 5, ...}    the other {'2026-03-01': 2, " in out


def test_totals_cover_a_long_ledger_or_say_which_rows(project, monkeypatch):
    rows = [{"id": f"e{n}", "cents": 1 + n * 7919 % 100_003} for n in range(6_000)]
    ledger = project.write("long.jsonl", [*rows, rows[-1]])
    rule = "sum(r['cents'] for r in rows)"
    found = fixturesmith.challenge(ledger, rule)
    assert (found.rows, found.rivals[0].value) == (6_001, sum(row["cents"] for row in rows))
    monkeypatch.setattr("fixturesmith._challenge.totals._MAX_CHARACTERS", 165_000)
    found = fixturesmith.challenge(ledger, rule)
    assert 5_002 < found.rows < found.of == 6_001
    assert f"{found.rows:,} of 6,001" in found.notes[-1]


@pytest.mark.parametrize(
    ("rule", "flags", "code"),
    [
        ("rows[0]['nothing']", [], "rules-always-raise"),
        ("sum(r['chars'] for r in rows)", [], "rule-raises"),
        ("random.random()", [], "rule-unstable"),
        ("time.sleep(0.05) or len(rows)", ["--seconds", "0.1"], "out-of-time"),
        ("len(rows)", ["--seconds", "0"], "bad-argument"),
    ],
)
def test_cant_judge(session, rule, flags, code):
    result = session.run("challenge", "session.jsonl", rule, "--json", *flags, exits=2)
    assert result.json["error"]["code"] == code
