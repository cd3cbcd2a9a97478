"""Works out a CSV file's dialect, and the header and columns of each of its tables."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from fixturesmith._core.words import counted, listed
from fixturesmith._ledger.csv.cells import Cells, filled, profile
from fixturesmith._ledger.csv.dialect import DELIMITERS, given_dialect, guess_delimiter, is_spaced
from fixturesmith._ledger.csv.footer import typical_rows
from fixturesmith._ledger.csv.layout import CsvLayout
from fixturesmith._ledger.csv.sections import Section, later_sections, marked_sections
from fixturesmith._ledger.csv.syntax import CsvRecord, Dialect, Quoting, split_records
from fixturesmith._ledger.csv.table import CsvTable, distinct_names
from fixturesmith._ledger.csv.titles import count_titles, is_header, may_be_units, rows_below
from fixturesmith._ledger.files.text_file import TextFile

# A table's form is judged from its first lines, or from fewer if they are long.
_HEAD_LINES, _HEAD_CHARACTERS = 200, 1 << 18
# More tables are looked for this far into a file. Statements are much shorter.
_BYTES_SEARCHED = 4 << 20


def guess_tables(file: TextFile) -> list[CsvLayout]:
    settings = file.settings
    skipped = settings.title_lines or 0
    lines, is_whole = file.head(skipped + 5, _BYTES_SEARCHED)
    dialect, title_count = _guess_start(file, _head(lines[skipped:]))
    sections = [Section(0, skipped + title_count)]
    if not (settings.one_table or settings.footer_lines or settings.header is False):
        marked = marked_sections(lines, skipped, dialect)
        sections = marked or [*sections, *later_sections(lines, sections[0].header, dialect)]
    layouts = []
    for section, following in pairwise([*sections, None]):
        assert section
        stop = following.titles if following else None
        has_header = True if len(sections) > 1 else settings.header
        layout = _layout(file, dialect, lines[:stop], section, has_header, is_whole or bool(stop))
        layouts.append(replace(layout, stop_line=stop and stop + 1))
    guesses = (*_file_sentences(layouts), *layouts[0].guesses)
    return [replace(layouts[0], guesses=guesses), *layouts[1:]]


def _head(lines: list[str]) -> list[str]:
    size = 0
    for count, line in enumerate(lines):
        if count == _HEAD_LINES or (size > _HEAD_CHARACTERS and count > 4):
            return lines[:count]
        size += len(line)
    return lines


def _records(lines: list[str], dialect: Dialect, *, final: bool) -> list[CsvRecord]:
    """Those that are not blank. `"",""` is a row."""
    records = split_records(lines, dialect, final=final)
    return [record for record in records if filled(record.cells) or '"' in lines[record.start]]


def _guess_start(file: TextFile, lines: list[str]) -> tuple[Dialect, int]:
    """The dialect, and how many lines stand above the first table."""

    def first_table(dialect: Dialect) -> list[CsvRecord]:
        records = _records(lines, dialect, final=len(lines) < _HEAD_LINES)
        sound = [record for record in records if filled(record.cells)]
        titles = count_titles(sound) if file.settings.title_lines is None else 0
        return records[records.index(sound[titles]) :] if titles else records

    if file.settings.delimiter is not None:
        dialect = given_dialect(file.settings.delimiter)
    else:
        dialect = Dialect(guess_delimiter(lines))
        table = [record.cells for record in first_table(dialect)]
        if table and len(table[0]) == 1 and is_header(table[0], table[1:]) is not False:
            dialect = Dialect()  # one column, in whose cells a semicolon or the like is only text
        elif is_spaced(table):
            dialect = dialect._replace(spaced=True)
    records = first_table(dialect)
    return dialect, records[0].start if records else 0


def _layout(
    file: TextFile,
    dialect: Dialect,
    lines: list[str],
    section: Section,
    has_header: bool | None,
    is_whole: bool,
) -> CsvLayout:
    """The table of a section. `is_whole` says that the `lines` go to its end."""
    titles, lines = tuple(lines[section.titles : section.header]), lines[section.header :]
    head = _head(lines)
    is_whole &= len(head) == len(lines)
    records = _records(head, dialect, final=is_whole)
    if not records:
        return CsvLayout(file, titles, table=CsvTable(dialect, None, (), (), [], ragged=False))
    first, below, line = records[0], rows_below(records, 0), section.header + 1
    verdict = is_header(first.cells, below) if has_header is None else has_header
    header, header_lines = None, []
    if verdict is not False:
        _check_header(file, line, first)
        header, header_lines, records = first.cells, head[: first.stop], records[1:]
    rows = [record.cells for record in records if record.cells]
    # The end of a short table may be a footer, which must not pass for a typical row.
    typical = typical_rows(rows) if is_whole else rows
    width = _width(rows, typical) if header is None else len(header)
    if width > file.settings.max_fields:
        limit = file.settings.max_fields
        message = f"more than {limit:,} columns. Raise the limit with --max-fields."
        raise file.error("too-many-fields", line, message)
    names = distinct_names(header or [""] * width)
    columns = profile([*row, *[""] * width][:width] for row in typical if row != header)
    is_ragged = any(len(row) < width for row in rows[:-1] or rows)
    table = CsvTable(dialect, header, names, names, columns, is_ragged)
    guesses = list(_header_sentences(table, below))
    if has_header is None and verdict is False:
        guesses.append(f"Line {line} is taken as a row, so the file has no header (--header).")
    elif verdict is None and below:
        doubt = "is taken as the header, though it looks like the rows (--no-header)."
        guesses.insert(0, f"Line {line} {doubt}")
    return CsvLayout(
        file, titles, tuple(header_lines), section.titles + 1, guesses=tuple(guesses), table=table
    )


def _width(rows: Sequence[Cells], typical: Sequence[Cells]) -> int:
    """The columns of a table without a header. A last line of prose adds none."""
    with_digits = [row for row in rows if any(map(str.isdigit, "".join(row)))]
    return max(map(len, [*typical, *with_digits]), default=1)


def _check_header(file: TextFile, line: int, header: CsvRecord) -> None:
    if header.quoting in (Quoting.BROKEN, Quoting.OPEN):
        message = "a quote in the header is not closed. If it is a title, use --title-lines."
        raise file.error("broken-line", line, message)
    try:
        "".join(header.cells).encode()
    except UnicodeEncodeError:
        message = f"not valid {file.encoding.name}. Name the file's --encoding."
        raise file.error("bad-encoding", line, message) from None


def _file_sentences(layouts: Sequence[CsvLayout]) -> Iterator[str]:
    first, settings = layouts[0], layouts[0].file.settings
    if not first.table.names:
        return
    delimiter, spaced = first.table.dialect
    if settings.delimiter is None and len(first.table.names) == 1:
        yield "No delimiter was found, so there is one column (--delimiter)."
    elif settings.delimiter is None and first.table.dialect != Dialect():
        name = f"a {DELIMITERS[delimiter]}" if delimiter in DELIMITERS else "as line 1 says"
        yield f"The delimiter is {name}{' and a space' if spaced else ''} (--delimiter)."
    if settings.title_lines is None and any(map(str.strip, first.titles)):
        titles = counted(len(first.titles), "title line")
        yield f"The table starts on line {len(first.titles) + 1}, under {titles} (--title-lines)."
    if len(layouts) > 1:
        headers = listed(str(each.start_line + len(each.titles)) for each in layouts)
        yield (
            f"The file holds {len(layouts):,} tables, with headers on lines {headers}. "
            "Every row has the columns of all of them (--one-table)."
        )


def _header_sentences(table: CsvTable, below: Sequence[Cells]) -> Iterator[str]:
    if table.header is None:
        return
    pairs = enumerate(zip(table.header, table.names, strict=True), 1)
    if renamed := [str(place) for place, (cell, name) in pairs if cell.strip() != name]:
        which = f"column{'s' if len(renamed) > 1 else ''} {listed(renamed)}"
        yield f"A blank or repeated name gets a number to tell it apart: {which}."
    if below and may_be_units(below[0], below[1:]):
        yield "The line under the header looks like units or more names, but is kept as a row."
