"""The README and docs/ are true: their examples run, and they name all that a user can meet."""

import dataclasses
import os
import re
import shlex
import shutil
import subprocess
import sys
from itertools import groupby

import pytest
from conftest import SAMPLES
from test_surface import ERROR_CODES, VARIABLES

import fixturesmith
from fixturesmith import strategies
from fixturesmith._cli.commands import parser
from fixturesmith._core.settings import Settings

ROOT = SAMPLES.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)
COMMANDS = parser().commands


def blocks(page):
    return re.findall(r"^```(console|python)\n(.*?)^```$", page.read_text("utf-8"), re.M | re.S)


def python(*arguments):
    # Measuring coverage here would be slow, and an example is no substitute for a test.
    variables = {name: value for name, value in os.environ.items() if "COVERAGE" not in name}
    variables |= {"PYTHONIOENCODING": "utf-8", "PYTEST_ADDOPTS": ""}
    variables["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"  # no example needs one, and they load slowly
    done = subprocess.run(
        [sys.executable, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env=variables,
    )
    return done.returncode, done.stdout


def as_pattern(shown):
    """`...` stands for any text; alone on a line, for any lines."""
    lines = (
        r"(?:.*\n)*?" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + r"\n"
        for line in shown.splitlines()
    )
    return "".join(lines)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda p: p.name)
def test_the_examples_run(project, page):
    shutil.copytree(
        SAMPLES, project.root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("tests")
    )
    for language, run in groupby(blocks(page), key=lambda block: block[0]):
        text = "".join(text for _, text in run)
        if language == "python":
            runner = ["-m", "pytest", "-q"] if "def test_" in text else []
            status, printed = python(*runner, project.write("example.py", text))
            assert status == 0, printed
            continue
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
            _, printed = python("-m", *shlex.split(command))
            assert re.fullmatch(as_pattern(shown), printed), f"$ {command}\n{printed}"


def test_ci_runs_the_readmes_test_command():
    assert "pip install nox && nox" in PAGES[0].read_text("utf-8")
    assert "pip install --quiet nox && nox" in (ROOT / ".ci/run").read_text("utf-8")


def test_this_projects_own_fixture_is_current(project):
    project.run("sample", SAMPLES / "posts.jsonl")
    for name in ("tests/fixtures/posts.jsonl", "tests/fixtures/posts.shape.json"):
        assert project.read(name) == (ROOT / name).read_text("utf-8")


def undocumented(words):
    return sorted(
        w for w in set(words) if not re.search(rf"(?<![\w-]){re.escape(w)}(?![\w-])", MANUAL)
    )


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_flag_is_documented(name):
    flags = [
        flag
        for parameter in COMMANDS[name].params
        for flag in (*parameter.opts, *parameter.secondary_opts)
        if flag.startswith("-")
    ]
    assert undocumented([f"fixturesmith {name}", *flags]) == []


def test_every_public_name_and_setting_is_documented():
    keys = [e.name.replace("_", "-") for e in dataclasses.fields(Settings) if e.name != "mentioned"]
    names = [*fixturesmith.__all__, *strategies.__all__, *keys]
    assert [name for name in names if not re.search(rf"`(--)?{name}\b", MANUAL)] == []


def test_every_error_and_variable_is_documented():
    assert undocumented(f"| `{code}`" for code in ERROR_CODES.split()) == []
    assert undocumented(f"FIXTURESMITH_{name}" for name in VARIABLES.split()) == []


def test_every_link_leads_somewhere():
    for page in PAGES:
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            headings = re.findall(
                r"^#+ (.*)", (page.parent / (name or page)).read_text("utf-8"), re.M
            )
            anchors = {re.sub(r"[^\w -]", "", each).replace(" ", "-").lower() for each in headings}
            assert not anchor or anchor in anchors, f"{page.name}: {name}#{anchor}"
    assert undocumented(f"docs/{page.name}" for page in PAGES[1:]) == []
