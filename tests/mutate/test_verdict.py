"""A verdict is given only when it can be trusted, and the project is left as it was."""

import os
import subprocess
import sys
import time

import pytest

KILLED = ("judge.py", "--replace", '"link_card"', '"link_cart"')
JUDGE = "def count(rows):\n    return len(rows) + 0\n"
TEST = "from {} import count\n\ndef test_count():\n    assert count([]) == 0\n"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("test", "code", "words"),
    [
        ("def test_red():\n    assert 1 == 2", "tests-red", "test_judge.py::test_red fails before"),
        ("import nowhere", "tests-red", "No module named 'nowhere'"),
        ("import pytest\ndef test_skip():\n    pytest.skip()", "no-tests", "all were skipped"),
        ("import os\ndef test_exit():\n    os._exit(0)", "tests-red", "ends without a result"),
        ("def test_other():\n    pass", "not-loaded", "no test loads the mutated copy of judge.py"),
        (
            "import sys\nsys.path.insert(0, {root!r})\nimport judge\ndef test_it():\n    pass",
            "not-loaded",
            "They import {root}",
        ),
        (
            "import judge, os\ndef test_once():\n    os.mkdir({root!r} + '.once')",
            "tests-red",
            "fails when run again at the end",
        ),
    ],
)
def test_cant_judge(story, test, code, words):
    root = str(story.project.root)
    story.write(test_judge=test.format(root=root))
    error = story.error(*KILLED)
    assert error["code"] == code
    assert words.format(root=root) in error["message"]


@pytest.mark.usefixtures("untraced")
def test_failing_tests_can_be_left_out(story):
    red = (
        "import judge\ndef test_red():\n    assert judge.card_days([{'comment_kind': 1, 'ts': ''}])"
    )
    story.write(test_a=red, test_broken="import nowhere")
    ask = ("judge.py", "--replace", '"link_card"', '"comment_kind"', "--tries", 100)
    assert "pass --skip-failing" in story.error(*ask)["message"]
    result = story.project.run("mutate", *ask, "--skip-failing", "--json", exits=1).json
    assert result["notes"] == ["Left out 2 failing tests: test_broken.py, test_a.py::test_red."]
    (mutant,) = result["mutants"]
    assert (mutant["cause"], mutant["test"]["file"]) == ("fixture", "test_judge.py")
    assert "--skip-failing" in mutant["rerun"]


@pytest.mark.usefixtures("untraced")
def test_trouble_with_pytest_itself(story):
    assert "unrecognized arguments: --wrong" in story.error(*KILLED, "--", "--wrong")["message"]
    story.write(test_judge="import time\ntime.sleep(60)")
    assert story.error(*KILLED, "--timeout", "0.2")["code"] == "tests-hang"


@pytest.mark.usefixtures("untraced")
def test_every_mutant_is_counted_and_none_sees_another(lab):
    lab.project.write("data/state.txt", "clean")
    lab.write(
        judge="""
        import os, pathlib, shutil, time

        def count(rows):
            state = pathlib.Path("data/state.txt")
            assert state.read_text() == "clean" and not os.path.exists("litter")
            first = "a"
            state.write_text("dirty")
            os.mkdir("litter")
            second = "b"
            while len(rows) < 0:
                time.sleep(1)
            third = "c"
            return first + second
        """,
        test_judge="""
        import os, pytest
        from judge import count

        def test_count():
            result = count([])
            if result == "skipb":
                pytest.skip()
            assert result == "ab"
        """,
    )
    table = [
        ('"a"', '"skip"', "unknown"),
        ('"b"', '"x"', "killed"),
        ('os.mkdir("litter")', 'shutil.rmtree("data") or os._exit(0)', "killed"),
        ("< 0", "< 1", "timeout"),
        ('"c"', '"x"', "unknown"),
        ("first + second", "first +", "invalid"),
    ]
    before = contents(lab.project.root)
    lab.expect(table, "--timeout", lab.timeout, tries=20)
    (lab.project.root / "mutants.toml").unlink()
    assert contents(lab.project.root) == before


