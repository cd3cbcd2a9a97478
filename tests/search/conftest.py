import sys
from pathlib import Path

import pytest

import fixturesmith
from fixturesmith._rules.rule import DEFAULT_TRIES

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture(scope="session")
def posts():
    return fixturesmith.infer(SAMPLES / "posts.jsonl")


@pytest.fixture(scope="session")
def bank():
    return fixturesmith.infer(SAMPLES / "bank.csv")


@pytest.fixture
def few_tries(monkeypatch):
    """For what has no option for the budget."""
    monkeypatch.setitem(DEFAULT_TRIES, "rows", 900)


@pytest.fixture
def judged(project, monkeypatch):
    """A project with the sample ledgers and judge. What a test imports from it is forgotten."""
    project.copy("posts.jsonl", "bank.csv", "judge.py")
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield project
    for name, module in list(sys.modules.items()):
        if str(project.root) in str(vars(module).get("__file__") if module else ""):
            del sys.modules[name]
