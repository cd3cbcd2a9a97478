"""The hook, run by the real pre-commit."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import yaml

from fixturesmith._check.selection import SUFFIXES, TEST_PATH

ROOT = Path(__file__).parents[2]
THIN = 'count([{"ts": "2026-03-02", "link_card": {"url": "u", "title": "t"}}])\n'
# Installing these would take most of the test's time.
UNUSED_BY_CHECK = re.compile(r'"(hypothesis|jsonschema|mypy|numpy|pandas|setuptools)>=[\d.]+",?')


def git(*arguments, cwd=None):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    command = ["git", *identity, "-c", "commit.gpgsign=false", *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")


def commit(cwd=None):
    git("add", ".", cwd=cwd)
    return git("commit", "-m", "Change", cwd=cwd)


def published(folder):
    """A repository with the working tree's package, so that uncommitted changes are tested."""
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "fixturesmith", folder / "fixturesmith", ignore=ignored)
    for name in ("README.md", "LICENSE", "hatch_build.py", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, folder)
    settings = UNUSED_BY_CHECK.sub("", (ROOT / "pyproject.toml").read_text("utf-8"))
    (folder / "pyproject.toml").write_text(settings, "utf-8")
    git("init", cwd=folder)
    commit(folder)
    return {"repo": str(folder), "rev": git("rev-parse", "HEAD", cwd=folder).stdout.strip()}


def test_a_thin_fixture_blocks_the_commit_until_it_is_fixed(shaped, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path_factory.mktemp("pre-commit")))
    monkeypatch.setenv("PIP_NO_COMPILE", "0")  # pip reads this as "don't compile", which is quick
    repo = published(tmp_path_factory.mktemp("hook")) | {"hooks": [{"id": "fixturesmith-check"}]}
    shaped.write(".pre-commit-config.yaml", yaml.safe_dump({"repos": [repo]}))
    git("init")
    subprocess.run([sys.executable, "-m", "pre_commit", "install"], check=True, capture_output=True)
    shaped.write("tests/test_it.py", THIN)

    blocked = commit()
    assert "tests/test_it.py:1: thin-row: link_card without comment_kind" in blocked.stderr
    assert blocked.returncode == 1
    shaped.run("check", "--fix", exits=1)
    assert commit().returncode == 0

    # The shape file changes, and a test that is not in the commit is rechecked.
    grown = [row | {"region": "eu"} for row in shaped.rows("tests/fixtures/posts.jsonl")]
    shaped.run("sample", shaped.write("ledger/posts.jsonl", grown), "--force")
    git("add", "tests/fixtures")
    blocked = git("commit", "-m", "Change")
    assert "tests/test_it.py:1: thin-row: lacks region" in blocked.stderr
    assert blocked.returncode == 1


def test_the_second_hook_runs_the_projects_own_install(shaped, tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("pre-commit")
    monkeypatch.setenv("PRE_COMMIT_HOME", str(home))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    source = tmp_path_factory.mktemp("hook")
    shutil.copy(ROOT / ".pre-commit-hooks.yaml", source)  # no package, so nothing can be installed
    git("init", cwd=source)
    commit(source)
    git("init")
    shaped.write("tests/test_it.py", THIN)
    git("add", ".")
    command = [sys.executable, "-m", "pre_commit", "try-repo", source, "fixturesmith-check-system"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert "tests/test_it.py:1: thin-row" in done.stdout


def test_the_hook_passes_the_files_that_check_would_find():
    hook, _ = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text("utf-8"))
    folders = ("", "src/", "tests/", "a/test/b/", "testing/", "fixtures/", "testdata/", "latest/")
    stems = ("test_a", "a_test", "tests", "conftest", "app", "contest")
    for path in (f + s + e for f in folders for s in stems for e in (*SUFFIXES, ".md")):
        is_found = bool(TEST_PATH.search(path)) and path.endswith(SUFFIXES)
        assert bool(re.search(hook["files"], path)) == is_found, path
