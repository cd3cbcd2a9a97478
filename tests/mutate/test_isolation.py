"""The parts that keep a run away from the user's own files."""

import os
import sys

import pytest

from fixturesmith._mutate.runner.copy import Copy
from fixturesmith._mutate.workspace import Workspace, remove_tree
from fixturesmith._rules.guard import Guard, Refused

needs_links = pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")


@needs_links
def test_a_copy_leaves_out_tools_and_keeps_links_inside_itself(project, tmp_path_factory):
    for name in ("data/rows", ".git/HEAD", "env/pyvenv.cfg", "__pycache__/judge.pyc"):
        project.write(name, "real")
    (project.root / "link").symlink_to(project.root / "data")
    os.mkfifo(project.root / "pipe")
    scratch = tmp_path_factory.mktemp("scratch")
    copy = Copy(project.root, scratch / "copy", scratch)
    names = sorted(path.name for path in copy.path.rglob("*"))
    assert names == [".git", "data", "link", "rows"]
    (copy.path / "link/rows").write_text("changed", "utf-8")
    assert project.read("data/rows") == "real"
    copy.restore()
    assert (copy.path / "data/rows").read_text("utf-8") == "real"


def test_two_versions_of_one_size_never_share_a_second(project, tmp_path_factory):
    project.write("judge.py", "a = 1")
    scratch = tmp_path_factory.mktemp("scratch")
    copy = Copy(project.root, scratch / "copy", scratch)
    seconds = [int((copy.path / "judge.py").stat().st_mtime)]
    for content in (b"a = 2", b"a = 3"):
        copy.write("judge.py", content)
        seconds.append(int((copy.path / "judge.py").stat().st_mtime))
        copy.restore()
    assert len(set(seconds)) == 3


def test_read_only_files_are_removed_too(project):
    project.write("home/locked/file", "").chmod(0o400)
    (project.root / "home/locked").chmod(0o500)
    remove_tree(project.root / "home")
    assert not (project.root / "home").exists()


def test_a_replay_may_only_change_the_copy(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)
    guard = Guard(Workspace(tmp_path / "home", "project").holds, "the project")
    inside, outside = str(tmp_path / "home" / "out"), str(tmp_path / "out")
    sys.audit("os.system", "ls")  # between replays, anything goes
    with guard.watching():
        guard.check("open", (outside, "r", os.O_RDONLY))
        guard.check("open", (os.devnull, "w", os.O_WRONLY))
        guard.check("open", (inside, "w", os.O_WRONLY))
        for event in (("socket.connect", ()), ("os.rename", (inside, outside))):
            with pytest.raises(Refused):
                guard.check(*event)
    assert guard.written == {inside}


def test_a_library_that_the_tests_replace_stays_replaced(lab):
    lab.write(
        conftest="import sys, types\nsys.modules.setdefault('pandas', types.SimpleNamespace(N=1))",
        judge="import pandas\ndef count(): return pandas.N + 1",
        test_judge="from judge import count\ndef test_it(): assert count() > 0",
    )
    assert lab.mutate({"+ 1": "+ 2"})["+ 1"]["result"] == "survived"
