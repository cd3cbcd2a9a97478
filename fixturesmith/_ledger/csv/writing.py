"""Writes rows as CSV in the manner of the records they came from."""

from collections.abc import Sequence
from typing import Any

from fixturesmith._core.rows import Row, to_json
from fixturesmith._ledger.csv.syntax import Dialect, write_cell, written_cells
from fixturesmith._ledger.files.lines import line_end


def as_cells(row: Row, names: Sequence[str]) -> list[str]:
    return [_as_cell(row.get(name)) for name in names]


def _as_cell(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else to_json(value)


def write_record(cells: Sequence[str], dialect: Dialect, *, quoted: bool = False) -> str:
    """One record, without a line end."""
    # Unquoted, a row with nothing in it would be taken for a blank line.
    quoted = quoted or not "".join(cells).strip()
    return dialect.separator.join(write_cell(cell, dialect, quoted=quoted) for cell in cells)


def quotes_all(text: str, dialect: Dialect) -> bool:
    return all(map(_is_quoted, written_cells(text.removesuffix(line_end(text)), dialect)))


def rewrite_record(
    text: str, before: Sequence[str], after: Sequence[str], dialect: Dialect, *, padded: bool
) -> str:
    """The record `text` with other values. Each cell keeps its quoting; a short row stays short."""
    written = written_cells(text, dialect)
    for place, (old, new) in enumerate(zip(before, after, strict=True)):
        if new != old or (padded and place >= len(written)):
            written += [" " * dialect.spaced] * (place + 1 - len(written))
            space = " " * (dialect.spaced and place > 0)
            written[place] = space + write_cell(new, dialect, quoted=_is_quoted(written[place]))
    if before != after and not "".join(after).strip():
        return write_record(after, dialect)
    return dialect.delimiter.join(written)


def _is_quoted(written: str) -> bool:
    return written.lstrip(" ").startswith('"')
