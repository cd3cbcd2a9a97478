"""Where the rows are in a file, and how to read any part of them. Each format has its subclass."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from fixturesmith._ledger.files.lines import Block, with_ending
from fixturesmith._ledger.files.snapshot import OnBytes
from fixturesmith._ledger.files.text_file import TextFile
from fixturesmith._ledger.log import ReadLog, Reporter
from fixturesmith._ledger.records import Batch

FOOTER_WINDOW = 40


class CutInsideRecord(Exception):
    """A byte range ends within a record of several lines, so the file can't be split there."""


@dataclass(frozen=True, eq=False)
class Layout(ABC):
    """The rows of one file, or of one table if the file has several."""

    file: TextFile
    # The lines above the header, and the header, as written.
    titles: tuple[str, ...] = ()
    header_lines: tuple[str, ...] = ()
    # The line on which the titles start, and that of the next table's.
    start_line: int = 1
    stop_line: int | None = None
    guesses: tuple[str, ...] = ()

    @abstractmethod
    def parse(self, part: "ByteRange", reporter: Reporter, on_bytes: OnBytes) -> Iterator[Batch]:
        """The rows in a part of the file. A format of lines takes them from `part.body`."""

    @property
    def first_row_line(self) -> int:
        return self.start_line + len(self.titles) + len(self.header_lines)

    @property
    def is_whole_file(self) -> bool:
        return self.start_line == 1 and self.stop_line is None

    @property
    def is_splittable(self) -> bool:
        """Whether reading can start at any line."""
        return self.is_whole_file

    @property
    def quotes_line_ends(self) -> bool:
        """Whether a line end between double quotes belongs to a value."""
        return False

    @property
    def footer_window(self) -> int:
        """How many of the last lines must be seen together to find the footer."""
        given = self.file.settings.footer_lines
        return given + FOOTER_WINDOW if given else 0

    @property
    def suffix(self) -> str | None:
        """For a fixture's name, if the format's usual one would mislead."""
        return None

    @property
    def reading(self) -> dict[str, str | int]:
        """The settings that read a fixture of this layout, unless they are the plain ones."""
        return {}

    @property
    def other_text(self) -> list[str]:
        """What a fixture keeps of the file besides its header and rows."""
        return list(self.titles)


class ByteRange(NamedTuple):
    """Whole lines of a file. By default, all of them."""

    layout: Layout
    start: int = 0
    stop: int | None = None
    # The number of the line at `start`.
    line: int = 1

    @property
    def size(self) -> int:
        return (self.stop or self.layout.file.snapshot.size) - self.start

    def batches(self, log: ReadLog, on_bytes: OnBytes = None) -> Iterator[Batch]:
        layout = self.layout
        reporter = Reporter(layout.file, log)
        if self.start == 0:
            for number, title in enumerate(layout.titles, layout.start_line):
                if title.strip():
                    reporter.skip(number, "a title (--title-lines)")
        yield from layout.parse(self, reporter, on_bytes)

    def body(self, reporter: Reporter, on_bytes: OnBytes) -> Iterator[Block]:
        """The lines under the header, less those that --footer-lines names."""
        layout, file = self.layout, self.layout.file
        blocks = file.blocks(file.text(self.start, self.stop, on_bytes), self.line)
        blocks = _between(blocks, layout.first_row_line, layout.stop_line)
        if self.stop is None and layout.footer_window:
            blocks = with_ending(blocks, layout.footer_window)
        for block in blocks:
            if not (block.last and file.settings.footer_lines):
                yield block
                continue
            start = footer_start(block, file.settings.footer_lines)
            yield block._replace(lines=block.lines[:start])
            for number, line in enumerate(block.lines[start:], block.line + start):
                if not line.isspace():
                    reporter.skip(number, "a footer (--footer-lines)")


def footer_start(ending: Block, count: int) -> int:
    """Where the last `count` lines start, not counting blank ones at the very end."""
    end = len(ending.lines)
    while end and ending.lines[end - 1].isspace():
        end -= 1
    return max(end - count, 0)


def _between(blocks: Iterable[Block], first: int, stop: int | None) -> Iterator[Block]:
    for line, lines, _ in blocks:
        if stop is not None:
            if line >= stop:
                return
            lines = lines[: stop - line]
        if line < first:
            line, lines = first, lines[first - line :]
        if lines:
            yield Block(line, lines)
