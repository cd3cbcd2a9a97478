"""Turns rows into the bytes of a fixture."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row, to_json
from fixturesmith._core.settings import Settings
from fixturesmith._ledger.csv.syntax import Dialect
from fixturesmith._ledger.csv.writing import as_cells, write_record
from fixturesmith._ledger.drafts import Departure, Drafts, Pair
from fixturesmith._ledger.layout import Layout
from fixturesmith._ledger.ledger import FileLedger, Ledger, open_bytes


def encode_rows(
    ledger: Ledger,
    pairs: Sequence[Pair],
    mask_title: Callable[[str], str],
    on_note: Callable[[str], None] = lambda note: None,
) -> bytes:
    """Rows in the form of the ledger's first file. Each comes with the record it is made from.

    A few rows give less evidence than a ledger, and may be guessed differently. The form then
    changes as little as lets them read back, and `on_note` is told how.
    """
    if not isinstance(ledger, FileLedger):
        return encode_plain(ledger.kind, [row for _, row in pairs])
    drafts = Drafts(ledger, pairs, mask_title)
    for departures in _departures(drafts.layout):
        if (content := _verified(drafts, departures, ledger.settings)) is not None:
            if departures:
                how = " and ".join(departure.value for departure in departures)
                on_note(f"So that the fixture reads back as the same rows, {how}.")
            return content
    for departures in _departures(drafts.layout):
        settings = _without_guessing(drafts.layout, departures)
        if (content := _verified(drafts, departures, settings)) is not None:
            on_note(f"Read the fixture with {_flags(settings)}; a guess gives other rows.")
            return content
    raise Error(
        "cannot-write",
        f"these rows don't read back the same in the form of {ledger.file_names[0]}. "
        "Check --encoding and --delimiter, or ask for other rows.",
    )


def encoder_like(
    ledger: Ledger, mask_title: Callable[[str], str] = str
) -> Callable[[Sequence[Row]], bytes]:
    """Writes any rows as the ledger does. It is quick, since nothing is read back."""
    if not isinstance(ledger, FileLedger):
        return lambda rows: encode_plain(ledger.kind, rows)

    def encode(rows: Sequence[Row]) -> bytes:
        drafts = Drafts(ledger, [(None, row) for row in rows], mask_title)
        try:
            return drafts.encode()
        except UnicodeEncodeError:
            return drafts.encode([Departure.UTF8])

    return encode


def encode_plain(kind: str, rows: Sequence[Row], columns: Iterable[str] = ()) -> bytes:
    """Rows in a format's plainest form. A table without rows has the header `columns`."""
    names = list({name: None for row in rows for name in row} or columns)
    if kind == "csv" and names:
        records = [names, *(as_cells(row, names) for row in rows)]
        lines = [write_record(cells, Dialect()) for cells in records]
    else:
        lines = [to_json(row) for row in rows]
    return "".join(f"{line}\n" for line in lines).encode("utf-8", "backslashreplace")


def _departures(layout: Layout) -> Iterator[tuple[Departure, ...]]:
    """Every set of departures that would change something, the smallest first."""
    table, settings = layout.table, layout.settings
    applies = {
        Departure.PADDED: table,
        Departure.UTF8: layout.encoding.name != "utf-8",
        Departure.NO_TITLES: layout.titles and settings.title_lines is None,
        Departure.HEADER: table and table.header is None,
        Departure.COMMAS: table and table.dialect != Dialect() and settings.delimiter is None,
    }
    possible = [departure for departure in Departure if applies[departure]]
    for size in range(len(possible) + 1):
        yield from combinations(possible, size)


def _verified(drafts: Drafts, departures: Sequence[Departure], settings: Settings) -> bytes | None:
    name = "fixture.csv" if drafts.layout.table else "fixture.jsonl"
    try:
        content = drafts.encode(departures)
        rows = list(open_bytes(name, content, replace(settings, skip_bad=False)))
    except (UnicodeEncodeError, Error):
        return None
    return content if json.dumps(rows) == json.dumps(drafts.rows) else None


def _without_guessing(layout: Layout, departures: Sequence[Departure]) -> Settings:
    table = layout.table
    dialect = table.dialect if table and Departure.COMMAS not in departures else Dialect()
    return replace(
        layout.settings,
        input_format="csv" if table else "jsonl",
        encoding="utf-8" if Departure.UTF8 in departures else layout.encoding.name,
        delimiter=dialect.separator,
        header=bool(layout.header_lines) or Departure.HEADER in departures,
        title_lines=0 if Departure.NO_TITLES in departures else len(layout.titles),
        footer_lines=layout.settings.footer_lines or 0,
    )


def _flags(settings: Settings) -> str:
    delimiter = "tab" if settings.delimiter == "\t" else f'"{settings.delimiter}"'
    header = "--header" if settings.header else "--no-header"
    return (
        f"--encoding {settings.encoding} --delimiter {delimiter} {header} "
        f"--title-lines {settings.title_lines} --footer-lines {settings.footer_lines}"
    )
