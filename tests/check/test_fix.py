"""`--fix` and `--diff`. `shaped.fixed` also proves that a second run changes nothing."""

import csv
import io
import json
import subprocess

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import fixturesmith
from fixturesmith._api.shape import model_of

POST = {
    "id": "p1",
    "ts": "2026-03-02T09:00:00+09:00",
    "event": "post",
    "channel": "threads",
    "post_url": "https://example.org/p",
    "chars": 80,
    "metrics": {"likes": 1, "views": 30},
}
CARD = {"url": "https://example.org/book", "title": "Start here"}
HEADER = "Reference,Date,Type,Payee,Paid out,Paid in,Currency,Rate,Balance"


def plain(text):
    """Which example gives `comment_kind` is not the point."""
    return text.replace("course", "book")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            'x = {**POST, "link_card": CARD}',
            'x = {**POST, "link_card": CARD, "comment_kind": "book"}',
        ),
        (
            "x = {**POST, 'link_card': (CARD),}",
            "x = {**POST, 'link_card': (CARD), 'comment_kind': 'book',}",
        ),
        ("x = dict(POST, link_card=CARD)", 'x = dict(POST, link_card=CARD, comment_kind="book")'),
        (
            'é = POST | {"link_card": CARD}',
            'é = POST | {"link_card": CARD, "comment_kind": "book"}',
        ),
        (
            'm = {"link_card": CARD}\nx = POST | m',
            'm = {"link_card": CARD}\nx = {"comment_kind": "book"} | POST | m',
        ),
        (
            'x = {\n  **POST,\n  "link_card": CARD  # }, )\n}',
            'x = {\n  **POST,\n  "link_card": CARD,  # }, )\n  "comment_kind": "book"\n}',
        ),
        (
            'x = POST.copy()\nx["link_card"] = CARD',
            'x = POST.copy() | {"comment_kind": "book"}\nx["link_card"] = CARD',
        ),
        (
            'x = {\n  "link_card": CARD,  # why\n  **POST  # }, )\n}',
            'x = {\n  "link_card": CARD,  # why\n  "comment_kind": "book",\n  **POST  # }, )\n}',
        ),
        (
            'x = {\r\n\t**POST,\r\n\t"link_card": CARD,  # ?\r\n}\r\n',
            'x = {\r\n\t**POST,\r\n\t"link_card": CARD,  # ?\r\n\t"comment_kind": "book",\r\n}\r\n',
        ),
        (
            'x = {"link_card": CARD, **(  # **\n  POST)}',
            'x = {"link_card": CARD, "comment_kind": "book", **(  # **\n  POST)}',
        ),
        (
            'x = {**POST, "link_card": CARD,  # why\n}',
            'x = {**POST, "link_card": CARD,  # why\n    "comment_kind": "book",\n}',
        ),
        (
            "def f(**k): return POST | k\nx = [f(), f(link_card=CARD)]",
            'def f(**k): return POST | k\nx = [f(), f(link_card=CARD, comment_kind="book")]',
        ),
    ],
)
def test_only_the_missing_field_is_written(shaped, before, after):
    assert plain(shaped.fixed(before)) == after


def values_of(source):
    names = {"POST": POST, "CARD": CARD}
    exec(source, names)
    return names


def test_the_story(shaped):
    names = values_of(
        shaped.fixed("""
            rows = [
                {"ts": "2026-03-01T09:00:00+09:00", "comment_kind": "book"},
                {"ts": "2026-03-02T09:00:00+09:00", "link_card": {"title": "Mine"}},
                {"ts": "2026-03-03T09:00:00+09:00", "comment_kind": "book"},
            ]
        """)
    )
    refused, card, _ = names["rows"]
    assert refused.keys() == {*POST, "comment_kind"}
    assert card.keys() == {*POST, "comment_kind", "link_card"}
    assert (card["ts"], card["link_card"]["title"]) == ("2026-03-02T09:00:00+09:00", "Mine")
    assert len({row["id"] for row in names["rows"]}) == 3


@pytest.mark.parametrize(
    "text",
    [
        """'{"ts": "2026", "comment_kind": "book"}'""",
        r'''"{\"ts\":\"2026\",\"comment_kind\":\"book\"}\n"''',
        """f'{{"ts": "{2026}", "comment_kind": "book" }}'""",
        """'{"ts": "%s", "comment_kind": "book"}' % 2026""",
        """'{{"ts": "{}", "comment_kind": "book"}}'.format(2026)""",
        """rb'{"ts": "2026", "comment_kind": "book"}'""",
        """('{"ts": "2026", '  # {\n '"comment_kind": "book"}')""",
        '''"""{\n  "ts": "2026",\n  "comment_kind": "book"\n}"""''',
        r"""'{\n  "ts": "2026",\n  "comment_kind": "book"\n}'""",
    ],
)
def test_json_in_a_string(shaped, text):
    row = json.loads(values_of(shaped.fixed(f"text = {text}"))["text"])
    assert row.keys() == {*POST, "comment_kind"}
    assert row["ts"] == "2026"


