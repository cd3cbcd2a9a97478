"""What `drift` leaves unread changes nothing in what it reports."""

import random

import pytest

from fixturesmith._drift import scan, values


def visits(count, start=0, **rates):
    draw = random.Random(start)
    rows = []
    for number in range(start, start + count):
        row = {"id": f"v{number}", "page": draw.choice(["home", "cart"]), "user": {"age": number}}
        if row["page"] == "cart":
            row["items"] = [{"size": draw.choice("SML")} for _ in range(draw.randrange(3))]
        for name, rate in ({"often": 0.9, "seldom": 0.03} | rates).items():
            if draw.random() < rate:
                row["user"][name] = number
        rows.append(row)
    return rows


OLD = visits(400)


def drift(project, rows, exits):
    project.write("visits.jsonl", rows)
    return project.run("drift", "visits.jsonl", "--json", exits=exits).json


@pytest.mark.parametrize(
    ("rows", "exits"),
    [
        (OLD + visits(200, 400), 0),
        (OLD + visits(12, 400, often=0), 1),
        (OLD + visits(900, 400, seldom=0), 1),
        (visits(150, 400), 0),
        (visits(100, 400) + visits(12, 500, often=0), 1),
    ],
    ids=["unchanged", "a short stretch", "a long stretch", "rotated", "rotated with a stretch"],
)
def test_the_report_is_that_of_judging_every_row(project, monkeypatch, rows, exits):
    project.run("sample", project.write("visits.jsonl", OLD))
    with monkeypatch.context() as patch:
        patch.setattr(scan, "_MAX_NEWEST_ROWS", 40)
        patch.delattr(scan, "row_violations")  # no row may need the judge
        quick = drift(project, rows, exits)
    monkeypatch.setattr(scan, "are_rows_in_doubt", lambda old, new: True)
    assert drift(project, rows, exits) == quick


def test_a_lone_repeat_is_found_among_more_keys_than_can_be_remembered(project, monkeypatch):
    project.run("sample", project.write("visits.jsonl", OLD))
    monkeypatch.setattr(values, "_MAX_KEY_VALUES", 5)
    result = drift(project, [*OLD, OLD[7]], exits=1)
    assert [(each["line"], each["fields"]) for each in result["changes"]] == [(401, ["id"])]
    assert result["notes"] == []


@pytest.mark.parametrize(("key", "written"), [("né_id", r"n\u00e9_id"), ("my_id", r"my\u005fid")])
def test_a_repeat_is_found_however_its_key_is_written(project, key, written):
    lines = [f'{{"{written}": "v{number}", "n": {number % 7}}}\n' for number in range(60)]
    project.run("sample", project.write("visits.jsonl", "".join(lines)))
    (change,) = drift(project, "".join(lines + lines[:1]), exits=1)["changes"]
    assert change["message"].startswith(f"`{key} is unique`")


def test_reading_again_keeps_what_the_first_pass_remarked_on(project):
    project.run("sample", project.write("visits.jsonl", OLD))
    twice = '{"id": "x", "id": "v400", "page": "home", "user": {"age": 1}}\n'
    project.write("visits.jsonl", project.read("visits.jsonl") + twice)
    assert "a key is repeated" in project.run("drift", "visits.jsonl").err
