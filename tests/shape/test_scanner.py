"""Counting straight from the text gives what parsing gives, compiled or not."""

import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_ledgers import json_ledgers

from fixturesmith._core.settings import Settings
from fixturesmith._infer import passes
from fixturesmith._infer.describe import describe
from fixturesmith._infer.survey import survey
from fixturesmith._ledger.json import values as json_values
from fixturesmith._ledger.ledger import open_bytes

FAMILIAR = 60
SETTINGS = Settings(skip_bad=True, map=("labels",))


def outcome(name, content):
    ledger = open_bytes(name, content, SETTINGS)
    found = survey(ledger, SETTINGS, lambda share: None)
    summary = found.summary
    variants = [(row, summary.variant_counts[bits]) for bits, row in summary.variant_rows.items()]
    learned = describe(found, [name]), variants, sorted(summary.records.items())
    return repr((*learned, ledger.skipped, ledger.guesses))


def assert_all_agree(content, name="a.jsonl"):
    parsed = outcome(name, content)
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv(passes.PURE_VARIABLE)
        assert outcome(name, content) == parsed
        # As plain Python, where coverage sees it.
        patch.setattr(passes, "is_compiled", lambda: True)
        patch.setattr(passes, "_compiled_walk", lambda: None)
        assert outcome(name, content) == parsed


def ordinary(number):
    return {
        # One long value, and the others are no longer remembered one by one.
        "id": f"k{number}" if number else "k" * 200,
        "at": f"2026-01-{1 + number // 25:02}T00:00:00Z",
        "kind": ["a", "é", "", 'b"'][number % 4],
        "n": [number, number / 8, None][number % 3],
        "ok": number % 2 == 0,
        "inner": [{"x": 1, "y": [[], [2.5]]}, {}][number % 2],
        "labels": {f"l{number}": "on", "m": "on"} if number % 2 else {},
        "json": json.dumps({"z": number % 2}),
        "note": "[not JSON",
    }


def lines(rows, **options):
    return "".join(json.dumps(row, **options) + "\n" for row in rows).encode()


START = lines(map(ordinary, range(FAMILIAR)))
LINE = lines([ordinary(FAMILIAR + 1)])


def test_a_familiar_row_is_not_parsed(monkeypatch):
    ledger = open_bytes("a.jsonl", START + LINE + START, SETTINGS)
    plan = survey(ledger, SETTINGS, lambda share: None).summary.plan
    parsed = set()

    def parse(text):
        parsed.add(text)
        return json.loads(text)

    monkeypatch.setattr(json_values, "parse_quickly", parse)
    monkeypatch.setattr(passes, "is_compiled", lambda: True)
    assert passes.summarise(plan, ledger.batches()).rows == 2 * FAMILIAR + 1
    assert parsed
    assert LINE not in parsed


NUMBERS = """0 -0 -0.0 00 01 - -.5 .5 5. 1.2.3 +1 1e2 1E-2 1e 1e999 NaN -Infinity 0x1 1_0 0.1 -7.25
123456789012345 1234567890123456 0.12345678901234 9007199254740993.0 12345678901234.5
12345678901234. 99999999999999999999999 nul nulll true "5" [] {}"""


@pytest.mark.parametrize("number", NUMBERS.split())
def test_every_way_to_write_a_number(number):
    # So many values that the next is not looked up among them.
    start = lines({"n": n / 2 if n % 2 else n} for n in range(1, FAMILIAR))
    assert_all_agree(start + f'{{"n": {number}}}\n{{"n": 3}}\n'.encode())


NUMERALS = """7 007 -7 0 0.00 -0 1.5 1,5 1. .5 - 1.2.3 1e2 29 29.5 99 -99 -30.01 7x (2.5)
1.00000000000000001 -29.9999999999999"""


@pytest.mark.parametrize("form", ["{:.0f}", "{:.2f}", "{:.0f},25", "({:.1f})"])
@pytest.mark.parametrize("lowest", [1, -30])
def test_numbers_in_strings_once_their_range_is_known(form, lowest, monkeypatch):
    monkeypatch.setattr("fixturesmith._ledger.files.lines.BATCH_ROWS", 10)
    monkeypatch.setattr("fixturesmith._infer.survey.FIRST_ROWS", 70)
    monkeypatch.setattr("fixturesmith._infer.walk.rows._MAX_HELD_ROWS", 10)
    start = [form.format(lowest + n * 37 % 60 or 1) for n in range(70)]
    # The long one ends the counting of single values, for which a new one needs the parser.
    texts = ["1" * 200, *start, *start, *NUMERALS.split(), *start]
    assert_all_agree(lines({"amount": text} for text in texts))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"ok": false', b'"ok": true, "ok": false'),
        (b'"ok": false', b'"o\\u006b"\t :false'),
        (b'"ok": false', b'"ok": true, "o\\u006b": false'),
        (b'"ok": false', b'"ok": fals'),
        (b'"m": "on"', b'"m": "on", "\\u006d": "on"'),
        (b'"m": "on"', b'"m": "off"'),
        (b'"m": "on"', b'"m": "on",'),
        (b'{\\"z\\": 1}', b'{\\"z\\": 0, \\"z\\": 1}'),
        (b'{\\"z\\": 1}', b'{\\"z\\": 1} and more'),
        (b"[not JSON", b"[1]"),
        (b"k61", b"k\t61"),
        (b"k61", b"k\xff61"),
        (b"k61", b"k\\ud80061"),
        (b"k61", b"k\\q61"),
        (b"k61", b"k1"),
        (b'"kind": "\\u00e9"', b'"kind": "a"'),
        (b'"inner": {}', b'"inner": {"y": [[2.5]], "x": 1}'),
        (b'"inner": {}', b'"inner": {"y": [[2.5]], "y": []}'),
        (b'"ok": false', b'"ok": {"k": []}'),
        (b"}\n", b"} {}\n"),
        (b"}\n", b",}\n"),
        (b"}\n", b"\n"),
        (b'{"id', b'\xef\xbb\xbf{"id'),
        (b'{"id', b'\n  \n {"id'),
    ],
)
def test_an_odd_line_among_familiar_ones(old, new):
    assert old in LINE
    bare = b'{"kind": "a"}\n'
    assert_all_agree(bare + START + LINE.replace(old, new) + bare)


