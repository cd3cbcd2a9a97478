import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from ledger.reading import cells_of, ledger_of, refusal, skipped_lines

HEAD = "date,payee,amount\n"
BODY = "2026-01-02,Gym,37.50\n2026-01-03,Shop,4.00\n2026-01-05,Rent,900\n"
CELLS = ["date|payee|amount", *BODY.replace(",", "|").split()]


def test_a_plain_file_needs_no_guess():
    ledger = ledger_of('plan,code\nNone,007\nNA, 7 \n,"a,""b""\r\nc"\n')
    assert cells_of(ledger) == ["plan|code", "None|007", "NA| 7 ", '|a,"b"\r\nc']
    assert (ledger.guesses, ledger.skipped) == ([], [])


@pytest.mark.parametrize("delimiter", [";", "\t", "|", ", ", "; "])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
def test_delimiters_and_line_ends(delimiter, newline):
    ledger = ledger_of((HEAD + BODY).replace(",", delimiter).replace("\n", newline))
    assert cells_of(ledger) == CELLS
    assert ["--delimiter" in guess for guess in ledger.guesses] == [True]


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("1,5;2,5\n3,5;4,5\n", ["column_1|column_2", "1,5|2,5", "3,5|4,5"]),
        ("id,tags\n1,a;b;c\n2,d;e;f\n", ["id|tags", "1|a;b;c", "2|d;e;f"]),
        ("name;n\nDoe, J, Jr;1\nLi, B, Sr;2\n", ["name|n", "Doe, J, Jr|1", "Li, B, Sr|2"]),
        ('id\tdata\n1\t{"a":1,"b":2}\n', ["id|data", '1|{"a":1,"b":2}']),
        ("tags\na;b\nc;d\n", ["tags", "a;b", "c;d"]),
        ("name\r\nname\r\n  \r\nBo\r\n", ["name", "name", "Bo"]),
        ('a, b\n1, "2,000"\n', ["a|b", "1|2,000"]),
        ("sep=^\na^b\n1^2\n", ["a|b", "1|2"]),
        ("sep=;\n1;2\n3;4\n", ["column_1|column_2", "1|2", "3|4"]),
    ],
)
def test_other_marks_in_cells_do_not_mislead(text, cells):
    assert cells_of(ledger_of(text)) == cells


def test_long_cells_do_not_stall_the_search_for_the_delimiter():
    cell = "a" * 200_000 + ",x/" * 3000
    assert cells_of(ledger_of("id;text\n" + f"1;{cell}\n" * 5))[:2] == ["id|text", f"1|{cell}"]


def test_delimiter_can_be_given():
    assert cells_of(ledger_of("a, b\n1, 2\n", delimiter=",")) == ["a|b", "1| 2"]
    assert cells_of(ledger_of("a\tb,c\n1\t2,3\n", delimiter="tab")) == ["a|b,c", "1|2,3"]
    assert "one character" in refusal("bad-settings", HEAD, delimiter="::")


@pytest.mark.parametrize(
    "titles",
    [
        "Statement\n",
        "Statement,,\n,,\n",
        'Account:,123\nBalance,"1,000.00"\n\nHistory\n',
        "# exported on Monday, by hand, for you, too\n",
        "When,What,\n",
        "Account:,Main,EUR\n\n",
        'The "main" account\n"unbalanced" quote\n',
    ],
)
def test_titles_are_set_aside(titles):
    ledger = ledger_of(titles + HEAD + BODY)
    assert cells_of(ledger) == CELLS
    assert skipped_lines(ledger) == [n for n, line in enumerate(titles.split("\n"), 1) if line]
    assert "--title-lines" in ledger.guesses[0]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("My people\n\nname,city\nAnn,Oslo\n", "name|city"),
        ("My people\nname,city,role\nAnn,Oslo,cook\n", "name|city|role"),
        ("My bank\n" + BODY, "column_1|column_2|column_3"),
        ("Export\n\n1,2\n3,4\n", "column_1|column_2"),
    ],
)
def test_titles_above_words_or_above_no_header(text, first):
    ledger = ledger_of(text)
    assert (cells_of(ledger)[0], skipped_lines(ledger)) == (first, [1])


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        "2026-01-02,Gym,37.50\n",
        "2026-01-01\n" + BODY,
        "2026-01-01,Tip\n" + BODY,
        "2026-01-01,Tip,pending\n" + BODY,
        "post-1,hello\npost-2,world\n",
        "ann,admin\nbo,user\ncy,admin\n",
        "ann@example.org,Ann\nbo@example.org,Bo\n",
        "2019,2020\n2021,2022\n",
        "0,1,2\n3,4,5\n",
        "1,2\n3,4,5\n",
    ],
)
def test_a_first_row_is_not_taken_for_a_header_or_title(text):
    ledger = ledger_of(text)
    assert len(list(ledger)) == text.count("\n")
    assert "(--header)" in ledger.guesses[0]


