"""`Shape.row` and `Shape.ledger`."""

import json
from datetime import datetime

import pytest
from conftest import SAMPLES

import fixturesmith
from fixturesmith import ABSENT, PRESENT, Error
from fixturesmith._api.shape import model_of


@pytest.fixture(scope="module")
def posts():
    return fixturesmith.infer(SAMPLES / "posts.jsonl")


@pytest.fixture(scope="module")
def bank():
    return fixturesmith.infer(SAMPLES / "bank.csv")


def allowing(project, *lines):
    project.write("pyproject.toml", f"[tool.fixturesmith]\nallow = {json.dumps(lines)}\n")
    project.sample_posts()
    return fixturesmith.load_shape("tests/fixtures/posts.shape.json")


def test_a_row_is_whole(posts):
    card = posts.row(link_card=PRESENT, chars=7)
    assert {"id", "ts", "channel", "post_url", "metrics", "comment_kind"} < card.keys()
    assert (card["event"], card["chars"]) == ("post", 7)
    assert "link_card" not in posts.row(comment_kind=PRESENT, link_card=ABSENT)


def test_a_tag_value_brings_its_fields(posts):
    assert "retry_after" in posts.row(code=429)
    assert "retry_after" not in posts.row(code=500)
    assert posts.row(reason="made_up")["event"] == "skip"


def test_rows_are_fresh_and_repeatable(posts):
    posts.row()["metrics"]["likes"] = -1
    assert posts.row() == posts.row()
    assert posts.row()["metrics"]["likes"] >= 0


def test_paths_null_and_whole_values(posts):
    assert posts.row({"metrics.likes": 0})["metrics"]["likes"] == 0
    assert posts.row({"metrics.views": None})["metrics"]["views"] is None
    assert posts.row({"metrics.views": PRESENT})["metrics"]["views"] is not None
    assert posts.row(link_card={})["link_card"] == {}


def test_fields_that_never_met_are_put_together_with_their_companions():
    rows = [{"a": {"x": 1, "y": 2}, "mate": 1}] * 4 + [{"b": [{"k": 1, "v": None}]}] * 2 + [{}] * 60
    row = fixturesmith.infer(rows).row({"a.x": 5, "b[].k": 9})
    assert row == {"a": {"x": 5, "y": 2}, "mate": 1, "b": [{"k": 9, "v": None}]}


def test_any_name_can_be_a_keyword():
    shape = fixturesmith.infer([{"values": 1, "self": 2, "id.host": 3}])
    assert shape.row(values=7, self=8, **{"id.host": 9}) == {"values": 7, "self": 8, "id.host": 9}


def test_inside_maps_and_json_strings():
    shape = fixturesmith.infer(
        [{"by_day": {"2026-01-01": 1}, "raw": '{"n": 1, "m": 2}'}, {"raw": "{}"}]
    )
    row = shape.row({"by_day.2026-02-02": 5, "raw().n": 0})
    assert row == {"by_day": {"2026-01-01": 1, "2026-02-02": 5}, "raw": '{"n": 0, "m": 2}'}
    assert shape.row({"by_day.*": 3})["by_day"] == {"2026-01-01": 3}
    assert json.loads(shape.row({"raw().n": PRESENT, "raw().m": ABSENT})["raw"]) == {"n": 1}


def test_csv_cells(bank):
    row = bank.row({"Paid out": ABSENT})
    assert row["Paid out"] == ""
    assert row["Paid in"]
    assert bank.row(Currency="USD")["Rate"]
    with pytest.raises(Error, match="takes a string"):
        bank.row(Rate=1.5)


@pytest.mark.parametrize(
    ("wishes", "message"),
    [
        ({"link_cart": 1}, r"no field link_cart\. Did you mean link_card\?"),
        ({"a..b": 1}, "no field a..b"),
        ({"ts": datetime(2026, 1, 1)}, "not a datetime"),
        ({"metrics": {"likes": datetime(2026, 1, 1)}}, "metrics.likes takes .* not a datetime"),
        ({"metrics": {"likes": PRESENT}}, 'by its path: {"metrics.likes": PRESENT}'),
        ({"metrics": [{"likes": ABSENT}]}, r'by its path: {"metrics\[\].likes": ABSENT}'),
        ({1: 1}, "named by a string"),
        (["chars"], "mapping of fields, not by a list"),
        (
            {"link_card": PRESENT, "comment_kind": ABSENT},
            r"6 of 6 rows.*link_card without comment_kind",
        ),
        ({"event": "skip", "post_url": PRESENT}, "No real row of posts is like this"),
        ({"metrics": ABSENT, "metrics.likes": 1}, "can't be there without metrics"),
    ],
)
def test_what_is_refused(posts, wishes, message):
    with pytest.raises(Error, match=message):
        posts.row(wishes)


