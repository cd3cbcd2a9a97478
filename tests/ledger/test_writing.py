import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from ledger.reading import ledger_of

import fixturesmith
from fixturesmith._core.settings import Settings
from fixturesmith._ledger.ledger import RowsLedger, open_ledger
from fixturesmith._ledger.writing import encode_plain, encode_rows


def written(ledger, pick=slice(None), change=None, mask=str):
    """The bytes and the notes."""
    notes = []
    pairs = [(record, record.row | (change or {})) for record in list(ledger.records())[pick]]
    return encode_rows(ledger, pairs, mask, notes.append), " ".join(notes)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.jsonl", '{ "a" :1.10,"é":NaN}\r\n{"b":"\\u00e9"}\n'),
        ("a.csv", 'sep=;\r\nCafé list\r\n\r\n"n"; name ;\r\n1;"a\nb";\r\n"2";Zoë\r\n'),
        ("a.csv", "1,Café\r2,Zoë\r"),
    ],
)
def test_unchanged_rows_are_written_byte_for_byte(name, text, encoding):
    data = text.encode(encoding)
    assert written(ledger_of(data, name)) == (data, "")


def test_a_character_with_two_spellings_keeps_its_own():
    # Windows and Python spell the first character of this surname differently.
    data = "番号,名前\r\n1,".encode("cp932") + b"\xfb\xfc" + "橋さん\r\n".encode("cp932")
    assert data.decode("cp932").encode("cp932") != data
    assert written(ledger_of(data)) == (data, "")


def test_changed_json_keeps_its_spacing():
    ledger = ledger_of('{"a":1,"b":2}\r\n{"a": 1, "b": 2}', "a.jsonl")
    assert written(ledger, change={"a": True})[0] == b'{"a":true,"b":2}\r\n{"a": true, "b": 2}\r\n'
    first = next(ledger.records())
    assert encode_rows(ledger, [(first, first.row), (None, {"c": 3})], str).endswith(b'{"c":3}\r\n')


def test_json_escapes_what_its_encoding_lacks():
    ledger = ledger_of('{"a": "Café"}\n'.encode("cp1252"), "a.jsonl")
    assert written(ledger, change={"b": "李"})[0] == b'{"a": "Caf\xe9", "b": "\\u674e"}\n'


def test_the_value_behind_a_repeated_key_is_not_copied():
    assert written(ledger_of('{"a": "secret", "a": 1}\n', "a.jsonl"))[0] == b'{"a": 1}\n'


def test_an_array_gives_lines():
    ledger = ledger_of(json.dumps([{"a": [1, 2], "b": " x "}, {}], indent=2), "a.json")
    assert written(ledger)[0] == b'{"a": [1, 2], "b": " x "}\n{}\n'


@pytest.mark.parametrize(
    ("row", "change", "wanted"),
    [
        ('1,"x",y', {"b": "p", "c": "q"}, '1,"p",q'),
        ('"1",x,y', {"b": 'p,"'}, '"1","p,""",y'),
        ("1,x", {"b": "p"}, "1,p"),
        ("1", {"c": 5}, "1,,5"),
        ("1,x,y,,", {"c": None}, "1,x,,,"),
        ("1,,", {"a": ""}, '"","",""'),
    ],
)
def test_changed_cells_keep_their_quoting(row, change, wanted):
    assert written(ledger_of(f"a,b,c\n{row}\n"), change=change)[0].decode() == f"a,b,c\n{wanted}\n"


def test_a_renamed_column_leaves_no_trace_of_its_name():
    ledger = ledger_of('day ,"Ann Berg"\r\n1,"2"\r\n')
    [record] = ledger.records()
    content = encode_rows(ledger, [(record, {"day": "1", "Kim Doe": "2"})], str)
    assert content == b'day ,"Kim Doe"\r\n1,"2"\r\n'


