"""A project with the sample shapes, and a way to run chosen mutants in it."""

import json
from textwrap import dedent

import pytest

SHAPES = {}


class Lab:
    def __init__(self, project):
        self.project = project

    def sample(self, ledger):
        """Give the project the shape of a sample ledger, which is learned only once."""
        name = f"tests/fixtures/{ledger.partition('.')[0]}.shape.json"
        if ledger not in SHAPES:
            self.project.copy(ledger)
            self.project.run("sample", ledger)
            (self.project.root / ledger).unlink()
            SHAPES[ledger] = self.project.read(name)
        self.project.write(name, SHAPES[ledger])

    def write(self, name="", text="", **modules):
        files = {f"{module}.py": code for module, code in modules.items()}
        for path, code in (files or {name: text}).items():
            self.project.write(path, dedent(code).lstrip("\n"))

    def mutate(self, edits, *arguments, files=("judge.py",), exits=1):
        """Run one mutant for each original text, and return what became of it under that text."""
        tables = (
            f"[[mutant]]\noriginal = {json.dumps(old)}\nreplacement = {json.dumps(new)}\n"
            for old, new in edits.items()
        )
        self.project.write("mutants.toml", "".join(tables))
        flags = ("--mutants", "mutants.toml", "--json", "--tries", "500")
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

    def error(self, *arguments):
        return self.project.run("mutate", "--json", *arguments, exits=2).json["error"]


@pytest.fixture
def lab(project, monkeypatch):
    # Loading every installed plugin would double the time of each run of pytest.
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    lab = Lab(project)
    lab.sample("posts.jsonl")
    return lab


@pytest.fixture
def story(lab):
    lab.project.copy("judge.py", "test_judge.py")
    return lab
