"""Answering soon: the order of a run, its clock, and the tests that it leaves out."""

import re
import subprocess
import sys
import time

import pytest

from fixturesmith._mutate import run

pytestmark = pytest.mark.usefixtures("untraced")

JUDGE = """
def slow(rows):
    return len(rows) > 5

def cards(rows):
    return sum("link_card" in row for row in rows)
"""
# The test of `slow` passes at once the first time, and then waits.
TESTS = """
import os, time
import judge

def test_cards():
    assert judge.cards([{"comment_kind": "book"}, {"link_card": {}}]) == 1

def test_slow():
    judge.slow([])
    if os.path.exists(SEEN):
        time.sleep(120)
    open(SEEN, "w").close()
    time.sleep(1)  # so that the control is run with the other test
"""


def outcomes(done):
    return [line.split(": ")[1] for line in done.out.splitlines() if line.startswith("judge.py:")]


@pytest.fixture
def stalling(lab, tmp_path_factory):
    seen = tmp_path_factory.mktemp("outside") / "seen"
    lab.write(judge=JUDGE, test_judge=TESTS.replace("SEEN", repr(str(seen))))
    return lab


def test_the_likeliest_survivor_is_printed_while_the_others_run(stalling):
    ask = ("mutate", "judge.py", "--jobs", "1", "--tries", "100", "--timeout", "100")
    command = [sys.executable, "-m", "fixturesmith", *ask]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        first = process.stdout.readline()
        is_running = process.poll() is None
        process.kill()
    assert re.match('judge.py:5: (fixture|survived): "link_card" -> "comment_kind"', first)
    assert is_running


def test_seconds_end_the_run_and_it_says_what_was_not_run(stalling, monkeypatch):
    def started(mutants, options, workers, listener, usual=run._started):
        tester = usual(mutants, options, workers, listener)
        workers.deadline = time.monotonic() + 0.3  # however long the first runs took
        return tester

    monkeypatch.setattr(run, "_started", started)
    stalling.write_mutants({"> 5": "> 6", "(rows) >": "(rows) >="})
    ask = ("mutate", "judge.py", "--mutants", "mutants.toml", "--jobs", 1, "--seconds", 60)
    result = stalling.project.run(*ask, "--json", exits=2).json
    assert "the time ran out before any mutant was run" in result["error"]["message"]
    assert [each["result"] for each in result["mutants"]] == ["not-run", "not-run"]
    # By now the unchanged tests wait too.
    assert "Raise --seconds" in stalling.project.run(*ask[:-1], 0.5, exits=2).err


def test_a_test_in_another_process_runs_only_for_the_functions_that_it_reaches(lab):
    lab.write(
        judge="def a():\n    return 1\ndef b():\n    for n in 2, 0: return n\n",
        test_judge="""
        import importlib, shutil, subprocess, sys

        def test_a(tmp_path, monkeypatch):
            shutil.copy("judge.py", tmp_path)
            monkeypatch.syspath_prepend(tmp_path)
            assert importlib.import_module("judge").a()

        def test_b():
            code = "import judge; print(judge.b())"
            assert subprocess.check_output([sys.executable, "-S", "-c", code]).strip() == b"2"
        """,
    )
    lab.expect([("1", "3", "assertion"), ("2,", "4,", "killed")])


def test_a_test_that_reads_the_source_still_gets_its_calls_recorded(story):
    text = story.project.read("judge.py")
    story.write(
        test_text=f"def test_text():\n    assert len(open('judge.py').read()) < {len(text) + 9}"
    )
    story.expect([('"link_card"', '"comment_kind"', "fixture")], tries=100)


def test_a_long_search_waits_for_the_other_mutants(story, monkeypatch):
    monkeypatch.setattr("fixturesmith._mutate.causes.explain._BRIEF_TRIES", 80)
    story.write_mutants({"[:10]": "[0:10]", '"link_card"': '"comment_kind"'})
    ask = ("mutate", "judge.py::card_days", "--mutants", "mutants.toml", "--tries", 81)
    assert outcomes(story.project.run(*ask, "--jobs", 1, exits=1)) == [
        "fixture",
        "no-difference-found",
    ]


def test_a_survivor_with_slow_calls_is_named_first_and_explained_later(story, monkeypatch):
    monkeypatch.setattr("fixturesmith._mutate.causes.explain._BRIEF_TRIES", 80)
    monkeypatch.setattr("fixturesmith._mutate.run.PATIENCE_SECONDS", 0)
    slow = "    [abs(n) for n in range(70_000)]\n    return len({"
    story.write(judge=story.project.read("judge.py").replace("    return len({", slow, 1))
    ask = ("mutate", "judge.py", "--replace", '"link_card"', '"comment_kind"')
    story.write(test_other="def test_other():\n    pass")
    done = story.project.run(*ask, exits=1)
    assert outcomes(done) == ["survived", "fixture"]
    assert "To be quicker, name some, as in: -- test_judge.py\n" in done.err


