import sys

import pytest


@pytest.fixture(autouse=True)
def _forget_the_projects_modules(project, monkeypatch):
    """Each test has its own `usage` or `judge`."""
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__file__", "")).startswith(str(project.root)):
            del sys.modules[name]


@pytest.fixture
def session(project):
    """A project with the sample log, and its count that takes each reply's first row."""
    project.copy("session.jsonl", "usage.py")
    return project
