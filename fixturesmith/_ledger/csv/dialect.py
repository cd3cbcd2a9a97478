"""Finds a CSV file's delimiter."""

import re
from collections import Counter
from collections.abc import Sequence

from fixturesmith._core.errors import Error
from fixturesmith._ledger.csv.cells import NUMBER, Cells, filled, look
from fixturesmith._ledger.csv.syntax import Dialect, split_records

DELIMITERS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "pipe"}
_NAMED = {name: mark for mark, name in DELIMITERS.items()} | {"\\t": "\t", "space": " "}
# The first line by which a file tells Excel its delimiter.
SEP_LINE = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*\s*', re.IGNORECASE)
# What is left in a cell when its line was cut at the wrong character.
_DEBRIS = re.compile(r'[;|]|\t\S|,\S|"$|^"')


def given_dialect(given: str) -> Dialect:
    text = _NAMED.get(given, given)
    spaced = len(text) == 2 and text[1] == " " and text[0] != " "
    if len(text) != 1 + spaced or text[0] in '"\r\n\0':
        raise Error(
            "bad-settings", f"--delimiter is one character other than a quote, or tab: {given!r}."
        )
    return Dialect(text[0], spaced)


def guess_delimiter(lines: Sequence[str]) -> str:
    """The one that cuts the most lines into the same number of clean cells."""
    if lines and (told := SEP_LINE.fullmatch(lines[0])):
        return told[1]
    present = [mark for mark in DELIMITERS if any(mark in line for line in lines)]
    if len(present) < 2:
        return present[0] if present else ","
    return max(present, key=lambda mark: _score(lines, mark))


def _score(lines: Sequence[str], delimiter: str) -> tuple[float, int]:
    pieces = split_records(lines, Dialect(delimiter, spaced=True), final=True)
    cut = [piece for piece in pieces if len(piece.cells) > 1]
    if not cut:
        return 0, 0
    [(width, _)] = Counter(len(piece.cells) for piece in cut).most_common(1)
    score = sum(
        (stop - start) * (1 if len(cells) == width else 0.6) * (0.5 + _clean_share(cells))
        for start, stop, cells, _ in cut
    )
    return score, width


def _clean_share(cells: Cells) -> float:
    cells = filled(cells)[:50]
    dirty = [cell for cell in cells if _DEBRIS.search(cell) and not _is_number(cell)]
    return 1 - len(dirty) / max(len(cells), 1)


def _is_number(cell: str) -> bool:
    return look(cell) == NUMBER and "\t" not in cell and cell.count(",") <= 1 + ("." in cell)


def is_spaced(table: Sequence[Cells]) -> bool:
    """Whether a space follows each delimiter, judged from cells that still have theirs."""
    if not table or len(table[0]) < 2:
        return False
    # Later cells of a row may be halves of a quoted one, since the space hid its quote.
    cells = [*table[0][1:], *(row[1] for row in table[1:] if len(row) > 1)]
    return any(cells) and all(cell.startswith(" ") for cell in cells if cell)
