"""CSV as a format of ledgers. Its tables, in one file or in many, share their columns."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from fixturesmith._core.rows import Row
from fixturesmith._core.words import counted
from fixturesmith._ledger.csv.guessing import guess_tables
from fixturesmith._ledger.csv.layout import CsvLayout
from fixturesmith._ledger.csv.syntax import Dialect, write_record
from fixturesmith._ledger.csv.writer import CsvWriter, as_cells
from fixturesmith._ledger.files.text_file import TextFile
from fixturesmith._ledger.layout import Layout

make_writer = CsvWriter


def recognises(start: bytes, promised: str | None) -> bool:
    return True


def plain_lines(rows: Sequence[Row], columns: Iterable[str]) -> list[str]:
    names = list(dict.fromkeys(chain.from_iterable(rows)) or columns)
    if not names:
        return []
    records = [names, *(as_cells(row, names) for row in rows)]
    return [write_record(cells, Dialect()) for cells in records]


def guess_layouts(files: Sequence[TextFile]) -> list[Layout]:
    layouts = list(chain.from_iterable(map(guess_tables, files)))
    layouts = [_continuing(layouts[0], layout) for layout in layouts]
    all_names = tuple(dict.fromkeys(chain.from_iterable(each.table.names for each in layouts)))
    return [_with_columns(layout, all_names) for layout in layouts]


def _continuing(first: CsvLayout, later: CsvLayout) -> CsvLayout:
    """A file without a header, as `split` makes, takes the names of the first if they fit."""
    names = first.table.names
    if not first.table.header or later.table.header or len(later.table.names) != len(names):
        return later
    guess = f"Its columns are taken to be those of {first.file.snapshot.name}."
    return replace(later, table=later.table._replace(names=names), guesses=(*later.guesses, guess))


def _with_columns(layout: CsvLayout, all_names: tuple[str, ...]) -> CsvLayout:
    guesses = layout.guesses
    lacking = len(all_names) - len(layout.table.names)
    if lacking and layout.is_whole_file:
        guesses += (f"It lacks {counted(lacking, 'column')} of other files, read as empty.",)
    return replace(layout, table=layout.table._replace(all_names=all_names), guesses=guesses)
