"""Reads one stretch of one file into batches."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fixturesmith._ledger.files.encodings import as_utf8
from fixturesmith._ledger.files.lines import Block, with_ending
from fixturesmith._ledger.files.snapshot import OnBytes
from fixturesmith._ledger.layout import Layout, Reporter
from fixturesmith._ledger.log import Log
from fixturesmith._ledger.records import Batch

_FOOTER_WINDOW = 40


class Span(NamedTuple):
    """Whole lines of a file, by byte offset. By default, all of them."""

    layout: Layout
    start: int = 0
    stop: int | None = None
    # The number of the line at `start`.
    line: int = 1

    @property
    def size(self) -> int:
        return (self.stop or self.layout.snapshot.size) - self.start


def ending_lines(layout: Layout) -> int:
    """How many of a file's last lines must be seen together to find its footer."""
    given = layout.settings.footer_lines or 0
    return given + _FOOTER_WINDOW if given or layout.syntax == "csv" else 0


def footer_start(ending: Block, count: int) -> int:
    """Where the last `count` lines start, not counting blank ones at the very end."""
    end = len(ending.lines)
    while end and ending.lines[end - 1].isspace():
        end -= 1
    return max(end - count, 0)


def read_span(span: Span, log: Log, on_bytes: OnBytes = None) -> Iterator[Batch]:
    layout = span.layout
    reporter = Reporter(layout, log)
    if span.start == 0:
        for number, title in enumerate(layout.titles, 1):
            if title.strip():
                reporter.skip(number, "a title (--title-lines)")
    footer: list[int] = []
    batches: Iterator[Batch]
    # Each parser is imported for its own format only, which keeps the hook's start quick.
    if layout.syntax == "json":
        from fixturesmith._ledger.json.stream import JsonStream

        batches = JsonStream(layout, reporter, layout.text(on_bytes)).batches()
    elif layout.syntax == "jsonl":
        from fixturesmith._ledger.json.rows import JsonParser

        batches = JsonParser(layout, reporter).batches(_body(span, footer, on_bytes))
    else:
        from fixturesmith._ledger.csv.rows import CsvParser

        batches = CsvParser(layout, reporter).batches(_body(span, footer, on_bytes))
    yield from batches
    for number in footer:
        reporter.skip(number, "a footer (--footer-lines)")


def _body(span: Span, footer: list[int], on_bytes: OnBytes) -> Iterator[Block]:
    """The lines under the header. Those that --footer-lines names are added to `footer`."""
    layout = span.layout
    whole = span.start == 0 and span.stop is None
    text = layout.text(on_bytes) if whole else _text_of_part(span, on_bytes)
    blocks = _from_line(layout.blocks(text, span.line), layout.first_line)
    if span.stop is None and (count := ending_lines(layout)):
        blocks = with_ending(blocks, count)
    for block in blocks:
        if block.last and layout.settings.footer_lines:
            start = footer_start(block, layout.settings.footer_lines)
            numbered = enumerate(block.lines[start:], block.line + start)
            footer += [number for number, line in numbered if not line.isspace()]
            block = block._replace(lines=block.lines[:start])
        yield block


def _text_of_part(span: Span, on_bytes: OnBytes) -> Iterator[bytes]:
    encoding = span.layout.encoding
    start = max(span.start, len(encoding.mark))
    return as_utf8(span.layout.snapshot.chunks(start, span.stop, on_bytes), encoding.name)


def _from_line(blocks: Iterable[Block], first: int) -> Iterator[Block]:
    for block in blocks:
        if block.line >= first:
            yield block
        elif lines := block.lines[first - block.line :]:
            yield Block(first, lines)
