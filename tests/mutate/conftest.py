"""A project with the sample shapes, and a way to run chosen mutants in it."""

import json
import os
import subprocess
import sys
from textwrap import dedent

import pytest

UNUSED_PLUGINS = (
    *("cacheprovider", "stepwise", "faulthandler", "junitxml", "pastebin", "legacypath"),
    *("recwarn", "setuponly", "setupplan", "unraisableexception", "threadexception"),
)


class Lab:
    # Seconds that only a mutant which hangs takes. Without fork, each run starts Python anew.
    timeout = 4 if hasattr(os, "fork") else 20

    def __init__(self, project):
        self.project = project

    def sample(self, ledger):
        self.project.copy(ledger)
        self.project.run("sample", ledger)

    def write(self, name="", text="", **modules):
        files = {f"{module}.py": code for module, code in modules.items()}
        for path, code in (files or {name: text}).items():
            self.project.write(path, dedent(code).lstrip("\n"))

    def write_mutants(self, edits):
        tables = (
            f"[[mutant]]\noriginal = {json.dumps(old)}\nreplacement = {json.dumps(new)}\n"
            for old, new in edits.items()
        )
        self.project.write("mutants.toml", "".join(tables))

    def mutate(self, edits, *arguments, files=("judge.py",), tries=400, jobs=1, exits=1):
        """Run one mutant for each original text, and return what became of it under that text."""
        self.write_mutants(edits)
        flags = ("--mutants", "mutants.toml", "--json", "--tries", tries, "--jobs", jobs)
        result = self.project.run("mutate", *files, *flags, *arguments, exits=exits).json
        found = {mutant["original"]: mutant for mutant in result["mutants"]}
        assert len(found) == len(result["mutants"]) == len(edits)
        return found

    def expect(self, table, *arguments, **options):
        """Each row of the table is an original, its replacement, and the result or cause."""
        found = self.mutate({old: new for old, new, _ in table}, *arguments, **options)
        got = {old: mutant["cause"] or mutant["result"] for old, mutant in found.items()}
        messages = "\n".join(f"{old}: {mutant['message']}" for old, mutant in found.items())
        assert got == {old: wanted for old, _, wanted in table}, messages
        return found

    def paste(self, command, exits=0):
        """What a printed command prints when it is given to the shell."""
        line = f'"{sys.executable}" -m {command}'
        ran = subprocess.run(line, shell=True, stdout=subprocess.PIPE, encoding="utf-8")
        assert ran.returncode == exits, ran.stdout
        return ran.stdout

    def error(self, *arguments):
        return self.project.run("mutate", "--json", *arguments, exits=2).json["error"]


@pytest.fixture
def lab(project, monkeypatch):
    # Loading every plugin would double the time of each run of pytest.
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.setenv("PYTEST_ADDOPTS", " ".join(f"-p no:{name}" for name in UNUSED_PLUGINS))
    # On a busy machine, a report would otherwise name its survivors twice.
    monkeypatch.setattr("fixturesmith._mutate.run.PATIENCE_SECONDS", 999)
    project.sample_posts()
    return Lab(project)


@pytest.fixture
def untraced(monkeypatch):
    """For tests of the command's own process. Coverage doubles the cost of each child."""
    for name in [name for name in os.environ if name.startswith("COVERAGE_PROCESS")]:
        monkeypatch.delenv(name)


@pytest.fixture
def story(lab):
    lab.project.copy("judge.py", "test_judge.py")
    return lab
