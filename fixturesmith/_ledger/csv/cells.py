"""What cells look like: the evidence that tells rows from headers, titles and footers."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

Cells = Sequence[str]

_MONEY = r"(?:[$€£¥₩₹]|R\$|kr\.?|zł|EUR|USD|GBP|CHF)"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_DATE = (
    r"\d{1,4}[-/.年]\d\d?[-/.月]\d{1,4}日?|\d{4}-\d\d"
    rf"|\d\d?[-/ ]{_MONTH}[-/ ]\d{{2,4}}|{_MONTH} \d\d?,? \d+"
)
_VALUE = re.compile(
    rf"(?P<time>(?:{_DATE}|\d\d?:\d\d)(?:[T ,:.].*)?)"
    rf"|(?P<number>\(?[-+−]?{_MONEY}?\s?-?[.,]?\d[\d.,'’\s]*(?:[eE][-+]?\d+)?(?:{_MONEY}|%)?[-)]?)"
    r"|(?P<boolean>(?i:true|false))"
    r"|(?P<address>[^@\s]+@[^@\s]+\.\w+|https?://\S+)"
    r"|(?P<hex>(?:0x)?(?=\D*\d)[0-9a-fA-F][0-9a-fA-F-]{11,})"
    r'|(?P<json>\[?\{".*)'
)
_MISSING = frozenset(("", "-", "--", "/", "?", "na", "n/a", "#n/a", "nan", "none", "null", "\\n"))
_MAX_CHARACTERS = 100
NUMBER = "<number>"


def pattern_of(cell: str) -> str:
    """`<number>`, `<time>` and so on; "" if missing; else the text with 9 for its digits."""
    text = cell.strip()[:_MAX_CHARACTERS]
    if text.lower() in _MISSING:
        return ""
    match = _VALUE.fullmatch(text)
    return f"<{match.lastgroup}>" if match else "=" + re.sub(r"\d+", "9", text)


def is_value(pattern: str) -> bool:
    return pattern.startswith("<")


def is_words(pattern: str) -> bool:
    return pattern.startswith("=")


def filled(cells: Cells) -> list[str]:
    return [cell for cell in cells if cell.strip()]


def used_width(cells: Cells) -> int:
    """How many cells there are without the empty ones at the end."""
    return next((n for n in range(len(cells), 0, -1) if cells[n - 1].strip()), 0)


class ColumnCells(NamedTuple):
    patterns: frozenset[str]
    # Whether nearly all cells are numbers, times or the like.
    typed: bool
    # Whether every cell is a value or has a digit, as ids do.
    coded: bool
    # Whether it has several cells, and none is empty.
    full: bool

    def is_misfit(self, pattern: str) -> bool:
        """Whether a cell stands out as not of this column."""
        if not pattern or pattern in self.patterns:
            return False
        return self.typed or (self.coded and is_words(pattern) and "9" not in pattern)


def profile(rows: Iterable[Cells]) -> list[ColumnCells]:
    return [_column(cells) for cells in zip_longest(*rows, fillvalue="")]


def _column(cells: Cells) -> ColumnCells:
    patterns = Counter(filter(None, map(pattern_of, cells)))
    values = sum(count for each, count in patterns.items() if is_value(each))
    return ColumnCells(
        patterns=frozenset(patterns),
        typed=values > 0 and values >= 0.6 * patterns.total(),
        coded=bool(patterns) and all(is_value(each) or "9" in each for each in patterns),
        full=len(cells) > 2 and all(map(str.strip, cells)),
    )


class Evidence(NamedTuple):
    """How many cells of a record stand out from the columns below it, and how many fit in."""

    misfits: int
    fitting: int

    @property
    def surely_names(self) -> bool:
        return self.misfits > 0 and not self.fitting

    @property
    def surely_row(self) -> bool:
        return self.fitting > 0 and not self.misfits


def compare(cells: Cells, below: Sequence[Cells]) -> Evidence:
    numbered = _numbered_columns(cells, below)
    misfits, fitting = len(numbered), 0
    for place, (cell, column) in enumerate(zip(cells, profile(below), strict=False)):
        if place not in numbered:
            pattern = pattern_of(cell)
            misfits += column.is_misfit(pattern)
            fitting += pattern in column.patterns
    return Evidence(misfits, fitting)


def _numbered_columns(cells: Cells, below: Sequence[Cells]) -> set[int]:
    """The places of names that are years in a row, or that count from 0 over other numbers."""
    numbers = {n: int(c) for n, c in enumerate(cells) if re.fullmatch(r" *[0-9]{1,4} *", c)}
    run = list(numbers.values())
    if len(run) < 2 or sorted(run) != list(range(min(run), min(run) + len(run))):
        return set()
    under = []
    for row in below:
        under += [row[place].strip() for place in numbers if place < len(row)]
    if 1900 <= min(run) <= 2100:
        alike = [cell for cell in under if re.fullmatch(r"(19|20)\d\d", cell)]
    elif run[0] == 0 and len(run) > 2:
        alike = [cell for cell in under if cell.isdigit()]
    else:
        return set()
    return set(numbers) if len(alike) < len(under) / 2 else set()