def test_json_in_a_string_keeps_the_files_line_ends(shaped):
    row = json.dumps(POST | {"metrics": {"likes": 1}}, indent=2)
    path = shaped.write("test_it.py", f'text = """{row}"""\n'.replace("\n", "\r\n"))
    shaped.run("check", path, "--fix", exits=1)
    assert b'"likes": 1,\r\n    "views": ' in path.read_bytes()
    assert path.read_bytes().count(b"\r") == path.read_bytes().count(b"\r\n")


def test_a_call_is_fixed_when_its_helper_is_whole(shaped):
    start = """def tried(kind=None):
    row = {**POST, "link_card": CARD}
    if kind:
        row["comment_kind"] = kind
    return row
count([tried("book"), tried()"""
    assert plain(shaped.fixed(start + "])")) == start + ' | {"comment_kind": "book"}])'


def test_a_csv_line_is_fixed_where_it_is_written(shaped):
    line = "1,2026-01-03,card,Shop,1.00,,USD,,9.00"
    after = shaped.fixed(f"""
        def statement(*lines):
            return "{HEADER}\\n" + "\\n".join(lines)
        text = statement("{line}", "{line}")
    """)
    rows = csv.DictReader(io.StringIO(values_of(after)["text"]))
    assert [float(row["Rate"]) > 0 for row in rows] == [True, True]


def test_a_constant_or_helper_is_fixed_rather_than_each_use(shaped):
    after = shaped.fixed("""
        SKIP = {"id": "p", "ts": "2026", "event": "skip", "reason": "daily_cap"}
        def error(**more):
            return {"id": "p", "ts": "2026", "event": "error", "code": 500, **more}
        count([SKIP, {**SKIP, "id": "q"}, error(), error(id="r")])
    """)
    assert after.count('"channel"') == 2
    assert values_of("count = len\n" + after)["error"](channel="mine")["channel"] == "mine"
    assert after.endswith('count([SKIP, {**SKIP, "id": "q"}, error(), error(id="r")])\n')


def test_values_of_every_type_are_written_as_python(project):
    odd = {"odd_text": 'it\'s "é" {%}\\', "odd_list": [None, True], "odd_map": {"a b": 1.5}}
    project.run(
        "sample", project.write("odd.jsonl", [odd | {"row_number": 1}] * 5), "--keep", "odd_text"
    )
    project.write(
        "test_it.py",
        "rows = [{'row_number': 1}]\n"
        """texts = [b'{"row_number": 1}', '{"row_number": %d}' % 1, f'{{"row_number": {1}}}']""",
    )
    project.run("check", "--fix", exits=1)
    names = values_of(project.read("test_it.py"))
    assert names["rows"] + list(map(json.loads, names["texts"])) == [odd | {"row_number": 1}] * 4


def test_a_value_that_the_files_encoding_lacks_is_not_written(project):
    project.run("sample", project.write("odd.jsonl", [{"row_number": 1, "unit": "円"}] * 5))
    source = b"# coding: latin-1\nrows = [{'row_number': 1}]  # \xe9\n"
    path = project.write("test_it.py", source)
    assert "thin-row" in project.run("check", "--fix", exits=1).out
    assert path.read_bytes() == source


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('row["link_card"] = CARD', 'row["comment_kind"] = "book"\n    row["link_card"] = CARD'),
        ("row.update(link_card=CARD)", 'row.update(link_card=CARD, comment_kind="book")'),
    ],
)
def test_a_pytest_fixture_is_fixed_where_a_test_changes_it(shaped, before, after):
    start = "@fixture\ndef row():\n    return dict(POST)\ndef test_it(row):\n    "
    assert plain(shaped.fixed(start + before)) == start + after


def test_a_key_that_is_no_name(shaped):
    after = shaped.fixed('row = dict(Type="direct debit", Payee="Water", Reference="1")')
    assert {"Paid out", "Balance"} <= values_of(after)["row"].keys()


def test_each_item_of_an_array_keeps_its_own_values(shaped):
    row = {"id": 1, "user": "u", "type": "sale", "amount": 1, "total": 2}
    row["items"] = [{"sku": "a", "qty": 77}, {"sku": "b"}, {}]
    items = json.loads(shaped.fixed(json.dumps([row], indent=2), "rows.json"))[0]["items"]
    assert items[0] == {"sku": "a", "qty": 77}
    assert [list(each) for each in items] == [["sku", "qty"]] * 3


def test_jsonl_keeps_its_bytes(shaped):
    whole = json.dumps(POST, separators=(",", ":"))
    thin = f'{whole[:-1]},"link_card":{{"url":"\\u00e9","title":"é"}}'
    after = shaped.fixed(f"\ufeff{whole}\r\n{thin}}}", "rows.jsonl")
    assert plain(after) == f'\ufeff{whole}\r\n{thin},"comment_kind":"book"}}'


