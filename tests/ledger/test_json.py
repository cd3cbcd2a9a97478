import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from ledger.reading import ledger_of, refusal, skipped_lines

PAD = '{"n": 0}\n' * 150


def jsonl(content, **settings):
    return ledger_of(content, "a.jsonl", **settings)


def test_values_stay_exact():
    text = '{"big": 123456789012345678901234567891, "no": null, "f": 1.0, "s": "007\u2028"}\n{}\n'
    assert repr(list(jsonl(text))) == repr([json.loads(text[:-3]), {}])


def test_reads_what_json_dumps_writes():
    [row] = ledger = jsonl(json.dumps({"a": math.nan, "b": -math.inf, "c": "\ud83d"}))
    assert repr(row) == repr({"a": math.nan, "b": -math.inf, "c": "\ud83d"})
    assert ledger.guesses == []


def test_records_know_their_line_and_text():
    ledger = jsonl('\ufeff{"a": 1}\r\n \r\n{"a":2}\r\ufeff{"a": 3}')
    found = [(record.line, record.text) for record in ledger.records()]
    assert found == [(1, '{"a": 1}\r\n'), (3, '{"a":2}\r'), (4, '{"a": 3}')]
    assert (ledger.guesses, ledger.skipped) == ([], [])


@pytest.mark.parametrize(
    "line",
    ['{"a": 1, "a": 2}', '{"x": [{"a": 1, "\\u0061": 2}]}', '{"a": 1, "a": "\\u003a"}'],
)
def test_a_repeated_key_is_said(line):
    ledger = jsonl(f"{PAD}{line}\n{line}\n")
    assert list(ledger)[-1] == json.loads(line)
    [guess] = ledger.guesses
    assert guess.startswith("a.jsonl:151 and 1 later row: a key is repeated")


def test_a_float_that_overflows_is_said():
    ledger = jsonl('{"a": 1e999}\n')
    assert list(ledger) == [{"a": math.inf}]
    assert "read as infinity" in ledger.guesses[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_last_line_cut_at_any_byte_is_skipped(encoding):
    first = '{"n": 1}\n'
    last = '{"a": [true, false, null, -1.5e+3, NaN, -Infinity], "é": "李\\u00e9\\ud83d\\ude00\\n"}'
    data = (first + last).encode(encoding)
    for size in range(len((first + "{").encode(encoding)), len(data)):
        ledger = jsonl(data[:size])
        assert (list(ledger), skipped_lines(ledger)) == ([{"n": 1}], [2])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"secret":\n', "not valid JSON"),
        ('{"secret": 1},', "no comma after a row"),
        ('{"secret": 1} {"b": 2}\n', "extra data"),
        ("{'secret': 1}\n", "Python dict"),
        ("// secret\n", "no comments"),
        ('web | {"secret": 1}\n', "Text stands before"),
        ('["secret"]\n', "a JSON array, where a row is an object"),
        ("secret", "not valid JSON"),
        ('{"secret": ' + "9" * 5000 + "}", "more digits"),
    ],
    ids=range(9),
)
def test_a_broken_line_is_named_but_not_quoted(line, cause):
    message = refusal("broken-line", PAD + line, "a.jsonl")
    assert message.startswith("a.jsonl:151: ")
    assert cause in message
    assert "--skip-bad" in message
    assert "secret" not in message
    ledger = jsonl(PAD + line, skip_bad=True)
    assert (len(list(ledger)), skipped_lines(ledger)) == (150, [151])


def test_skipped_lines_are_counted_past_those_listed():
    ledger = jsonl("{}\n" + "x\n" * 2500, skip_bad=True)
    assert list(ledger) == [{}]
    assert skipped_lines(ledger) == list(range(2, 1003))
    assert ledger.skipped[-1].reason.endswith("1,499 later lines set aside, not listed")


def test_title_and_footer_lines_apply_to_json():
    ledger = jsonl('```json\n{"a": 1}\n```\n\n', title_lines=1, footer_lines=1)
    assert (list(ledger), skipped_lines(ledger)) == ([{"a": 1}], [1, 3])
    assert list(jsonl('rows:\n[{"a": 1}]', title_lines=1)) == [{"a": 1}]
    assert "one row on each line" in refusal("bad-settings", "[{}]", "a.json", footer_lines=1)


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.log", '{"a": 1}\n', "jsonl"),
        ("a.csv", '{"a": 1}\n', "jsonl"),
        ("a.txt", "a,b\n1,2\n", "csv"),
        ("a.txt", '1\t{"a": 1}\n', "csv"),
        ("a.log", 'web | {"a": 1}\n', "jsonl"),
        ("a.log", 'starting\n{"a": 1}\n', "jsonl"),
        ("a.CSV", "[id],{name}\n1,2\n", "csv"),
    ],
)
def test_format_follows_content_then_name(name, text, kind):
    assert ledger_of(text, name).kind == kind


def test_format_can_be_given():
    assert "--input-format csv" in refusal("broken-line", "a,b\n1,2\n", "a.json")
    assert list(ledger_of("a,b\n1,2\n", "a.json", input_format="csv")) == [{"a": "1", "b": "2"}]
    assert "jsonl or csv" in refusal("bad-settings", "a", input_format="xml")


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)
ROWS = st.lists(st.dictionaries(st.text(max_size=3), VALUES, max_size=3), min_size=1, max_size=4)


@given(ROWS, st.sampled_from([None, 0, 2]), st.booleans())
def test_every_form_gives_the_same_rows(rows, indent, escaped):
    lines = "".join(json.dumps(row, ensure_ascii=escaped) + "\n" for row in rows)
    for text in (lines, json.dumps(rows, indent=indent, ensure_ascii=escaped)):
        assert repr(list(jsonl(text))) == repr(rows)


def test_objects_of_several_lines_are_rows():
    ledger = jsonl('{\n  "a": 1\n}\n{\n  "a": 2\n}\n')
    assert [(r.line, r.row) for r in ledger.records()] == [(1, {"a": 1}), (4, {"a": 2})]
    assert "several lines" in ledger.guesses[0]


def test_an_array_is_streamed_past_the_limit_on_lines():
    rows = [{"n": n, "text": "é" * 200} for n in range(6000)] + [{"long": "x" * 900_000}]
    batches = list(jsonl(json.dumps(rows, ensure_ascii=False), max_line_mb=1).batches())
    assert [row for batch in batches for row in batch.rows()] == rows
    assert max(batch.size for batch in batches) < 2000


@pytest.mark.parametrize("end", ["", ",", ',\n{"a": tr'])
def test_a_half_written_array_keeps_its_whole_rows(end):
    ledger = jsonl('[\n{"a": 1}' + end)
    assert list(ledger) == [{"a": 1}]
    assert "half-written" in ledger.skipped[0].reason


@pytest.mark.parametrize("text", ['[{},\n{"a": oops}]', "[{}\n{}]", "[{},\n5]", "[{}]\nmore"])
def test_a_broken_array_names_the_line(text):
    assert refusal("broken-line", text, "a.json").startswith("a.json:2: ")
