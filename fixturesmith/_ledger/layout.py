"""How one file of a ledger is written."""

from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, Literal, NamedTuple

from fixturesmith._core.errors import Error
from fixturesmith._core.settings import Settings
from fixturesmith._ledger.files.encodings import Encoding, as_utf8
from fixturesmith._ledger.files.lines import Block, split_lines
from fixturesmith._ledger.files.snapshot import OnBytes, Snapshot
from fixturesmith._ledger.files.unpacking import unpacked
from fixturesmith._ledger.log import Log
from fixturesmith._ledger.records import Skip

if TYPE_CHECKING:
    from fixturesmith._ledger.csv.table import Table

# "json" is an array of rows, or objects that take several lines each.
Syntax = Literal["jsonl", "json", "csv"]


class Layout(NamedTuple):
    """All that a process needs in order to read any part of the file."""

    # Index among the ledger's files.
    file: int
    snapshot: Snapshot
    settings: Settings
    encoding: Encoding
    syntax: Syntax = "jsonl"
    newline: str = "\n"
    # The lines above the header, and the header, as written.
    titles: tuple[str, ...] = ()
    header_lines: tuple[str, ...] = ()
    table: "Table | None" = None
    # Whether the file holds only white space.
    blank: bool = False
    guesses: tuple[str, ...] = ()

    @property
    def first_line(self) -> int:
        """The first line that may hold a row."""
        return len(self.titles) + len(self.header_lines) + 1

    def stored(self, on_bytes: OnBytes = None) -> Iterator[bytes]:
        """The file in its own encoding, after any byte order mark."""
        chunks = unpacked(self.snapshot, self.settings.max_expansion, on_bytes)
        return chain([next(chunks, b"").removeprefix(self.encoding.mark)], chunks)

    def text(self, on_bytes: OnBytes = None) -> Iterator[bytes]:
        """The file as UTF-8."""
        return as_utf8(self.stored(on_bytes), self.encoding.name)

    def blocks(self, text: Iterator[bytes], line: int = 1) -> Iterator[Block]:
        return split_lines(text, self.snapshot.label, line, self.settings.max_line_mb)


class Reporter:
    """Takes what a parser finds in one file to the log, or stops the pass."""

    def __init__(self, layout: Layout, log: Log) -> None:
        self._layout = layout
        self._log = log
        self._name = layout.snapshot.name

    def skip(self, line: int, reason: str, *, broken: bool = False) -> None:
        self._log.skip(Skip(self._name, line, reason), broken=broken)

    def remark(self, line: int, text: str) -> None:
        self._log.remark(self._layout.file, self._name, line, text)

    def broken(self, line: int, reason: str, advice: str = "", code: str = "broken-line") -> None:
        if not self._layout.settings.skip_bad:
            advice = f"{advice} --skip-bad sets such lines aside.".lstrip()
            raise self.error(code, line, f"{reason}. {advice}")
        self.skip(line, reason, broken=True)

    def undecodable(self, line: int) -> None:
        reason = f"not valid {self._layout.encoding.name}"
        self.broken(line, reason, "Name the file's --encoding.", "bad-encoding")

    def error(self, code: str, line: int, message: str) -> Error:
        return Error(code, f"{self._layout.snapshot.label}:{line}: {message}")
