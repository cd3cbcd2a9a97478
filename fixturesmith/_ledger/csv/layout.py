"""Where one CSV table lies in a file."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from fixturesmith._ledger.csv.parser import CsvParser
from fixturesmith._ledger.csv.syntax import Dialect
from fixturesmith._ledger.csv.table import CsvTable
from fixturesmith._ledger.files.snapshot import OnBytes
from fixturesmith._ledger.layout import FOOTER_WINDOW, ByteRange, Layout
from fixturesmith._ledger.log import Reporter
from fixturesmith._ledger.records import Batch


@dataclass(frozen=True, eq=False)
class CsvLayout(Layout):
    """A table with the lines around it."""

    table: CsvTable = field(kw_only=True)

    def parse(self, part: ByteRange, reporter: Reporter, on_bytes: OnBytes) -> Iterator[Batch]:
        parser = CsvParser(self.file, self.table, self.header_lines, reporter)
        return parser.batches(part.body(reporter, on_bytes))

    @property
    def quotes_line_ends(self) -> bool:
        return True

    @property
    def footer_window(self) -> int:
        return (self.file.settings.footer_lines or 0) + FOOTER_WINDOW

    @property
    def reading(self) -> dict[str, str | int]:
        dialect = self.table.dialect
        return {} if dialect == Dialect() else {"delimiter": dialect.separator}
