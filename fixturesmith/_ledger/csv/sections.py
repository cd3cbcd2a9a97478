"""Finds where another table starts, in a file that holds several, as a broker's statement does.

A record counts as a header only on clear evidence. Without it the record stays a row.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from fixturesmith._ledger.csv.cells import Cells, compare, filled, is_words, pattern_of, used_width
from fixturesmith._ledger.csv.syntax import CsvRecord, Dialect, split_records
from fixturesmith._ledger.csv.titles import bare_names, has_gap

_ROWS_COMPARED = 10
# A cell that says what kind of record this is comes first, or after the table's name.
_MARKER_COLUMNS = (1, 0)


class Section(NamedTuple):
    """The indexes of the lines on which a table's titles and its header start."""

    titles: int
    header: int


def marked_sections(lines: list[str], skipped: int, dialect: Dialect) -> list[Section]:
    """All the tables of a file in which one word marks each header, and another the rows."""
    first = _records(lines[: skipped + 20], skipped, dialect)
    if len(first) < 2 or not _is_names(first[0].cells):
        return []
    header, row = first[0].cells, first[1].cells
    for column in _MARKER_COLUMNS:
        marks = _cell(header, column), _cell(row, column)
        is_repeated = sum(marks[0] in line for line in lines) > 1
        if (
            not is_repeated
            or marks[0] == marks[1]
            or not all(is_words(pattern_of(m)) for m in marks)
        ):
            continue
        records = _records(lines, skipped, dialect)
        marked = [n for n, record in enumerate(records) if _cell(record.cells, column) == marks[0]]
        # A header that only comes again starts no other table.
        names = {n: bare_names(records[n].cells) for n in marked}
        starts = [n for before, n in pairwise(marked) if names[n] != names[before]]
        for index in starts:
            next_marks = [_cell(each.cells, column) for each in records[index + 1 : index + 2]]
            if _is_names(records[index].cells) and next_marks == [marks[1]]:
                later = (Section(records[n].start, records[n].start) for n in starts)
                return [Section(0, first[0].start), *later]
    return []


def later_sections(lines: list[str], header_line: int, dialect: Dialect) -> Iterator[Section]:
    """The tables under the first, each with a header of names above columns of values."""
    # Most files have a number or a time in every row, and need not be parsed here.
    has_value = re.compile(rf"(?:^|{re.escape(dialect.delimiter)})\W{{0,3}}\d").search
    if all(has_value(line) or line.isspace() for line in lines[header_line + 1 :]):
        return
    records = _records(lines, header_line, dialect)
    if not records or not _is_names(records[0].cells):
        return
    current = 0
    for index, record in enumerate(records):
        if index < current + 2 or has_value(lines[record.start]) or not _is_names(record.cells):
            continue
        top = index
        while top > current + 2 and used_width(records[top - 1].cells) == 1:
            top -= 1
        gaps = [n for n in range(top, index + 1) if has_gap(records[n - 1 : n + 4], 1)]
        below = [each.cells for each in records[index + 1 : index + 1 + _ROWS_COMPARED]]
        if _is_other_header(record.cells, records[current].cells, below, bool(gaps)):
            yield Section(records[min(gaps, default=index) - 1].stop, record.start)
            current = index


def _is_other_header(cells: Cells, current: Cells, below: Sequence[Cells], is_apart: bool) -> bool:
    names, old_names = filled(bare_names(cells)), filled(bare_names(current))
    is_revised = 2 * len(set(names) & set(old_names)) >= len(names)
    if names == old_names or not (is_apart or is_revised or len(cells) > len(current)):
        return False
    # The table may be short, with the next one right under it.
    ends = (n for n, row in enumerate(below) if used_width(row) == 1 or _is_names(row))
    rows = below[: next(ends, len(below))]
    if not rows or any(used_width(row) > used_width(cells) for row in rows):
        return False
    return compare(cells, rows).surely_names


def _records(lines: list[str], start: int, dialect: Dialect) -> list[CsvRecord]:
    """The records from a line on that are not blank, by their place among all the lines."""
    records = split_records(["\n"] * start + lines[start:], dialect, final=True)
    return [record for record in records if filled(record.cells)]


def _is_names(cells: Cells) -> bool:
    names = filled(cells)
    return len(names) > 1 and all(is_words(pattern_of(name)) for name in names)


def _cell(cells: Sequence[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""
