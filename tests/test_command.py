"""What all commands share: settings, help, exit codes and consoles."""

import os
import re
import subprocess
import sys

import pytest
from conftest import SAMPLES

import fixturesmith
from fixturesmith._cli import main

COMMANDS = [command.__name__ for command in main.COMMANDS]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example_and_json(project, command):
    shown = project.run(command, "--help").out
    assert f"fixturesmith {command} " in shown.partition("Example")[2]
    assert "--json" in shown


def test_no_command_is_bad_usage(project):
    assert "Start with" in project.run(exits=2).err
    assert project.run("shape", "--json", exits=2).json["error"]["code"] == "usage"


def test_the_version_says_which_walk_is_in_use(project):
    assert (
        project.run("--version").out == f"fixturesmith {fixturesmith.__version__} (plain Python)\n"
    )


def test_shell_completion(project):
    asked = {
        "_FIXTURESMITH_COMPLETE": "complete_bash",
        "COMP_WORDS": "fixturesmith sam",
        "COMP_CWORD": "1",
    }
    assert project.spawn(env=asked).out.split() == ["sample"]


@pytest.mark.parametrize(("raised", "code"), [(KeyboardInterrupt, 130), (KeyError("private"), 3)])
def test_interrupts_and_bugs_have_their_own_exit_codes(project, monkeypatch, raised, code):
    def fail(*arguments):
        raise raised

    monkeypatch.delenv("FIXTURESMITH_DEBUG")
    monkeypatch.setattr("fixturesmith._sample.source.open_source", fail)
    result = project.run("shape", "x.jsonl", exits=code)
    assert "private" not in result.err
    assert ("a bug in fixturesmith: KeyError" in result.err) == (code == 3)


@pytest.mark.parametrize("encoding", ["cp1252", "cp949", "ascii"])
def test_output_survives_a_legacy_console(project, encoding):
    ledger = project.write("x.jsonl", [{"서울 é 🎄": 1}])
    assert "\\U0001f384" in project.spawn("shape", ledger, env={"PYTHONIOENCODING": encoding}).out


def test_a_closed_pipe_is_no_error(project):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "fixturesmith", "shape", SAMPLES / "posts.jsonl"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_a_progress_bar_and_no_colour_on_request(project, no_color):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "fixturesmith", "shape", SAMPLES / "posts.jsonl"]
    variables = os.environ | {"TERM": "xterm", "COLORTERM": "", "NO_COLOR": no_color}
    if not no_color:
        del variables["NO_COLOR"]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=theirs, env=variables)
    shown = os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)
    assert b"Reading posts.jsonl" in shown
    assert bool(re.search(rb"\x1b\[[39]\d", shown)) == (not no_color)
    assert b"\x1b" not in done.stdout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "[tool.fixturesmith]\nalow = []",
            "alow is not a fixturesmith setting. Did you mean allow?",
        ),
        ('[tool.fixturesmith]\nallow = "a"', "allow must be a list of strings"),
        ("[tool.fixturesmith]\nrows = true", "rows must be a whole number"),
        ("[tool.fixturesmith]\nrows = 0", "rows must be a whole number from 1"),
        ("[tool.fixturesmith]\nignore = []", "a table of lists"),
        ("[tool.fixturesmith.ledgers.other]\nskip-bad = 1", "true or false"),
        ("[tool.fixturesmith]\nledgers = 1", "one table per ledger"),
        ("[tool]\nfixturesmith = 1", "must be a table"),
        ('[tool.fixturesmith]\nscheduler = "x"', "not a fixturesmith setting"),
        ("[tool", "can't be read"),
    ],
)
def test_bad_settings_are_named(project, text, message):
    project.write("pyproject.toml", text)
    assert message in project.run("shape", SAMPLES / "posts.jsonl", exits=2).err


def test_a_flag_beats_the_ledgers_table_which_beats_the_projects(project):
    tables = "[tool.fixturesmith]\nrows = 2\n[tool.fixturesmith.ledgers.posts]\nrows = 3\n"
    project.write("pyproject.toml", tables)
    runs = [["bank.csv"], ["posts.jsonl"], ["posts.jsonl", "--rows", 4]]
    sizes = [
        project.run("sample", SAMPLES / a, *rest, "--json").json["chosen"] for a, *rest in runs
    ]
    assert list(map(len, sizes)) == [2, 3, 4]


def test_public_names():
    assert set(fixturesmith.__all__) <= set(dir(fixturesmith))
    assert all(getattr(fixturesmith, name) for name in fixturesmith.__all__)
    assert not hasattr(fixturesmith, "learn")