def test_csv_cells_are_filled_and_columns_added(shaped):
    after = shaped.fixed(
        'Reference;Date;Type;Payee;Paid out;Currency\r\n1;2026-01-03;card;"A; B";1.00;USD\r\n'
        ";2026-01-04;card;C;2.00\r\n",
        "rows.csv",
    )
    assert '1;2026-01-03;card;"A; B";1.00;USD;' in after
    first, second = csv.DictReader(io.StringIO(after), delimiter=";")
    assert [bool(row[key]) for row in (first, second) for key in ("Rate", "Balance")] == [
        1,
        1,
        0,
        1,
    ]
    assert second["Reference"]


def test_an_empty_cell_in_a_list_is_filled(shaped):
    start = "['1', '2026-01-03', 'card', 'Shop', '1.00', '', 'USD', "
    after = shaped.fixed(f"rows = [\n{HEADER.split(',')},\n{start}'', '9'],\n{start}None, '8']]")
    header, *rows = values_of(after)["rows"]
    assert after.count(f"{start}'") == 2
    assert [float(row[header.index("Rate")]) > 0 for row in rows] == [True, True]


def test_csv_in_a_string(shaped):
    after = shaped.fixed(f'text = """{HEADER}\n1,2026-01-03,card,Shop,1.00,,USD,,9.00\n"""')
    (row,) = csv.DictReader(io.StringIO(values_of(after)["text"]))
    assert float(row["Rate"]) > 0


@pytest.mark.parametrize(
    "source",
    [
        'row = {"Type": "card", "Paid out": "1", "Payee": "", "Date": "d", "Reference": "1", '
        '"Balance": "2"}',
        f'text = f"{HEADER}\\n1,{{day}},card,Shop,1.00,,USD,,9.00\\n"',
        'rows = [["Date", "Type", "Paid out"], ["2026-01-03", "card", "1.00"]]',
        f'rows = [{HEADER.split(",")}, ["1", *["d", "card"], "Shop", "1", "", "USD", "", "9"]]',
        r"""text = '\x7b"ts": "2026", "comment_kind": "book"}'""",
    ],
)
def test_what_cannot_be_fixed_is_still_reported(shaped, source):
    shaped.write("test_it.py", source)
    assert "--fix" not in shaped.run("check", "test_it.py", exits=1).out
    assert shaped.findings("test_it.py", "--fix") == [(1, "thin-row")]
    assert shaped.read("test_it.py") == source


def test_a_misspelt_field_gets_no_twin(shaped):
    row = {"id": "p", "ts": "t", "event": "skip", "channel": "threads", "resaon": "daily_cap"}
    shaped.write("rows.jsonl", [row])
    assert shaped.findings("rows.jsonl", "--fix") == [(1, "unknown-field")]
    assert shaped.rows("rows.jsonl") == [row]


def test_a_field_that_rests_on_few_rows_is_named(shaped):
    shaped.write("rows.jsonl", [{k: v for k, v in POST.items() if k != "id"} | {"link_card": CARD}])
    out = shaped.run("check", "rows.jsonl", "--fix", exits=1).out
    assert "rows.jsonl:1: added comment_kind (only 6 real rows to go by); also id." in out
    assert "can change what a test counts" in out
    assert "1 file fixed" in out


def test_diff_is_the_patch_that_fix_would_apply(shaped):
    thin = json.dumps(POST | {"link_card": CARD})
    shaped.write("rows.jsonl", thin)
    preview = shaped.run("check", "rows.jsonl", "--diff", exits=1)
    assert shaped.read("rows.jsonl") == thin
    assert "would add comment_kind" in preview.err
    assert (
        shaped.run("check", "rows.jsonl", "--diff", "--json", exits=1).json["diff"] == preview.out
    )
    subprocess.run(["git", "apply"], input=preview.out.encode(), check=True)
    assert shaped.read("rows.jsonl") == shaped.fixed(thin, "other.jsonl")


@settings(max_examples=8, suppress_health_check=list(HealthCheck))
@given(data=st.data(), style=st.sampled_from(["x = {!r}", "x = dict(**{!r})", "x = [\n{!r}\n][0]"]))
def test_any_part_of_a_real_row_becomes_whole_and_keeps_its_values(shaped, data, style):
    shape = fixturesmith.load_shape("tests/fixtures/posts.shape.json")
    real = data.draw(st.sampled_from(model_of(shape).examples))
    dropped = data.draw(st.sets(st.sampled_from(list(real)), max_size=len(real) - 4))
    part = {key: value for key, value in real.items() if key not in {*dropped, "id"} - {"channel"}}
    whole = values_of(shaped.fixed(style.format(part | {"ts": real["ts"]})))["x"]
    assert part.items() <= whole.items()
    assert "id" in whole