def test_slow_tests_are_run_in_stages_and_shared_among_the_workers(
    lab, monkeypatch, tmp_path_factory
):
    monkeypatch.setattr("fixturesmith._mutate.runner.suite.LONG_SECONDS", 0.1)
    monkeypatch.setattr("fixturesmith._mutate.runner.suite._MIN_STAGE_SECONDS", 0.03)
    monkeypatch.setattr("fixturesmith._mutate.runner.suite._STARTUPS_PER_STAGE", 0)
    log = tmp_path_factory.mktemp("outside") / "log"
    lab.write(
        judge="def f():\n    return [1, 2, 3]\ndef g():\n    return 4\ndef idle():\n    return 5",
        test_judge=f"""
        import os, time, pytest, judge

        @pytest.mark.parametrize("n", range(4))
        def test_slow(n):
            open({str(log)!r}, "a").write(f"{{judge.f()}} {{os.getpid()}}\\n")
            time.sleep(0.05)
            assert n < 3 or judge.f()[1] == 2

        def test_quick():
            assert judge.f()[0] == 1 and judge.g()
        """,
    )
    lab.write_mutants({"1": "7", "2": "8", "3": "9", "4": "6", "5": "0"})
    done = lab.project.run("mutate", "judge.py", "--mutants", "mutants.toml", "--jobs", 2, exits=1)
    places = [line.split(": ")[0] for line in done.out.splitlines() if line.startswith("judge")]
    assert places == ["judge.py:6", "judge.py:4", "judge.py:2"]  # by the cost of their tests
    assert "2 killed, 3 survived" in done.out
    assert "[7, 2, 3]" not in log.read_text()
    runs = [line for line in log.read_text().splitlines() if line.startswith("[1, 2, 9]")]
    assert len(runs) == 4
    assert len(set(runs)) > 1


def test_with_seconds_a_test_that_passes_only_once_kills_nothing(story, tmp_path_factory):
    once = str(tmp_path_factory.mktemp("outside") / "once")
    story.write(test_judge=f"import judge, os\ndef test_once():\n    os.mkdir({once!r})")
    ask = ("judge.py", "--replace", "def card_days", "def days", "--seconds", 99)
    assert story.error(*ask)["code"] == "tests-red"


def test_a_clock_reading_that_only_real_rows_show_does_not_hide_the_cause(lab):
    lab.write(
        judge="""
        import datetime, time

        def summary(rows):
            if len(rows) == 3:
                print(datetime.datetime.now())
            age = time.perf_counter_ns() if any("ts" in row for row in rows) else 0
            return {"age": age, "cards": sum("link_card" in row for row in rows)}
        """,
        test_judge="""
        from judge import summary

        def test_summary():
            assert summary([{"comment_kind": "book"}, {"link_card": {}}])["cards"] == 1
        """,
    )
    lab.expect([('"link_card"', '"comment_kind"', "fixture")], tries=100)


def test_slow_tests_that_build_on_each_other_are_run_together(lab, monkeypatch):
    monkeypatch.setattr("fixturesmith._mutate.runner.suite.LONG_SECONDS", 0.1)
    monkeypatch.setattr("fixturesmith._mutate.runner.suite._MIN_STAGE_SECONDS", 0.03)
    monkeypatch.setattr("fixturesmith._mutate.runner.suite._STARTUPS_PER_STAGE", 0)
    lab.write(
        judge="""
        class Book:
            def __init__(self):
                self.rows = []
            def add(self, row):
                if row not in self.rows:
                    self.rows.append(row)
                return len(self.rows)
        """,
        test_judge="""
        import time, pytest, judge

        @pytest.fixture(scope="module")
        def book():
            return judge.Book()

        @pytest.mark.parametrize("attempt", range(2))
        def test_add(book, attempt):
            time.sleep(0.1)
            assert book.add({"id": 1}) == 1
        """,
    )
    lab.expect([("row not in self.rows", "True", "killed")], exits=0)


def test_a_test_that_has_killed_goes_first_for_the_next_mutant(lab, monkeypatch):
    monkeypatch.setattr("fixturesmith._mutate.runner.suite.LONG_SECONDS", 0)
    monkeypatch.setattr("fixturesmith._mutate.runner.suite._MIN_STAGE_SECONDS", 0)
    monkeypatch.setattr("fixturesmith._mutate.runner.suite._FIRST_STAGE_SHARE", 0.8)
    monkeypatch.setattr("fixturesmith._mutate.runner.suite._STARTUPS_PER_STAGE", 0)
    lab.write(
        judge="def f():\n    return [1, 2]",
        test_judge="""
        import pytest, judge

        @pytest.mark.parametrize("n", range(40))
        def test_f(n):
            assert sum(judge.f()) == 3
        """,
    )
    lab.write_mutants({"1": "7", "2": "8"})
    done = lab.project.run("mutate", "judge.py", "--mutants", "mutants.toml", "--jobs", 1)
    assert "2 killed" in done.out


@pytest.mark.parametrize(
    ("seconds", "message"),
    [
        ("time.perf_counter() - started", "both versions return the same"),
        ("wait", "what it prints"),
    ],
)
def test_a_printed_duration_is_a_difference_unless_it_was_timed(lab, seconds, message):
    lab.write(
        judge=f"""
        import time

        def cards(rows):
            started, wait = time.perf_counter(), 0.001
            time.sleep(wait)
            print(f"Counted in {{{seconds}:.1f}}s")
            return sum("link_card" in row for row in rows)
        """,
        test_judge="""
        from judge import cards

        def test_cards():
            assert cards([]) == 0
        """,
    )
    assert lab.mutate({"0.001": "0.06"}, tries=1)["0.001"]["message"].startswith(message)