@pytest.mark.parametrize(
    "text",
    [
        "country,2019,2020\nPeru,1.5,1.7\nChad,2,3\n",
        ",0,1,2\n0,0.5,0.1,0.3\n1,0.2,0.4,0.6\n",
        "place,1/22/20,1/23/20\nLima,0,4\n",
        "#,name\n#1,Ann\n#2,Bo\n",
        ",a,b\nx,y,z\nu,v,w\n",
        "id,note\npost-1,hello\npost-2,world\n",
    ],
)
def test_an_odd_header_is_still_a_header(text):
    ledger = ledger_of(text)
    assert len(list(ledger)) == text.count("\n") - 1
    assert ledger.skipped == []


def test_doubts_about_the_top_are_said():
    assert "(--no-header)" in ledger_of("name,city\nAnn,Oslo\n").guesses[0]
    for units in (",-,EUR\n", "-,,-\n"):
        assert "units" in ledger_of(HEAD + units + BODY).guesses[0]


def test_flags_override_the_top():
    assert cells_of(ledger_of("1,2\n3,4\n", header=True)) == ["1|2", "3|4"]
    ledger = ledger_of("x,y\na,b\n1,2\n", header=False, title_lines=1)
    assert (cells_of(ledger)[1:], ledger.guesses) == (["a|b", "1|2"], [])


def test_names_are_trimmed_and_distinct():
    ledger = ledger_of(" fee ,fee,fee_2,,column_4,fee\n1,2,3,4,5,6\n")
    assert cells_of(ledger)[0] == "fee|fee_3|fee_2|column_4_2|column_4|fee_4"
    assert ledger.guesses[0].endswith("columns 2, 4, 6.")


@pytest.mark.parametrize(
    "footer",
    [
        "Total,,941.50\n",
        ",Grand total,941.50",
        "\nDisclaimer:\nNo warranty, express or implied, is given, ever.\n",
        "End of statement,,\n,,\n",
        "Closing balance:,12.00\n",
        "Cost,12545,\n",
        "Total,,941.50\nThanks\n",
        "(3 rows)\n",
        HEAD,
        ",,\n",
    ],
)
@pytest.mark.parametrize("copies", [1, 700])
def test_footers_are_set_aside(footer, copies):
    ledger = ledger_of(HEAD + BODY * copies + footer)
    assert cells_of(ledger) == CELLS[:1] + CELLS[1:] * copies
    assert len(ledger.skipped) == len(list(filter(None, footer.split("\n"))))


@pytest.mark.parametrize(
    "last",
    [
        "2026-01-06,Total,45.00\n",
        "2026-01-06\n",
        "\n2026-01-06,Tip\n",
        "pending,Coffee,4.50\n",
        "pending,,4.50\n",
        ",,4.50\n",
        "n/a\n",
        '"","",""\n',
    ],
)
def test_a_last_row_is_not_taken_for_a_footer(last):
    ledger = ledger_of(HEAD + BODY + last)
    assert (len(list(ledger)), ledger.skipped) == (4, [])


def test_a_doubtful_total_is_kept_and_said():
    text = "payee,amount\nShell,40\nEsso,30\nAral,9\nTotal,45\n"
    ledger = ledger_of(text)
    assert len(list(ledger)) == 4
    assert ledger.guesses == [
        "a.csv:5: this may be a total, but is kept as a row (--footer-lines)."
    ]
    ledger = ledger_of(text, footer_lines=1)
    assert (len(list(ledger)), skipped_lines(ledger)) == (3, [5])
    assert len(list(ledger_of(HEAD + BODY + "Total,,9\n", footer_lines=0))) == 4


