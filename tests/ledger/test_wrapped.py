"""JSON whose rows are an array inside one object."""

import json

import pytest
from ledger.reading import ledger_of, refusal

import fixturesmith
from fixturesmith._ledger.documents import Document

ROWS = [{"event_no": n, "event_name": "AB"[n % 2]} for n in range(30)]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    ("document", "path"),
    [
        ({"Records": ROWS}, "Records"),
        ({"ok": True, "data": {"items": ROWS, "tags": ["a"]}, "errors": []}, "data.items"),
        ({"links": [{"rel": "next"}], "value": ROWS}, "value"),
    ],
)
def test_the_array_is_the_rows_and_that_is_said(document, path, indent):
    ledger = ledger_of(json.dumps(document, indent=indent), "a.json")
    assert list(ledger) == ROWS
    assert ledger.guesses == [f"The rows are taken to be the array {path} (--rows-at)."]


def test_a_row_that_holds_an_array_stays_a_row():
    order = json.dumps({"id": 1, "lines": ROWS}) + "\n"
    assert len(list(ledger_of(order, "a.jsonl"))) == 1
    assert len(list(ledger_of(order * 2, "a.json"))) == 2
    assert len(list(ledger_of(order, "a.json", rows_at="."))) == 1
    assert len(list(ledger_of('{"id": 1, "tags": []}', "a.json"))) == 1
    assert list(ledger_of('{"Records": []}', "a.json")) == []


def test_two_likely_arrays_need_the_flag():
    text = json.dumps({"data": ROWS, "included": ROWS[:20]})
    assert "data (30), included (20)" in refusal("ambiguous-rows", text, "a.json")
    assert list(ledger_of(text, "a.json", rows_at="included")) == ROWS[:20]
    assert "no array at other" in refusal("broken-line", text, "a.json", rows_at="other")
    assert "takes keys" in refusal("bad-settings", text, "a.json", rows_at="a.*")


def test_pages_in_one_file_or_in_many(project):
    pages = [{"data": ROWS[:20]}, {"data": []}, {"data": ROWS[20:]}]
    assert list(fixturesmith.read(project.write("a.jsonl", pages), rows_at="data")) == ROWS
    for n, page in enumerate(pages):
        project.write(f"pages/{n}.json", [page])
    assert list(fixturesmith.read("pages")) == ROWS


def test_a_wrapper_cut_at_any_byte_keeps_its_whole_rows():
    text = json.dumps({"rows": ROWS[:2], "meta": {"a": [1], "b": "x"}})
    for size in range(text.index("}]") + 1, len(text)):
        ledger = ledger_of(text[:size], "a.json")
        assert list(ledger) == ROWS[:2]
        assert "half-written" in ledger.skipped[0].reason


def test_the_fixture_keeps_the_wrapper_but_not_its_private_values(project):
    private = {"owner": "ann.berg@mailbox.test", "account": 4417123456789113}
    document = {"meta": private | {"bo@mailbox.test": 1}, "Records": ROWS, "links": [private]}
    project.write("trail.json", json.dumps(document))
    project.run("sample", "trail.json")
    text = project.read("tests/fixtures/trail.json")
    assert "mailbox" not in text
    assert "4417123456789113" not in text
    fixture = json.loads(text)
    assert (list(fixture), fixture["links"]) == (["meta", "Records", "links"], [])
    assert list(fixturesmith.read("tests/fixtures/trail.json")) == fixture["Records"]
    assert project.run("check", "--json").json["checked"]["rows"] == len(fixture["Records"])


def test_a_document_takes_other_rows_in_its_own_form():
    assert json.loads(Document("[{}]", "jsonl").with_rows(ROWS)) == ROWS
    wrapped = Document('{"data": [{}]}', "jsonl", {"rows_at": "data"})
    assert json.loads(wrapped.with_rows([])) == {"data": []}
    assert Document("[{}]", "jsonl", {"rows_at": "data"}).rows == [{}]
    assert Document("", "csv").with_rows([{"a": "1", "b": "2"}]) == "a,b\n1,2\n"
