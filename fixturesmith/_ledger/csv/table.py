"""Works out a CSV file's dialect, header and columns from its first lines."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fixturesmith._core.errors import Error
from fixturesmith._core.words import counted, listed
from fixturesmith._ledger.csv.cells import Cells, Column, filled, profile
from fixturesmith._ledger.csv.dialect import DELIMITERS, given_dialect, guess_delimiter, is_spaced
from fixturesmith._ledger.csv.syntax import Dialect, Piece, Quoting, split_records
from fixturesmith._ledger.csv.top import count_titles, is_header, may_be_units, rows_below
from fixturesmith._ledger.layout import Layout


class Table(NamedTuple):
    dialect: Dialect
    # The header's cells as written, if there is one.
    header: list[str] | None
    # A distinct name for each of this file's columns.
    names: tuple[str, ...]
    # The columns of the whole ledger, whose other files may have more.
    all_names: tuple[str, ...]
    # What the first rows look like.
    columns: list[Column]
    # Whether any of them leaves out its last cells.
    ragged: bool

    @property
    def repeated_header(self) -> list[str] | None:
        """The cells of the header when it comes again. With one column, a row may well equal it."""
        return self.header if len(self.names) > 1 else None

    def are_rows(self, records: list[list[str]], texts: list[str]) -> bool:
        """Whether all these records, written as `texts`, are whole rows with nothing to remark."""
        width = len(self.names)
        if set(map(len, records)) != {width} or [""] * width in records:
            return False
        is_odd = self.repeated_header in records or (width == 1 and any(map(str.isspace, texts)))
        return not is_odd and "\ufeff" not in "".join(texts)


def with_table(layout: Layout, lines: list[str], whole: bool) -> Layout:
    """The layout, completed from the first `lines`, which may be the `whole` file."""
    settings = layout.settings
    given_titles = settings.title_lines or 0
    dialect, pieces, titles = _find_table(layout, lines[given_titles:], whole)
    start = given_titles + (pieces[titles].start if pieces else 0)
    layout = layout._replace(titles=tuple(lines[:start]))
    if not pieces:
        return layout._replace(table=Table(dialect, None, (), (), [], ragged=False))
    first, below = pieces[titles], rows_below(pieces, titles)
    verdict = is_header(first.cells, below) if settings.header is None else settings.header
    header = None if verdict is False else first.cells
    if header is not None:
        layout = layout._replace(header_lines=tuple(lines[start : given_titles + first.stop]))
        _check_header(layout, first)
    rows = [piece.cells for piece in pieces[titles + (header is not None) :] if piece.cells]
    # The end of a short file may be a footer, which must not pass for a typical row.
    typical = _without_ending(rows) if whole else rows
    width = len(header) if header is not None else _width(rows, typical)
    if width > settings.max_fields:
        raise Error(
            "too-many-fields",
            f"{layout.snapshot.label}:{start + 1}: more than {settings.max_fields:,} columns. "
            "Raise the limit with --max-fields.",
        )
    names = distinct_names(header or [""] * width)
    columns = profile([*row, *[""] * width][:width] for row in typical if row != header)
    ragged = any(len(row) < width for row in rows[:-1] or rows)
    layout = layout._replace(table=Table(dialect, header, names, names, columns, ragged))
    sentences = (*_dialect_sentences(layout), *_header_sentences(layout, verdict, below))
    return layout._replace(guesses=layout.guesses + sentences)


def table_of(layout: Layout) -> Table:
    assert layout.table is not None, "only a CSV file has a table"
    return layout.table


def distinct_names(header: Cells) -> tuple[str, ...]:
    """Trimmed names. A blank third one is `column_3`, and a second `fee` is `fee_2`."""
    trimmed = [cell.strip() for cell in header]
    taken = set(trimmed)
    copies: dict[str, int] = {}
    names: dict[str, None] = {}
    for place, written in enumerate(trimmed, 1):
        name = stem = written or f"column_{place}"
        if not written or written in names:
            while name in taken:
                copies[stem] = copies.get(stem, 1) + 1
                name = f"{stem}_{copies[stem]}"
        taken.add(name)
        names[name] = None
    return tuple(names)


def _find_table(layout: Layout, lines: list[str], whole: bool) -> tuple[Dialect, list[Piece], int]:
    """The dialect, the records that are not blank, and how many of them are titles."""
    settings = layout.settings

    def under(dialect: Dialect) -> tuple[Dialect, list[Piece], int]:
        pieces = [
            piece
            for piece in split_records(lines, dialect, final=whole)
            if filled(piece.cells) or '"' in lines[piece.start]
        ]
        sound = [piece for piece in pieces if filled(piece.cells)]
        titles = count_titles(sound) if settings.title_lines is None else 0
        return dialect, pieces, pieces.index(sound[titles]) if titles else 0

    if settings.delimiter is not None:
        return under(given_dialect(settings.delimiter))
    dialect, pieces, titles = under(Dialect(guess_delimiter(lines)))
    table = [piece.cells for piece in pieces[titles:]]
    if table and len(table[0]) == 1 and is_header(table[0], table[1:]) is not False:
        # One column, in whose cells a semicolon or the like is only text.
        return under(Dialect())
    if is_spaced(table):
        return under(dialect._replace(spaced=True))
    return dialect, pieces, titles


def _without_ending(rows: list[list[str]]) -> list[list[str]]:
    """The rows up to the last one that is as complete as the first few, and never the very last."""
    rows = rows[:-1] or rows
    usual = min((len(filled(row)) for row in rows[: (len(rows) + 1) // 2]), default=0)
    while len(rows) > 1 and len(filled(rows[-1])) < usual:
        rows.pop()
    return rows


def _width(rows: Sequence[Cells], typical: Sequence[Cells]) -> int:
    """The columns of a table without a header. A last line of prose adds none."""
    with_digits = [row for row in rows if any(char.isdigit() for char in "".join(row))]
    return max(map(len, [*typical, *with_digits]), default=1)


def _check_header(layout: Layout, header: Piece) -> None:
    place = f"{layout.snapshot.label}:{len(layout.titles) + 1}"
    if header.quoting in (Quoting.BROKEN, Quoting.OPEN):
        raise Error(
            "broken-line",
            f"{place}: a quote in the header is not closed. If it is a title, use --title-lines.",
        )
    try:
        "".join(header.cells).encode()
    except UnicodeEncodeError:
        raise Error(
            "bad-encoding",
            f"{place}: not valid {layout.encoding.name}. Name the file's --encoding.",
        ) from None


def _dialect_sentences(layout: Layout) -> Iterator[str]:
    table = table_of(layout)
    delimiter, spaced = table.dialect
    if layout.settings.delimiter is None:
        if len(table.names) == 1:
            yield "No delimiter was found, so there is one column (--delimiter)."
        elif delimiter != "," or spaced:
            name = f"a {DELIMITERS[delimiter]}" if delimiter in DELIMITERS else "as line 1 says"
            yield f"The delimiter is {name}{' and a space' * spaced} (--delimiter)."
    if layout.settings.title_lines is None and any(map(str.strip, layout.titles)):
        count = len(layout.titles)
        titles = counted(count, "title line")
        yield f"The table starts on line {count + 1}, under {titles} (--title-lines)."


def _header_sentences(
    layout: Layout, verdict: bool | None, below: Sequence[Cells]
) -> Iterator[str]:
    table = table_of(layout)
    line = len(layout.titles) + 1
    if table.header is None:
        if layout.settings.header is None:
            yield f"Line {line} is taken as a row, so the file has no header (--header)."
        return
    if verdict is None and below:
        yield f"Line {line} is taken as the header, though it looks like the rows (--no-header)."
    pairs = enumerate(zip(table.header, table.names, strict=True), 1)
    if renamed := [str(place) for place, (cell, name) in pairs if cell.strip() != name]:
        which = f"column{'s' * (len(renamed) > 1)} {listed(renamed)}"
        yield f"A blank or repeated name gets a number to tell it apart: {which}."
    if below and may_be_units(below[0], below[1:]):
        yield "The line under the header looks like units or more names, but is kept as a row."
