"""Finds a CSV file's delimiter."""

import re
from collections.abc import Sequence

from fixturesmith._core.errors import Error
from fixturesmith._ledger.csv.cells import Cells
from fixturesmith._ledger.csv.syntax import Dialect

DELIMITERS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "pipe"}
_NAMED = {name: mark for mark, name in DELIMITERS.items()} | {"\\t": "\t", "space": " "}
# The first line by which a file tells Excel its delimiter.
SEP_LINE = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*\s*', re.IGNORECASE)
_LONG_RUN = re.compile(r'([^,;\t|"\r\n]{40})[^,;\t|"\r\n]+')
_MAX_SAMPLE = 1 << 14


def given_dialect(given: str) -> Dialect:
    text = _NAMED.get(given, given)
    spaced = len(text) == 2 and text[1] == " " and text[0] != " "
    if len(text) != 1 + spaced or text[0] in '"\r\n\0':
        raise Error(
            "bad-settings", f"--delimiter is one character other than a quote, or tab: {given!r}."
        )
    return Dialect(text[0], spaced)


def guess_delimiter(lines: Sequence[str]) -> str:
    """What the file says, or the only one in it, or else the one that CleverCSV finds."""
    if lines and (told := SEP_LINE.fullmatch(lines[0])):
        return told[1]
    present = [mark for mark in DELIMITERS if any(mark in line for line in lines)]
    if len(present) < 2:
        return present[0] if present else ","
    import clevercsv

    # Its time grows with the square of a cell's length.
    sample = _LONG_RUN.sub(r"\1", "".join(lines))
    if len(sample) > _MAX_SAMPLE:
        sample = sample[: sample.rfind("\n", 0, _MAX_SAMPLE) + 1 or _MAX_SAMPLE]
    found = clevercsv.Detector().detect(sample, delimiters=present)
    return found.delimiter if found and found.delimiter else present[0]


def is_spaced(table: Sequence[Cells]) -> bool:
    """Whether a space follows each delimiter, judged from cells that still have theirs."""
    if not table or len(table[0]) < 2:
        return False
    # Later cells of a row may be halves of a quoted one, since the space hid its quote.
    cells = [*table[0][1:], *(row[1] for row in table[1:] if len(row) > 1)]
    return any(cells) and all(cell.startswith(" ") for cell in cells if cell)