def test_a_null_object_lacks_what_its_tag_brings():
    shape = fixturesmith.infer(
        [{"op": "get", "args": {"key": 1}}, {"op": "list", "args": None}, {"op": "put", "args": {}}]
        * 20
    )
    with pytest.raises(Error, match="op=get brings"):
        shape.row(op="get", args=None)


def test_a_refusal_names_the_wishes_that_clash():
    kinds = [
        {"type": "data", "stream": "s", "record": {"n": 1}},
        {"type": "head", "stream": "s"},
        {"type": "mark", "offset": 1},
    ]
    with pytest.raises(Error, match="record with type=mark"):
        fixturesmith.infer(kinds * 30).row(type="mark", record=PRESENT)


def test_no_time_follows_the_last(posts):
    with pytest.raises(Error, match="no room"):
        posts.ledger({"ts": "9999-12-31T23:59:59Z"}, {})


def test_a_field_that_was_always_null_cannot_be_present():
    with pytest.raises(Error, match="has a value in a"):
        fixturesmith.infer([{"a": None}]).row(a=PRESENT)


@pytest.mark.parametrize(
    "wishes",
    [
        {"link_card": PRESENT, "comment_kind": ABSENT},
        {"event": "skip", "reason": ABSENT},
        {"channel": ABSENT},
    ],
)
def test_the_allow_line_in_a_refusal_makes_the_row_legal(project, posts, wishes):
    with pytest.raises(Error) as refusal:
        posts.row(wishes)
    line = str(refusal.value).split('["')[1].split('"]')[0]
    row = allowing(project, line).row(wishes)
    assert all((path in row) == (wish is not ABSENT) for path, wish in wishes.items())


def test_allow_admits_a_new_field(project):
    assert allowing(project, "mood").row(mood="calm")["mood"] == "calm"


def test_a_ledger_has_distinct_keys_and_times_in_order(posts):
    given = "2026-01-05T09:00:00+09:00"
    rows = posts.ledger({}, {}, {"ts": given, "link_card": PRESENT}, {}, {"link_card": PRESENT})
    times = [datetime.fromisoformat(row["ts"]) for row in rows]
    assert times == sorted(times)
    assert rows[2]["ts"] == given
    assert len({row["id"] for row in rows}) == len({row["post_url"] for row in rows}) == 5


def test_a_csv_ledger_keeps_zero_padding(bank):
    references = [row["Reference"] for row in bank.ledger({}, {}, {"Reference": "0000010"})]
    assert references == ["0000008", "0000009", "0000010"]


@pytest.mark.parametrize(
    "key",
    [
        lambda n: 100 - n,
        lambda n: f"{n * 2654435761 % 2**32:08x}-0000-4000-8000-0000000000FF",
        lambda n: f"name{chr(97 + n)}@example.org",
    ],
)
def test_fresh_keys_keep_their_type_and_format(key):
    shape = fixturesmith.infer([{"id": key(n)} for n in range(20)])
    made = fixturesmith.infer(shape.ledger(*[{}] * 4))
    assert len({row["id"] for row in shape.ledger(*[{}] * 4)}) == 4
    assert model_of(made).fields["id"].format == model_of(shape).fields["id"].format


def test_a_ledger_refuses_given_values_that_break_it(project, posts):
    with pytest.raises(Error, match=r'Row 2 .* id is unique .*"id repeats"'):
        posts.ledger({"id": "x"}, {"id": "x"})
    with pytest.raises(Error, match="not by a list"):
        posts.ledger([{}, {}])
    assert len(allowing(project, "id repeats").ledger({"id": "x"}, {"id": "x"})) == 2


def test_an_error_names_a_wrong_type_with_its_article():
    shape = fixturesmith.infer([{"a": 1}])
    for wrong, named in ((12, "an int"), ([], "a list")):
        with pytest.raises(fixturesmith.Error, match=f"not by {named}"):
            shape.ledger(wrong)
