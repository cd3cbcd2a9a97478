import json

import pytest
from conftest import SAMPLES

import fixturesmith
from fixturesmith._api.shape import model_of

FORMATS = SAMPLES.parent / "tests/shape/formats"
SHAPE = "tests/fixtures/posts.shape.json"


@pytest.fixture
def document(project):
    project.sample_posts()
    return json.loads(project.read(SHAPE))


def test_it_shows_what_the_ledger_shows(project, document):
    from_ledger = project.run("shape", SAMPLES / "posts.jsonl", "--all").out
    assert project.run("shape", SHAPE, "--all").out == from_ledger
    project.write("renamed.json", project.read(SHAPE))
    assert project.run("shape", "renamed.json", "--all").out == from_ledger


def test_a_flag_that_needs_the_ledger_is_refused(project, document):
    said = project.run("shape", SHAPE, "--mask", "chars", exits=2).err
    assert "--mask needs the real ledger" in said


def test_it_is_sorted_with_one_entry_on_a_line(project, document):
    fields = [field["path"] for field in document["fields"]]
    assert fields == sorted(fields)
    lines = {line.strip().rstrip(",") for line in project.read(SHAPE).splitlines()}
    assert {json.dumps(each) for each in document["fields"] + document["invariants"]} <= lines


def test_format_version_1_still_opens():
    shape = fixturesmith.load_shape(FORMATS / "version-1.json")
    assert (shape.name, shape.rows, len(model_of(shape).fields)) == ("posts", 240, 17)
    assert "comment_kind" in shape.row(link_card=fixturesmith.PRESENT)


def test_a_ledger_has_not_drifted_from_its_shape_of_version_1(project):
    project.run("drift", SAMPLES / "posts.jsonl", "--shape", FORMATS / "version-1.json")


def test_format_version_2_still_opens():
    shape = fixturesmith.load_shape(FORMATS / "version-2.json")
    assert model_of(shape).traits
    _, second = shape.ledger({"Balance": "10.00"}, {"Paid in": "2.50"})
    assert second["Balance"] == "12.50"


def edited(**changes):
    return lambda document: json.dumps(document | changes)


def with_field(**changes):
    return lambda d: json.dumps(d | {"fields": [each | changes for each in d["fields"]]})


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda d: json.dumps(d)[:200], "posts.shape.json:1: damaged shape file: it is not JSON"),
        (lambda d: "{\n<<<<<<< HEAD\n", "merge conflict"),
        (lambda d: b"\xff\xff{", "not JSON text"),
        (lambda d: "[]", 'lacks "format"'),
        (edited(version=3), "format version 3, and this fixturesmith reads up to 2. Upgrade"),
        (edited(rows="many"), "at $.rows"),
        (edited(variants=[{"example": 999, "rows": 1}]), "example is missing"),
        (edited(clock="id"), "clock is not a time field"),
        (lambda d: json.dumps(d | {"fields": d["fields"][1:]}), "approved_by is named"),
        (with_field(layout="%Q"), "ts has an unknown layout"),
        (with_field(path="a..b"), "is not a path"),
    ],
)
def test_a_damaged_or_newer_file_is_a_clear_error(project, document, damage, message):
    project.write(SHAPE, damage(document))
    assert message in project.run("shape", SHAPE, exits=2).err


def test_a_missing_file_names_the_command_that_makes_one(project):
    with pytest.raises(fixturesmith.Error, match="fixturesmith sample LEDGER"):
        fixturesmith.load_shape("nowhere.shape.json")
