"""What is known about one CSV table."""

from typing import NamedTuple

from fixturesmith._ledger.csv.cells import Cells, ColumnCells
from fixturesmith._ledger.csv.syntax import Dialect


class CsvTable(NamedTuple):
    """A table's dialect and columns."""

    dialect: Dialect
    # The header's cells as written, if there is one.
    header: list[str] | None
    # A distinct name for each of its columns.
    names: tuple[str, ...]
    # The columns of the whole ledger, whose other tables may have more.
    all_names: tuple[str, ...]
    # What the first rows look like.
    columns: list[ColumnCells]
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