@pytest.mark.parametrize(("label", "rows"), [("Total Energies", 5), ("Grand total:", 4)])
def test_a_name_that_holds_the_word_total_is_a_row(label, rows):
    text = "payee,city,amount\nShell,Oslo,40\nEsso,Rome,30\nAral,Bonn,9\nBP,Hull,2\n"
    assert len(list(ledger_of(f"{text}{label},,45\n"))) == rows


def test_joined_files_lose_only_their_repeated_headers():
    ledger = ledger_of(("\ufeff" + HEAD + BODY * 20) * 3)
    assert (len(list(ledger)), skipped_lines(ledger)) == (180, [62, 123])


def test_short_rows_are_filled_and_empty_extra_cells_ignored():
    ledger = ledger_of("a,b,c\n1,2\n3,4,5,,\n6")
    assert cells_of(ledger) == ["a|b|c", "1|2|", "3|4|5", "6||"]
    assert ledger.guesses[0].startswith("a.csv:2 and 1 later row: the last cells are missing")


@pytest.mark.parametrize(
    "end", [b"2026-01-06,Ti", b'2026-01-06,"Ti', b'2026-01-06,"T\ni', "6,é,é".encode()[:-1]]
)
def test_a_half_written_last_row_is_skipped(end):
    ledger = ledger_of((HEAD + BODY).encode() + end)
    assert cells_of(ledger) == CELLS
    assert ledger.skipped[0].reason == "the last line is half-written"


@pytest.mark.parametrize("line", ["1,secret,2,3\n", '1,"secret,2\n', '1,"secret" x\n'])
@pytest.mark.parametrize("rest", [BODY, BODY.rstrip(), BODY * 900 + '2026-01-09,"x",1\n'], ids=len)
def test_a_broken_row_takes_no_other_with_it(line, rest):
    message = refusal("broken-line", HEAD + BODY + line + rest)
    assert message.startswith("a.csv:5: ")
    assert "secret" not in message
    ledger = ledger_of(HEAD + BODY + line + rest, skip_bad=True)
    assert (len(list(ledger)), skipped_lines(ledger)) == (3 + len(rest.split()), [5])


def test_loose_quotes_are_read_as_the_csv_module_does():
    ledger = ledger_of('n,item\n1,5" disk\n2,"Big" box\n')
    assert cells_of(ledger)[1:] == ['1|5" disk', "2|Big box"]
    assert "closing quote" in ledger.guesses[0]


@pytest.mark.parametrize(
    "text",
    [
        "a,b\nx,y,z\nu,v,w\n",
        "amount\n1,5\n2,5\n",
        "day,n\n2026-01-01,1\n2026-01-02,2\n\nname,city,role\nAnn,Oslo,cook\n",
    ],
)
def test_an_ambiguous_table_is_refused(text):
    assert "--title-lines" in refusal("broken-line", text)


def test_a_broken_header_is_refused():
    assert "quote in the header" in refusal("broken-line", '"a,b\n1,2\n', header=True)


def test_long_cells_leave_the_process_limit_alone():
    before, cell = csv.field_size_limit(), "line\n" * 60_000
    assert list(ledger_of(f'n,text\n1,"{cell}"\n2,b\n')) == [
        {"n": "1", "text": cell},
        {"n": "2", "text": "b"},
    ]
    assert csv.field_size_limit() == before


@given(
    st.lists(
        st.lists(st.text(',;|\t"\r\n é0a\x85', max_size=5), min_size=2, max_size=2), min_size=1
    ),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from([1, 30]),
)
def test_reads_what_the_csv_module_writes(cells, delimiter, quoting, copies):
    rows = [{"id": str(n), "a": a, "b": b} for n, (a, b) in enumerate(cells * copies)]
    file = io.StringIO()
    writer = csv.DictWriter(file, ["id", "a", "b"], delimiter=delimiter, quoting=quoting)
    writer.writeheader()
    writer.writerows(rows)
    ledger = ledger_of(file.getvalue())
    assert list(ledger) == rows
    assert [cells[2] for batch in ledger.batches() for cells in batch.grid().cells] == [
        row["b"] for row in rows
    ]
    assert "".join(record.text for record in ledger.records()) == file.getvalue().split("\n", 1)[1]
