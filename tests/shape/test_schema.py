import json

import jsonschema
import pytest
from conftest import SAMPLES

import fixturesmith

SHAPE = "tests/fixtures/posts.shape.json"
POSTS = list(fixturesmith.read(SAMPLES / "posts.jsonl"))
CARD = next(row for row in POSTS if "link_card" in row)
SKIP = next(row for row in POSTS if "reason" in row)


def validator(project, ledger, draft="2020-12"):
    schema = project.run("schema", ledger, "--draft", draft).json
    return jsonschema.validators.validator_for(schema)(schema)


def without(row, key):
    return {name: value for name, value in row.items() if name != key}


@pytest.mark.parametrize("draft", ["2020-12", "7"])
@pytest.mark.parametrize(
    ("row", "allow"),
    [
        (without(CARD, "comment_kind"), ["link_card without comment_kind"]),
        (without(CARD, "channel"), ["link_card without channel"]),
        (without(SKIP, "reason"), ["event=skip without reason"]),
        (CARD | {"metrics": {"likes": 1}}, ["without metrics.views"]),
        (CARD | {"channel": None}, ["channel=null"]),
        (without(SKIP, "reason") | {"event": "pause"}, ["event=pause"]),
        (CARD | {"reason": "x"}, ["reason with event=post", "reason with post_url"]),
    ],
)
def test_an_unreal_row_is_refused_until_it_is_allowed(project, draft, row, allow):
    project.sample_posts()
    strict = validator(project, SHAPE, draft)
    assert all(map(strict.is_valid, (CARD, SKIP)))
    assert not strict.is_valid(row)
    project.write("pyproject.toml", f"[tool.fixturesmith]\nallow = {json.dumps(allow)}\n")
    assert validator(project, SHAPE, draft).is_valid(row)


def test_no_rule_rests_on_a_weak_invariant(project):
    ledger = project.write("few.jsonl", [{"a": 1, "b": 1}] * 2 + [{"b": 1}] * 2 + [{}] * 50)
    assert validator(project, ledger).is_valid({"a": 1})


def test_in_csv_an_empty_cell_is_absent(project):
    rows = list(fixturesmith.read(SAMPLES / "bank.csv"))
    check = validator(project, SAMPLES / "bank.csv")
    abroad = next(row for row in rows if row["Currency"])
    assert all(map(check.is_valid, rows))
    for change in ({"Rate": ""}, {"Paid in": "1.00"}, {"Date": " "}, {"Type": "cheque"}):
        assert not check.is_valid(abroad | change)


def test_rules_hold_for_each_item_and_for_null(project):
    blocks = [{"type": "text", "text": "x", "fee": None}, {"type": "tool", "input": 1, "fee": 2}]
    check = validator(project, project.write("talk.jsonl", [{"content": blocks}] * 20))
    assert check.is_valid({"content": blocks[:1]})
    assert not check.is_valid({"content": [without(blocks[1], "input")]})
    assert not check.is_valid({"content": [blocks[1] | {"fee": None}]})


def test_a_masked_tag_does_not_refuse_real_rows(project):
    rows = [{"email": "ann@mail.test", "a": 1}, {"email": "bo@mail.test", "b": 1}] * 20
    check = validator(project, project.write("people.jsonl", rows))
    assert all(map(check.is_valid, rows))
    assert "mail.test" not in json.dumps(check.schema)


def test_a_tag_that_mixes_true_and_one(project):
    rows = [{"ok": True}, {"ok": 1, "x": 2}] * 10
    assert all(map(validator(project, project.write("mixed.jsonl", rows)).is_valid, rows))


def test_allow_reaches_inside_a_missing_object_and_names_numeric_strings(project):
    rows = [{"status": "404", "err": {"code": 1}}, {"status": "200", "err": {}}, {"status": "204"}]
    ledger = project.write("calls.jsonl", rows * 20)
    assert not validator(project, ledger).is_valid({"status": "404"})
    lines = '["status=404 without err", "status=json:204"]'
    project.write("pyproject.toml", f"[tool.fixturesmith]\nallow = {lines}\n")
    check = validator(project, ledger)
    assert check.is_valid({"status": "404"})
    assert check.is_valid({"status": 204})
    assert not check.is_valid({"status": "404", "err": {}})


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("a.b+{}@mail-box.test", "email"),
        ("git@host.org:team/repo{}.git", None),
        ("lodash@4.17.{}/fp", None),
        ("zoë{}@box.test", None),
        ("a..b{}@box.test", None),
    ],
)
def test_only_what_every_validator_takes_for_an_address_is_an_email(project, value, expected):
    project.write("l.jsonl", [{"x": value.format(n)} for n in range(30)])
    assert project.run("schema", "l.jsonl").json["properties"]["x"].get("format") == expected
