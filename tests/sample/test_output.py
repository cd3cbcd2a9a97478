"""Which files `sample` writes, and which it leaves alone."""

import gzip
import json
from pathlib import Path

import pytest
from conftest import SAMPLES

POSTS = SAMPLES / "posts.jsonl"
FIXTURE, SHAPE = "tests/fixtures/posts.jsonl", "tests/fixtures/posts.shape.json"


def written(project):
    return {path.name: path.read_bytes() for path in (project.root / "tests/fixtures").iterdir()}


def test_the_same_bytes_whatever_the_hash_seed_the_walk_or_the_source(project):
    project.run("sample", POSTS)
    first = written(project)
    assert set(first) == {"posts.jsonl", "posts.shape.json"}
    project.spawn("sample", POSTS, env={"PYTHONHASHSEED": "1", "FIXTURESMITH_PURE_PYTHON": ""})
    assert written(project) == first
    project.spawn(
        "sample", "-", "-o", FIXTURE, stdin=POSTS.read_bytes(), env={"PYTHONHASHSEED": "2"}
    )
    assert written(project) == first
    project.run("sample", project.write("posts.jsonl.gz", gzip.compress(POSTS.read_bytes())))
    assert written(project) == first


def test_several_files_are_one_ledger(project):
    files = project.write("a.jsonl", [{"x": 1}]), project.write("b.jsonl", [{"y": 1}])
    assert "b.jsonl:1  shows y" in project.run("sample", *files).out
    assert project.rows("tests/fixtures/a.jsonl") == [{"x": 1}, {"y": 1}]


def test_what_was_set_aside_is_said(project):
    ledger = project.write("a.jsonl", '{"x": 1}\nno\nno\n{"x": 2}\nno\n{"x": 3}\n')
    assert "a.jsonl: set aside lines 2-3, 5: " in project.run("sample", ledger, "--skip-bad").err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["posts.jsonl", "-o", "posts.jsonl", "--force"], "posts.jsonl is the ledger itself"),
        (["posts.jsonl", "-o", "."], "posts.jsonl is the ledger itself"),
        (["posts.jsonl", "-o", "out.csv"], "ends in .jsonl"),
        (["posts.jsonl", "-o", "posts.jsonl/out.jsonl"], "can't write"),
        (["empty.jsonl"], "no rows in empty.jsonl"),
    ],
)
def test_refusals_change_nothing(project, arguments, message):
    project.copy("posts.jsonl")
    project.write("empty.jsonl", "\n")
    assert message in project.run("sample", *arguments, "--json", exits=2).json["error"]["message"]
    assert {path.name for path in project.root.iterdir()} == {"posts.jsonl", "empty.jsonl"}
    assert project.read("posts.jsonl") == POSTS.read_text("utf-8")


def test_standard_input_needs_a_name(project):
    assert "-o FILE" in project.spawn("sample", "-", stdin=b"{}\n", exits=2).err


@pytest.mark.parametrize(
    ("name", "edit", "message"),
    [
        (FIXTURE, lambda text: text + "{}\n", "edited by someone else"),
        (SHAPE, lambda text: text.replace('"rows": 240', '"rows": 241'), "was edited"),
        (SHAPE, lambda text: "my notes", "is not a shape file"),
    ],
)
def test_an_edited_file_needs_force(project, name, edit, message):
    project.sample_posts()
    ours = written(project)
    project.write(name, edit(project.read(name)))
    theirs = written(project)
    assert message in project.run("sample", POSTS, exits=2).err
    assert written(project) == theirs
    project.run("sample", POSTS, "--force")
    assert written(project) == ours


def test_line_ends_and_formatting_are_no_edit(project):
    project.sample_posts()
    project.write(FIXTURE, project.read(FIXTURE).replace("\n", "\r\n"))
    project.write(SHAPE, json.dumps(json.loads(project.read(SHAPE)), indent=4, sort_keys=True))
    project.run("sample", POSTS, "--rows", 3)
    assert len(project.rows(FIXTURE)) == 3


@pytest.mark.parametrize(
    ("name", "rows"),
    [("other.jsonl", POSTS.read_bytes()), ("posts.jsonl", [{"z": 1}])],
    ids=["name", "fields"],
)
def test_the_shape_of_another_ledger_is_not_replaced(project, name, rows):
    project.sample_posts()
    said = project.run("sample", project.write(name, rows), "-o", FIXTURE, exits=2).err
    assert "came from another ledger (posts" in said


def test_a_newer_shape_file_is_not_replaced(project):
    project.write(SHAPE, '{"format": "fixturesmith-shape", "version": 9}')
    assert "Upgrade" in project.run("sample", POSTS, exits=2).err


def test_when_the_second_file_fails_the_first_is_as_it_was(project):
    project.sample_posts()
    before = project.read(FIXTURE)
    (project.root / SHAPE).unlink()
    (project.root / SHAPE).mkdir()
    assert "No file changed" in project.run("sample", POSTS, "--rows", 2, "--force", exits=2).err
    assert project.read(FIXTURE) == before
    assert len(list((project.root / "tests/fixtures").iterdir())) == 2


def test_an_interrupt_between_the_two_files_puts_the_first_back(project, monkeypatch):
    project.sample_posts()
    before, replace = written(project), Path.replace

    def interrupted(draft, target):
        if draft.suffix == ".new" and target.name == "posts.shape.json":
            raise KeyboardInterrupt
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", interrupted)
    project.run("sample", POSTS, "--rows", 2, exits=130)
    assert written(project) == before


def test_a_hook_that_trims_white_space_makes_no_edit(project):
    text = "Statement \n\nday,amount,note\n" + "".join(
        f"2026-01-0{n},{n}.50,paid \n" for n in range(1, 8)
    )
    project.run("sample", project.write("a.csv", text))
    written = project.read("tests/fixtures/a.csv")
    assert " \n" in written
    project.write("tests/fixtures/a.csv", written.replace(" \n", "\n"))
    project.run("sample", project.write("a.csv", text + "2026-01-09,-4.00,\n"))