def test_new_rows_follow_the_others():
    ledger = ledger_of('"a"; "b"\n"1"; "x"\n')
    [record] = ledger.records()
    content = encode_rows(ledger, [(record, {"a": "1", "b": "y"}), (None, {"a": "2"})], str)
    assert content == b'"a"; "b"\n"1"; "y"\n"2"; ""\n'


def test_titles_are_masked_and_only_a_given_footer_is_kept():
    text = "sep=,\nfor ann\n\nday,n\n2026-01-01,1\n2026-01-02,2\nby ann\n"
    top = b"sep=,\nFOR ANN\n\nday,n\n2026-01-01,1\n"
    assert written(ledger_of(text), slice(1), mask=str.upper)[0] == top
    assert (
        written(ledger_of(text, footer_lines=1), slice(1), mask=str.upper)[0] == top + b"BY ANN\n"
    )


@pytest.mark.parametrize(
    ("data", "pick", "change", "note"),
    [
        (b"ann,admin\nbo,admin\n", slice(1), None, "it has a header"),
        (b"1,2,3\n4,5\n", slice(1, 2), None, "short rows are filled"),
        ("n,s\n1,Café\n".encode("cp1252"), slice(1), {"s": "李"}, "UTF-8"),
        ("n,s\n1,Děčín\n2,Plzeň\n".encode("cp1250"), slice(1), {"s": "Hořa"}, "UTF-8"),
        (b"People\nname,age\nAnn,5\nBo,\n", slice(1, 2), None, ""),
    ],
)
def test_a_short_fixture_still_reads_back(data, pick, change, note):
    ledger = ledger_of(data)
    content, notes = written(ledger, pick, change)
    assert list(ledger_of(content)) == [row | (change or {}) for row in list(ledger)[pick]]
    assert note in notes


def test_flags_are_named_when_no_form_is_guessed_right():
    ledger = ledger_of("day,n\n2026-01-01,1\nTotal,2\n2026-01-02,3\n")
    content, notes = written(ledger, slice(2))
    assert content == b"day,n\n2026-01-01,1\nTotal,2\n"
    assert "--footer-lines 0" in notes


def test_rows_that_cannot_read_back_are_refused():
    with pytest.raises(fixturesmith.Error, match="don't read back"):
        written(ledger_of("a,b\n1,2\n"), change={"a": "\ud83d"})


def test_several_files_take_the_form_of_the_first(project):
    files = [project.write("a.csv", "x;y\r\n1;2\r\n"), project.write("b.csv", 'z,x\n"a;b",4\n')]
    assert written(open_ledger(files, Settings()))[0] == b'x;y;z\r\n1;2;\r\n4;;"a;b"\r\n'


def test_rows_without_a_source():
    assert encode_plain("csv", [{"a": "1,2"}, {"b": None}]) == b'a,b\n"1,2",\n"",""\n'
    assert written(RowsLedger([{"a": "é\ud83d"}]))[0] == '{"a": "é\\ud83d"}\n'.encode()


CELLS = st.sampled_from(["", " ", "7", "1,5", "2026-01-02", "x", "a;b", '"', "l\nm", "é", "# c"])


@given(
    st.lists(st.lists(CELLS, min_size=1, max_size=3), min_size=1, max_size=8),
    st.sampled_from(["", "a;b;c\n", "My list\n\na;b;c\n"]),
    st.sampled_from(["utf-8", "utf-16", "cp1252"]),
    st.slices(8).filter(lambda pick: pick.step in (None, 1, 2)),
    st.none() | CELLS,
)
def test_what_is_written_reads_back(table, top, encoding, pick, new):
    quoted = (";".join('"' + cell.replace('"', '""') + '"' for cell in row) for row in table)
    text = top + "1;2;3\n" + "".join(f"{line}\n" for line in quoted)
    ledger = ledger_of(text.encode(encoding), skip_bad=True)
    rows = list(ledger)
    change = {} if new is None or not rows else {next(iter(rows[0])): new}
    content, notes = written(ledger, pick, change)
    if "Read the fixture with" not in notes:
        assert list(ledger_of(content)) == [row | change for row in rows[pick]]
