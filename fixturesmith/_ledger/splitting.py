"""Divides a ledger into parts that can be read side by side."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from fixturesmith._ledger.files.lines import count_line_ends
from fixturesmith._ledger.layout import ByteRange, Layout

Part = list[ByteRange]

# About how far a ledger shrinks under gzip.
_GZIP_RATIO = 6
# In these, the bytes of a line end or a quote are never part of another character.
_SPLITTABLE = re.compile(r"utf-8|ascii|cp125\d|cp9(32|49|50)|iso8859-\d+|gb\w+|euc_\w+|shift_jis")
_LINE_END = re.compile(rb"\r\n|\n|\r(?=[^\n])")
_MAX_LINES_TRIED = 1_000


def weight(piece: ByteRange) -> int:
    """About how many bytes there are to parse."""
    return piece.size * (_GZIP_RATIO if piece.layout.file.snapshot.gzipped else 1)


def can_cut(layout: Layout) -> bool:
    by_line = layout.is_splittable and not layout.file.snapshot.gzipped
    return by_line and bool(_SPLITTABLE.fullmatch(layout.file.encoding.name))


def split(layouts: Sequence[Layout], size: int) -> Iterator[Part]:
    """Parts of about `size` bytes, in order: pieces of large files, and runs of small ones."""
    part: Part = []
    total = 0
    for layout in layouts:
        for piece in _ranges(layout, size):
            if part and total + weight(piece) / 2 > size:
                yield part
                part, total = [], 0
            part.append(piece)
            total += weight(piece)
            if piece.stop is not None:
                yield part
                part, total = [], 0
    if part:
        yield part


def _ranges(layout: Layout, size: int) -> Iterable[ByteRange]:
    snapshot = layout.file.snapshot
    count = round(snapshot.size / size)
    if count < 2 or not can_cut(layout):
        return [ByteRange(layout)]
    return _cut(layout, snapshot.size // count + 1)


def _cut(layout: Layout, size: int) -> Iterator[ByteRange]:
    """Lines are counted on the way, which costs little beside parsing them."""
    piece = ByteRange(layout)
    cuts: deque[ByteRange] = deque()
    offset = quotes = 0
    line = 1
    target = size
    after_return = False
    for chunk in layout.file.snapshot.chunks():
        line -= after_return and chunk.startswith(b"\n")
        while target < offset + len(chunk):
            quotes_before = quotes if layout.quotes_line_ends else None
            at = _line_start(chunk, max(target - offset, 0), quotes_before)
            if at is None:
                break
            cut = ByteRange(layout, offset + at, None, line + count_line_ends(chunk[:at]))
            if cut.line >= layout.first_row_line:
                cuts.append(cut)
            target = cut.start + size
        offset += len(chunk)
        line += count_line_ends(chunk)
        quotes += chunk.count(b'"') if layout.quotes_line_ends else 0
        after_return = chunk.endswith(b"\r")
        # The last piece has to hold all the lines in which a footer may be.
        while cuts and cuts[0].line + layout.footer_window < line:
            yield piece._replace(stop=cuts[0].start)
            piece = cuts.popleft()
        if not cuts and target >= layout.file.snapshot.size:
            break
    yield piece


def _line_start(chunk: bytes, start: int, quotes: int | None) -> int | None:
    """Where a line starts after `start`, after an even number of `quotes` if that is near.

    A stray quote can mislead this. The parser then finds that its part ends inside a record.
    """
    first = None
    counted = 0
    for _, end in zip(range(_MAX_LINES_TRIED), _LINE_END.finditer(chunk, start), strict=False):
        if quotes is None:
            return end.end()
        quotes += chunk.count(b'"', counted, end.end())
        counted = end.end()
        if quotes % 2 == 0:
            return counted
        first = first or counted
    return first