def test_only_the_tests_that_can_notice_are_run(lab, tmp_path_factory):
    log = tmp_path_factory.mktemp("log") / "log"
    lab.write(
        judge="""
        from functools import cache
        MEMO = {}

        def alone():
            return "a"

        def ordered():
            return "b".upper()

        @cache
        def cached():
            return "c"

        def fill():
            return "d"

        def memoised():
            if not MEMO:
                MEMO["value"] = fill()
            return MEMO["value"]

        def shared():
            return "e"
        """,
        test_judge=f"""
        import pytest, judge
        READY = []

        @pytest.fixture(scope="module")
        def shared():
            return judge.shared()

        def test_alone():
            assert judge.alone() == "a"

        def test_warm_up(shared):
            READY.append(judge.cached() + judge.memoised())

        def test_ordered():
            assert READY and judge.ordered() == "B"

        def test_kept(shared):
            assert judge.cached() + judge.memoised() + shared == "cde"

        def test_bystander():
            open({str(log)!r}, "a").write("ran ")
        """,
    )
    lab.expect([('"a"', '"a".lower()', "unknown")])
    assert log.read_text() == "ran " * 2  # before and after, but not for the mutant
    table = [(f'return "{letter}"', 'return "x"', "killed") for letter in "cde"]
    lab.expect([*table, ('"b"', '"B"', "unknown")])


def test_addopts_for_xdist_and_coverage(story, monkeypatch):
    options = "-p xdist.plugin -p pytest_cov.plugin -n 2 --cov=judge --cov-fail-under=100"
    story.write("pytest.ini", f"[pytest]\naddopts = {options}")
    test = str(story.project.root / "test_judge.py")
    story.expect([('"link_card"', '"comment_kind"', "fixture")], "--", test)


@pytest.mark.parametrize("install", ["editable", "copied", "stale"])
@pytest.mark.usefixtures("untraced")
def test_src_layout(lab, monkeypatch, tmp_path_factory, install):
    lab.write(**{"src/shop/__init__": "", "src/shop/judge": JUDGE, "src/shop/idle": "IDLE = 7"})
    lab.write("tests/test_judge.py", TEST.format("shop.judge"))
    site = lab.project.root / "src"
    if install != "editable":
        site = tmp_path_factory.mktemp("site-packages")
        (site / "shop").mkdir()
        (site / "shop/__init__.py").touch()
        (site / "shop/judge.py").write_bytes((JUDGE + "# older" * (install == "stale")).encode())
    monkeypatch.syspath_prepend(site)
    monkeypatch.syspath_prepend(lab.project.root)
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    if install == "stale":
        assert str(site) in lab.error("src", "--replace", "+ 0", "+ 1")["message"]
    else:
        lab.expect([("+ 0", "+ 1", "killed"), ("7", "8", "unreached")], files=["src"])


def test_a_judge_that_runs_as_a_script(lab):
    lab.write(
        judge="""
        def count():
            return 1 + len("a")

        def idle():
            return 2

        if __name__ == "__main__":
            print(count())
        """,
        test_judge="""
        import runpy, subprocess, sys

        def test_process():
            assert subprocess.check_output([sys.executable, "-S", "judge.py"]).strip() == b"2"

        def test_script():
            runpy.run_path("judge.py")
        """,
    )
    table = [("1 +", "2 +", "killed"), ('"a"', '"b"', "unknown"), ("2", "3", "unreached")]
    assert "in another process" in lab.expect(table)['"a"']["message"]
    lab.expect([("2", "3", "unreached")], "--quick")


@pytest.mark.usefixtures("untraced")
def test_tests_that_notice_the_recorder_still_get_a_verdict(lab):
    check = "    assert count.__code__.co_name == 'count'\n"
    lab.write(judge=JUDGE, test_judge=TEST.format("judge") + check)
    lab.expect([("+ 0", "+ 1", "killed"), ("len(rows)", "0", "unknown")])


def test_old_encodings_line_ends_and_no_fork(lab, monkeypatch):
    monkeypatch.setenv("FIXTURESMITH_NO_FORK", "1")
    code = "# coding: cp1252\ndef count(rows):\n    café = 'é'\n    return len(café) - 1\n"
    lab.project.write("judge.py", code.replace("\n", "\r\n").encode("cp1252"))
    lab.write(test_judge=TEST.format("judge"))
    found = lab.mutate({"'é'\n    return": "'éé'\n    return", "- 1": "- len('한')"}, exits=0)
    assert [mutant["result"] for mutant in found.values()] == ["killed", "invalid"]


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.usefixtures("untraced")
def test_a_killed_run_leaves_nothing_behind(lab, tmp_path_factory):
    scratch, signs = tmp_path_factory.mktemp("scratch"), tmp_path_factory.mktemp("signs")
    lab.write(judge=JUDGE, test_judge=TEST.format("judge"))
    before = contents(lab.project.root)
    hang = f"+ (open({str(signs / 'hanging')!r}, 'w').close() or __import__('time').sleep(600))"
    command = [sys.executable, "-m", "fixturesmith", "mutate", "judge.py", "--replace", "+ 0", hang]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(scratch)}) as process:
        wait_for((signs / "hanging").exists)
        process.kill()
    wait_for(lambda: not any(scratch.iterdir()))
    assert contents(lab.project.root) == before
