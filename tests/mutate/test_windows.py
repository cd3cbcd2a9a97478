"""What only goes wrong on Windows."""

import json
import subprocess
import sys

import pytest

from fixturesmith._report.shell import for_cmd

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="it needs Windows' locks or cmd")
WORDS = {
    "judge.py": "judge.py",
    "a b": '"a b"',
    "n>0": '"n>0"',
    '"a" in r|s': '^"\\^"a\\^" in r^|s^"',
    "%PATH%": "^%PATH^%",
}


def test_words_are_quoted_for_cmd():
    assert {word: for_cmd(word) for word in WORDS} == WORDS


@on_windows
def test_cmd_passes_the_words_on_as_they_were(project):
    project.write("echo.py", "import json, sys; print(json.dumps(sys.argv[1:]))")
    words = [word for word in WORDS if "%" not in word]  # Wine's cmd expands it, carets or not
    line = " ".join(map(for_cmd, [sys.executable, "echo.py", *words]))
    assert json.loads(subprocess.check_output(line, shell=True)) == words


@on_windows
def test_a_child_that_holds_a_file_does_not_end_the_run(story):
    story.write(
        test_child="""
        import subprocess, sys

        def test_leaves_a_child():
            code = "import time; f = open('held.txt', 'w'); print(flush=True); time.sleep(60)"
            subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE).stdout.readline()
        """
    )
    story.expect([('"link_card"', '"link_cart"', "killed")], exits=0)


@on_windows
def test_a_locked_file_is_left_out_and_named(story):
    import _winapi

    path = str(story.project.write("open.xlsx", "data"))
    handle = _winapi.CreateFile(path, _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        ask = ("mutate", "judge.py", "--replace", '"link_card"', '"link_cart"')
        assert "ran without open.xlsx" in story.project.run(*ask).out
    finally:
        _winapi.CloseHandle(handle)