@settings(max_examples=25)
@given(st.integers(0, len(LINE)), st.integers(0, 2), st.text('{}[]",:\\ 01.-ené', max_size=2))
def test_any_damage_to_a_familiar_line(at, cut, added):
    assert_all_agree(START + LINE[:at] + added.encode() + LINE[at + cut :] + LINE)


@given(json_ledgers(), st.booleans(), st.sampled_from([(",", ":"), (" , ", " : ")]))
def test_any_ledger(rows, is_ascii, separators):
    assert_all_agree(lines(rows * 2, ensure_ascii=is_ascii, separators=separators))


def test_an_item_teaches_until_its_values_have_nothing_to_learn():
    items = [{"t": "a", "x": 1}, {"t": "b"}] * FAMILIAR + [{"t": "b", "x": 1}]
    assert_all_agree(lines({"items": [item]} for item in items))


def test_a_clock_of_numbers():
    assert_all_agree(lines({"ts": 1_800_000_000 + 30_000.5 * n} for n in range(FAMILIAR)))


def table(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue().encode()


def statement(number):
    kind = ["a", "é", "", 'b"', "c,d", " "][number % 6]
    reference = f"k{number}" if number else "k" * 200
    return [reference, f"2026-01-{1 + number // 25:02}", kind, json.dumps({"z": number % 2}), ""]


HEADER = ["id", "day", "kind", "json", "unused"]
# The scanner rests after its first misses, and is not offered the lines in which a footer may be.
BEFORE, AFTER = [HEADER, *map(statement, [*range(FAMILIAR)] * 6)], [statement(1)] * 41
ROW = table([statement(FAMILIAR + 4)])


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr("fixturesmith._ledger.files.lines.BATCH_ROWS", FAMILIAR - 10)


@pytest.mark.usefixtures("small_batches")
def test_a_familiar_csv_row_is_not_parsed(monkeypatch):
    ledger = open_bytes("a.csv", table(BEFORE) + ROW + table(AFTER * 2), SETTINGS)
    plan = survey(ledger, SETTINGS, lambda share: None).summary.plan
    parsed, reader = set(), csv.reader

    def read(texts, **options):
        return reader((parsed.add(text.encode()) or text for text in texts), **options)

    monkeypatch.setattr(csv, "reader", read)
    monkeypatch.setattr(passes, "is_compiled", lambda: True)
    assert passes.summarise(plan, ledger.batches()).rows == 6 * FAMILIAR + 83
    assert parsed
    assert ROW not in parsed


@pytest.mark.usefixtures("small_batches")
@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"k64", b'"k\r\n64"'),
        (b"k64", b'"k\n' + b"\n" * FAMILIAR + b'64"'),
        (b"k64", b'"k64'),
        (b"k64", b'"k6"4'),
        (b"k64", b'k"6""4'),
        (b"k64", b"k\xff64"),
        (b"k64", b"\xef\xbb\xbfk64"),
        (b"k64", b"\xc2\xa0"),
        (b"k64", b'""'),
        (b"k64,", b""),
        (b"k64,", b"k64,,"),
        (b'"c,d"', b"new"),
        (b'"c,d",', b'"c,d"x'),
        (b",\r\n", b",,more\n"),
        (b"0}", b"2}"),
        (b",\r\n", b",first\r"),
        (b",\r\n", b",,\n"),
        (ROW, b",,,,\r\n"),
        (ROW, b"\r\n"),
    ],
)
def test_an_odd_csv_line_among_familiar_ones(old, new):
    assert old in ROW
    assert_all_agree(table(BEFORE) + ROW.replace(old, new) + ROW + table(AFTER), "a.csv")


@pytest.mark.usefixtures("small_batches")
@pytest.mark.parametrize("name", ["id", "n°", ""])
@pytest.mark.parametrize("options", [{}, {"delimiter": "\t", "quoting": csv.QUOTE_ALL}])
def test_the_header_again_among_rows_with_any_values(name, options):
    rows = [[name, "size"], ["1" * 200] * 2, *([n, n] for n in range(5 * FAMILIAR))]
    assert_all_agree(table(rows * 2, **options), "a.csv")


def test_json_in_csv_cells():
    rows = [ordinary(number) for number in range(FAMILIAR)]
    rows[-2]["inner"] = {"x": 1, "new": 1}
    cells = ([row["id"], json.dumps(row), json.dumps([row["ok"]])] for row in rows)
    assert_all_agree(table([["id", "row", "list"], *cells]), "a.csv")
