"""CSV files that hold several tables."""

import pytest
from ledger.reading import ledger_of, refusal, skipped_lines

from fixturesmith._ledger.writing import encode_rows, encoder_like

CASH = "Day,Details,Amount\n" + "".join(f"2026-01-0{n},Fee {n},-{n}.50\n" for n in range(1, 7))
TRADES = "Day,Fund,Units,Price\n" + "".join(f"2026-02-0{n},AAA,{n},9.{n}\n" for n in range(1, 5))
NARROW = "Currency,Rate\nEUR,1.1\nUSD,1.3\n"
MARKED = (
    "Info,Head,Name,Value\nInfo,Line,Base,EUR\n"
    "Fees,Head,Day,Note,Fee\nFees,Line,2026-01-01,Custody,2.50\nFees,Line,2026-01-02,Wire,1.00\n"
    "Codes,Head,Code,Meaning\nCodes,Line,A,Assigned\n"
)


def filled(ledger):
    return [{name: cell for name, cell in row.items() if cell} for row in ledger]


@pytest.mark.parametrize("between", ["", "\n", "Balance,3.00\n,,\nInvestments,,\n,,\n"])
def test_each_table_has_its_own_columns(between):
    ledger = ledger_of(CASH + between + TRADES + "\n" + NARROW)
    rows = filled(ledger)
    assert len(rows) == 12
    assert rows[6] == {"Day": "2026-02-01", "Fund": "AAA", "Units": "1", "Price": "9.1"}
    assert rows[-1] == {"Currency": "USD", "Rate": "1.3"}
    assert len({tuple(row) for row in ledger}) == 1
    assert "The file holds 3 tables" in ledger.guesses[0]
    assert skipped_lines(ledger) == ([8, 9, 10, 11] if "Balance" in between else [])


def test_a_marker_tells_even_a_table_of_words():
    rows = filled(ledger_of(MARKED))
    assert len(rows) == 4
    assert rows[-1] == {"Codes": "Codes", "Head": "Line", "Code": "A", "Meaning": "Assigned"}


@pytest.mark.parametrize("row", ["pending,Coffee,unknown\n", "\npending,Coffee\n"])
def test_a_row_of_words_is_no_header(row):
    ledger = ledger_of(CASH + row + CASH.split("\n", 1)[1])
    assert [len(row) for row in ledger] == [3] * 13


def test_the_search_can_be_turned_off():
    assert "4 cells" in refusal("broken-line", CASH + TRADES, one_table=True)


@pytest.mark.parametrize("text", [MARKED, "Cash\n\n" + CASH + "\nInvestments\n\n" + TRADES])
def test_rows_are_written_under_their_own_headers(text):
    ledger = ledger_of(text)
    pairs = [(record, record.row) for record in ledger.records()]
    assert encode_rows(ledger, pairs, str).decode() == text
    assert encoder_like(ledger)(list(ledger)).decode() == text


def test_check_finds_the_thin_row_in_a_later_table(project):
    project.write("st.csv", CASH + "\nInvestments\n" + TRADES)
    project.run("sample", "st.csv", "--rows", 10)
    assert project.run("check", "--json").json["checked"]["rows"] == 10
    project.write("tests/mine.csv", CASH + "\n" + TRADES + "2026-02-05,AAA,5,\n")
    [finding] = project.run("check", "--json", exits=1).json["findings"]
    assert (finding["line"], finding["fields"]) == (14, ["Price"])
