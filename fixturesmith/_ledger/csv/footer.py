"""Finds the totals and notes under a table. A record that could be a row stays a row."""

import re
from collections.abc import Sequence

from fixturesmith._ledger.csv.cells import NUMBER, Cells, ColumnCells, filled, is_words, pattern_of
from fixturesmith._ledger.csv.syntax import CsvRecord

_TOTAL = re.compile(
    r"\b(?:(?:sub)?totals?|sum|summe|gesamt\w*|totaal|totale|totalt|totaux|summa|suma|razem|celkem"
    r"|toplam|итого|всего|(?:(?:closing|ending) )?balance)\b|[合总總小][计計]|합계",
    re.IGNORECASE,
)
_RULE = re.compile(r"```|-{3}|={3}|\*{3}|\x1a|\(\d+ rows?\b")


def count_footers(records: Sequence[CsvRecord], columns: Sequence[ColumnCells]) -> int:
    """How many of a file's last records, none of them blank, follow the table."""
    count = 0
    for index in reversed(range(len(records))):
        sure = _is_footer(records[index].cells, columns)
        if not sure and not _is_note(records[index].cells, columns):
            break
        # Notes count only below a blank line or a sure footer.
        if sure or (index > 0 and records[index].start > records[index - 1].stop):
            count = len(records) - index
    return count


def typical_rows(rows: list[list[str]]) -> list[list[str]]:
    """The rows up to the last one that is as complete as the first few, and never the very last."""
    rows = rows[:-1] or rows
    usual = min((len(filled(row)) for row in rows[: (len(rows) + 1) // 2]), default=0)
    while len(rows) > 1 and len(filled(rows[-1])) < usual:
        rows.pop()
    return rows


def may_be_total(cells: Cells, columns: Sequence[ColumnCells]) -> bool:
    """Whether it is a word such as Total, new to its column, and then only numbers."""
    place = _first_filled(cells)
    label, *others = filled(cells)
    if place >= len(columns) or pattern_of(label) in columns[place].patterns:
        return False
    numbers = [pattern_of(cell) == NUMBER for cell in others if pattern_of(cell)]
    return bool(_TOTAL.search(label[:100])) and bool(numbers) and all(numbers)


def _is_footer(cells: Cells, columns: Sequence[ColumnCells]) -> bool:
    if not filled(cells) or not columns:
        return False
    place = _first_filled(cells)
    label = cells[place].strip()
    is_misfit = place < len(columns) and columns[place].is_misfit(pattern_of(label))
    if may_be_total(cells, columns):
        texts = [cell.strip() for cell in cells] + [""] * len(columns)
        has_gap = any(c.full and not text for c, text in zip(columns, texts, strict=False))
        # Among names, "Total Energies" may well be one.
        is_bare = not _TOTAL.sub("", label.lower()).removeprefix("grand").strip(" :：")
        return is_misfit or (has_gap and is_bare)
    if len(columns) < 2:
        return label == "```"
    if len(filled(cells)) == 1 and place == 0:
        return bool(_RULE.match(label)) or (
            is_misfit and " " in label and is_words(pattern_of(label))
        )
    if not is_misfit or not len(filled(cells)) == 2 < len(columns):
        return False
    # A label and its amount, which may stand under a column of words.
    is_misplaced = len(cells) > 1 and pattern_of(cells[1]) == NUMBER and not columns[1].coded
    return label.endswith((":", "：")) or (is_misplaced and NUMBER not in columns[1].patterns)


def _is_note(cells: Cells, columns: Sequence[ColumnCells]) -> bool:
    """Whether it starts with words that are new to the first column, and is unlike a row."""
    if not cells or len(columns) < 2 or not is_words(first := pattern_of(cells[0])):
        return False
    if len(cells) == 1:
        return first not in columns[0].patterns and (columns[0].is_misfit(first) or columns[1].full)
    sparse = len(cells) != len(columns) or len(filled(cells)) <= len(columns) / 2
    return sparse and (columns[0].is_misfit(first) or cells[0].rstrip().endswith(":"))


def _first_filled(cells: Cells) -> int:
    return next(place for place, cell in enumerate(cells) if cell.strip())
