"""Cuts a stream of UTF-8 into blocks of whole lines. A line ends with LF, CRLF or CR."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import NamedTuple

from fixturesmith._core.errors import Error

# So few rows are parsed, used and freed within the processor's cache, and an odd line
# slows only its own batch.
BATCH_ROWS = 256
LINE_ENDS = (b"\n", b"\r")


class Block(NamedTuple):
    # The number of the first line.
    line: int
    # Each with its line end.
    lines: list[bytes]
    # Whether these are the last lines of the file, among which a footer may be.
    last: bool = False


def split_lines(chunks: Iterable[bytes], label: str, line: int, max_mb: int) -> Iterator[Block]:
    unfinished: list[bytes] = []
    for chunk in filter(None, chunks):
        after_cr = bool(unfinished) and unfinished[-1].endswith(b"\r")
        if after_cr or b"\n" in chunk or b"\r" in chunk:
            text = b"".join([*unfinished, chunk])
            # Reading lines is much the quicker, but knows only LF.
            lines = text.splitlines(keepends=True) if b"\r" in text else BytesIO(text).readlines()
            # A final CR waits, since the next chunk may start with its LF.
            unfinished = [] if chunk.endswith(b"\n") else [lines.pop()]
            if len(text) > max_mb << 20 and max(map(len, lines), default=0) > max_mb << 20:
                at = next(n for n, each in enumerate(lines, line) if len(each) > max_mb << 20)
                raise too_long(label, at, max_mb)
            for start in range(0, len(lines), BATCH_ROWS):
                yield Block(line + start, lines[start : start + BATCH_ROWS])
            line += len(lines)
        else:
            unfinished.append(chunk)
        if sum(map(len, unfinished)) > max_mb << 20:
            raise too_long(label, line, max_mb)
    if unfinished:
        yield Block(line, [b"".join(unfinished)])


def with_ending(blocks: Iterable[Block], count: int) -> Iterator[Block]:
    """The same lines, of which the last `count` come as one block marked `last`."""
    held = Block(1, [])
    for block in blocks:
        lines = held.lines + block.lines
        first = block.line - len(held.lines)
        ready = max(len(lines) - count, 0)
        if ready:
            yield Block(first, lines[:ready])
        held = Block(first + ready, lines[ready:])
    yield held._replace(last=True)


def count_line_ends(data: bytes) -> int:
    lone_returns = data.count(b"\r") - data.count(b"\r\n") if b"\r" in data else 0
    # Unlike `count`, `replace` leaps from one to the next, which is several times quicker.
    return len(data) - len(data.replace(b"\n", b"")) + lone_returns


def line_end(text: str) -> str:
    if text.endswith("\r\n"):
        return "\r\n"
    return text[-1] if text.endswith(("\n", "\r")) else ""


def decoded(line: bytes) -> str:
    """Bytes that are not UTF-8 become lone surrogates, for the caller to find."""
    return line.decode("utf-8", "surrogateescape")


def too_long(label: str, line: int, max_mb: int, what: str = "the line is") -> Error:
    return Error(
        "line-too-long",
        f"{label}:{line}: {what} longer than {max_mb:,} MB. Raise the limit with --max-line-mb.",
    )
