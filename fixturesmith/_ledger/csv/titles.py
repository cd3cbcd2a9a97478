"""Finds where a table starts, and whether it starts with a header.

Lines count as titles only on clear evidence. Without it they stay in the table, where a row wider
than the header stops the reading and names the flag to use.
"""

from collections.abc import Sequence

from fixturesmith._ledger.csv.cells import (
    Cells,
    compare,
    filled,
    is_value,
    is_words,
    pattern_of,
    profile,
    used_width,
)
from fixturesmith._ledger.csv.syntax import CsvRecord

_MAX_TITLES = 100
_ROWS_COMPARED = 40
_REMARK_MARKS = ("#", "//", "```", "sep=")


def count_titles(records: Sequence[CsvRecord]) -> int:
    """How many of these records, none of them blank, stand above the table."""
    count = widest = 0
    for index in range(1, min(len(records), _MAX_TITLES)):
        if not _is_remark(records[index - 1].cells):
            widest = max(widest, len(filled(records[index - 1].cells)))
        if len(filled(records[index].cells)) >= widest and _is_header_under_titles(records, index):
            count = index
    return count or _titles_without_header(records)


def rows_below(records: Sequence[CsvRecord], index: int) -> list[Cells]:
    after = records[index + 1 : index + 1 + _ROWS_COMPARED]
    names = bare_names(records[index].cells)
    if any(is_value(pattern_of(name)) for name in names):
        return [record.cells for record in after]
    # A header that is repeated further down would seem to fit its own columns.
    return [record.cells for record in after if bare_names(record.cells) != names]


def is_header(cells: Cells, below: Sequence[Cells]) -> bool | None:
    """None if nothing tells it from a row, nor makes it one."""
    evidence = compare(cells, below)
    has_values = any(is_value(pattern_of(cell)) for cell in cells)
    if evidence.misfits > evidence.fitting or (evidence.misfits and not has_values):
        return True
    return False if has_values or evidence.fitting else None


def may_be_units(cells: Cells, below: Sequence[Cells]) -> bool:
    """Whether a first row has only words and dashes where the later ones have values."""
    if len(cells) < 2 or len(below) < 2 or any(char.isdigit() for char in "".join(cells)):
        return False
    pairs = list(zip(cells, profile(below), strict=False))
    fits = any(pattern_of(cell) in column.patterns for cell, column in pairs)
    odd = [cell for cell, column in pairs if column.typed and cell.strip()]
    return not fits and (len(odd) > 1 or any(map(pattern_of, odd)))


def _is_header_under_titles(records: Sequence[CsvRecord], index: int) -> bool:
    cells = records[index].cells
    above = [record.cells for record in records[:index]]
    width = len(filled(cells))
    sizes = [1 if _is_remark(a) and len(a) != len(cells) else len(filled(a)) for a in above]
    gap = has_gap(records, index)
    labelled = all(_is_remark(each) or each[0].rstrip().endswith((":", "：")) for each in above)
    if max(sizes) > width or (max(sizes) == width and not (gap or labelled)):
        return False
    below = rows_below(records, index)
    if not _covers(cells, below) or _is_table(above):
        return False
    if compare(cells, below).surely_names:
        return max(sizes) < width or not any(compare(each, below).surely_row for each in above)
    if is_header(cells, below) is False or max(sizes) == width:
        return False
    # Every column holds words, so only the form of the lines above can tell.
    narrow = all(len(each) < len(cells) for each in above) or max(sizes) <= width / 2
    return narrow and (gap or labelled or (max(sizes) == 1 and width > 2))


def _titles_without_header(records: Sequence[CsvRecord]) -> int:
    """Lone phrases above rows, if a blank line or a comment mark sets them apart."""
    count = 0
    while count < len(records) - 1 and _is_phrase(records[count].cells):
        count += 1
    if not count or len(filled(records[count].cells)) < 2:
        return 0
    marked = all(_is_remark(record.cells) for record in records[:count])
    dated = is_value(pattern_of(records[count].cells[0])) and " " in records[0].cells[0].strip()
    wide = len(records[count].cells) > 2
    return count if marked or has_gap(records, count) or (dated and wide) else 0


def _covers(cells: Cells, below: Sequence[Cells]) -> bool:
    """Whether the record has room for the rows below it."""
    fitting = [used_width(row) <= len(cells) for row in below]
    return bool(below) and fitting[0] and sum(fitting) >= 0.7 * len(below)


def _is_table(above: Sequence[Cells]) -> bool:
    """Whether the lines are rows in their own right, as when two tables share a file."""
    rows = [cells for cells in above if len(filled(cells)) > 1 and not _is_remark(cells)]
    if sum(len(filled(cells)) > 2 for cells in rows) > 4:
        return True
    return len(rows) > 2 and all(is_value(pattern_of(cells[0])) for cells in rows[1:])


def has_gap(records: Sequence[CsvRecord], index: int) -> bool:
    """Whether blank lines stand above a record, in a file that doesn't have them everywhere."""
    gaps = [
        b.start > a.stop for a, b in zip(records[index - 1 :], records[index:][:4], strict=False)
    ]
    return gaps[0] and (len(gaps) < 3 or not all(gaps))


def _is_remark(cells: Cells) -> bool:
    return cells[0].lower().startswith(_REMARK_MARKS)


def _is_phrase(cells: Cells) -> bool:
    return cells[0].lower() == "sep=" or (len(cells) == 1 and is_words(pattern_of(cells[0])))


def bare_names(cells: Cells) -> list[str]:
    return [cell.strip().removeprefix("\ufeff").strip('"') for cell in cells]
