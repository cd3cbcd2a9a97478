"""One file of a ledger as text, whatever its format."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from fixturesmith._core.errors import Error
from fixturesmith._core.settings import Settings
from fixturesmith._ledger.files.encodings import UTF8, as_utf8, find_encoding
from fixturesmith._ledger.files.lines import Block, decoded, split_lines
from fixturesmith._ledger.files.snapshot import OnBytes, Snapshot
from fixturesmith._ledger.files.unpacking import unpacked


class TextFile:
    """A snapshot with its encoding. It is sent to the workers that read parts of it."""

    def __init__(self, index: int, snapshot: Snapshot, settings: Settings) -> None:
        # Among the ledger's files.
        self.index = index
        self.snapshot = snapshot
        self.settings = settings
        self.encoding = find_encoding(snapshot.label, self._encoding_sample(), settings.encoding)
        first_chunk = self._first_chunk()
        newline = re.search(rb"\r\n?|\n", first_chunk)
        self.newline = newline[0].decode() if newline else "\n"
        self.is_blank = not first_chunk

    def _encoding_sample(self) -> bytes:
        """ASCII fits every encoding, and the first byte beyond it may come late."""
        chunks = unpacked(self.snapshot, self.settings.max_expansion)
        first = next(chunks, b"")
        if self.settings.encoding or b"\0" in first:
            return first
        searched = chain([first], islice(chunks, 7 if self.snapshot.gzipped else 64))
        return next((chunk for chunk in searched if not chunk.isascii()), first)

    def _first_chunk(self) -> bytes:
        return next((chunk for chunk in self.text() if chunk.strip()), b"")

    @property
    def guesses(self) -> list[str]:
        name, mark = self.encoding
        if mark and (name != UTF8 or self.settings.encoding):
            return [f"The encoding is {name}, as its byte order mark says."]
        if name != UTF8 and not self.settings.encoding:
            return [f"The encoding is taken to be {name} (--encoding)."]
        return []

    def start(self) -> bytes:
        """The first text under the --title-lines, which is enough to tell the format."""
        start = self._first_chunk()
        if self.settings.title_lines:
            start = b"".join(start.splitlines(keepends=True)[self.settings.title_lines :])
        return start.lstrip()[: 1 << 16]

    def stored(self, on_bytes: OnBytes = None) -> Iterator[bytes]:
        """The file in its own encoding, after any byte order mark."""
        chunks = unpacked(self.snapshot, self.settings.max_expansion, on_bytes)
        return chain([next(chunks, b"").removeprefix(self.encoding.mark)], chunks)

    def text(
        self, start: int = 0, stop: int | None = None, on_bytes: OnBytes = None
    ) -> Iterator[bytes]:
        """The file, or a range of its bytes, as UTF-8."""
        if start == 0 and stop is None:
            chunks = self.stored(on_bytes)
        else:
            chunks = self.snapshot.chunks(max(start, len(self.encoding.mark)), stop, on_bytes)
        return as_utf8(chunks, self.encoding.name)

    def blocks(self, text: Iterator[bytes], line: int = 1) -> Iterator[Block]:
        return split_lines(text, self.snapshot.label, line, self.settings.max_line_mb)

    def head(self, min_lines: int, max_size: int = 0) -> tuple[list[str], bool]:
        """The first lines, up to about `max_size` bytes, and whether they are the whole file."""
        lines: list[str] = []
        size = 0
        for block in self.blocks(self.text()):
            for line in block.lines:
                if size >= max_size and len(lines) >= min_lines:
                    return lines, False
                lines.append(decoded(line))
                size += len(line)
        return lines, True

    def error(self, code: str, line: int, message: str) -> Error:
        return Error(code, f"{self.snapshot.label}:{line}: {message}")
