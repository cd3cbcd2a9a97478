"""What all commands share: settings, help, exit codes and consoles."""

import os
import re
import subprocess
import sys

import pytest
from conftest import FIXTURES, SAMPLES

import fixturesmith
from fixturesmith._cli import commands

COMMANDS = [command.__name__ for command in commands.COMMANDS]
SECTIONS = ["Arguments", "Options", "Masking", "Reading", "Large"]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example_and_json(project, command):
    shown = project.run(command, "--help").out
    assert f"fixturesmith {command} " in shown.partition("Example")[2]
    assert "--json" in shown
    assert not re.search(r"[<>{}]|None", shown), "Python's types are no help"
    assert shown.isascii()


def test_help_is_in_sections_and_gives_defaults(project):
    shown = project.run("schema", "-h").out
    assert shown.startswith("Usage: fixturesmith schema [OPTIONS] SOURCE\n")
    assert re.findall(r"^(\w+).*:$", shown, re.M) == SECTIONS
    assert {"2020-12", "64"} < set(re.findall(r"\(default:\s+(.*?)\)", shown))


def test_a_bad_value_is_explained_in_sentences(project):
    said = project.run("schema", "x.jsonl", "--draft", "4", exits=2).err
    assert "'--draft': '4' is not one of '2020-12', '7'. See `fixturesmith schema --help`." in said


@pytest.mark.parametrize("flags", [[], ["--strict"], ["--fix"]])
def test_the_hooks_shortcut_does_what_the_parser_would(project, flags):
    project.sample_posts()
    results = []
    for forces_the_parser in ([], ["--format", "text"]):
        project.write("test_a.py", 'row = {"event": "post", "channel": "threads", "chars": 1}\n')
        result = project.run("check", *flags, "test_a.py", *forces_the_parser, exits=1)
        results.append((result, project.read("test_a.py")))
    assert results[0] == results[1]


def test_the_hook_imports_nothing_heavy(project):
    project.sample_posts()
    imports = project.spawn("check", "tests", env={"PYTHONPROFILEIMPORTTIME": "1"}).err
    modules = set(re.findall(r"\| +(\w+)$", imports, re.M))
    assert "fixturesmith" in modules
    assert not modules & {"hypothesis", "jsonschema", "pandas", "pydantic", "rich", "typer"}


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
    monkeypatch.setattr("fixturesmith._source.open_source", fail)
    result = project.run("shape", "x.jsonl", exits=code)
    assert "private" not in result.err
    assert ("a bug in fixturesmith: KeyError" in result.err) == (code == 3)


@pytest.mark.parametrize(
    ("encoding", "shown"),
    [("cp1252", "\\uc11c é"), ("cp949", "서 \\xe9"), ("ascii", "\\uc11c \\xe9")],
)
def test_output_survives_a_legacy_console(project, encoding, shown):
    ledger = project.write("x.jsonl", [{"서 é 🎄": 1}])
    assert f"{shown} \\U0001f384" in project.run("shape", ledger, encoding=encoding).out
    assert shown in project.run("shape", "서 é.jsonl", encoding=encoding, exits=2).err
    as_json = project.run("shape", ledger, "--json", encoding=encoding).json
    assert as_json["fields"][0]["path"] == "서 é 🎄"


def test_a_closed_pipe_is_no_error(project):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "fixturesmith", "shape", FIXTURES / "posts.shape.json"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_a_progress_bar_and_no_colour_on_request(project, no_color):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "fixturesmith", "shape", FIXTURES / "posts.shape.json"]
    variables = os.environ | {"TERM": "xterm", "COLORTERM": "", "NO_COLOR": no_color}
    if not no_color:
        del variables["NO_COLOR"]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=theirs, env=variables)
    shown = os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)
    assert b"Reading posts.shape.json" in shown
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
        ("[tool.fixturesmith.ledgers.a]\nignore = {}", "belongs under [tool.fixturesmith]"),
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


def test_wildcards_need_no_shell(project):
    for day in (2, 1):
        project.write(f"logs [old]/day{day}.jsonl", [{"n": day}])
    project.write("src/judge.py", "def days(rows):\n    return len(rows) > 1\n")
    logs = "logs [old]/*.jsonl"
    assert project.run("sample", logs, "--json").json["fixture"] == "tests/fixtures/day1.jsonl"
    for same in (logs, "logs [old]/**", "**/**/logs*/*.jsonl"):
        assert "2 rows" in project.run("drift", same).out
    assert project.run("check", "tests/*/day?.jsonl", "--json").json["checked"]["files"] == 1
    assert "judge.py" in project.run("mutate", "**/*.py", "--list").out
    project.run("audit", "tests/**/*.json", "--against", logs)
    assert "*.csv: no such file" in project.run("sample", "*.csv", exits=2).err
