"""The two ways in which JSON rows lie in a file."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from fixturesmith._core import paths
from fixturesmith._core.rows import Row
from fixturesmith._ledger.files.lines import BATCH_ROWS
from fixturesmith._ledger.files.snapshot import CHUNK, OnBytes
from fixturesmith._ledger.json.parser import JsonParser
from fixturesmith._ledger.json.stream import CutShort, JsonStream
from fixturesmith._ledger.json.wrapper import Keys
from fixturesmith._ledger.layout import ByteRange, Layout
from fixturesmith._ledger.log import Reporter
from fixturesmith._ledger.records import Batch


class LinesLayout(Layout):
    """One row on each line."""

    @property
    def reading(self) -> dict[str, str | int]:
        counts = {"title_lines": len(self.titles), "footer_lines": self.file.settings.footer_lines}
        return {name: count for name, count in counts.items() if count}

    def parse(self, part: ByteRange, reporter: Reporter, on_bytes: OnBytes) -> Iterator[Batch]:
        parser = JsonParser(self.file, reporter, by_line=True)
        return parser.batches(part.body(reporter, on_bytes))


@dataclass(frozen=True, eq=False)
class StreamLayout(Layout):
    """An array of rows, objects of several lines each, or objects that wrap an array of rows."""

    is_array: bool = False
    rows_at: Keys = ()
    # The first wrapper, without its rows.
    wrapper: Row = field(default_factory=dict)

    @property
    def is_splittable(self) -> bool:
        return False

    @property
    def suffix(self) -> str | None:
        return ".json" if self.rows_at else None

    @property
    def reading(self) -> dict[str, str | int]:
        return {"rows_at": paths.join(self.rows_at)} if self.rows_at else {}

    @property
    def other_text(self) -> list[str]:
        values = (value for _, value in paths.walk(self.wrapper))
        return [*self.titles, *(str(value) for value in values if type(value) in (str, int))]

    def parse(self, part: ByteRange, reporter: Reporter, on_bytes: OnBytes) -> Iterator[Batch]:
        parser = JsonParser(self.file, reporter, by_line=False)
        stream = JsonStream(self.file, on_bytes)
        lines: list[int] = []
        texts: list[bytes] = []
        size = 0
        is_cut_short = False
        try:
            for _ in self._rows(stream):
                line = stream.line
                texts.append(stream.value().encode("utf-8", "surrogateescape"))
                lines.append(line)
                size += len(texts[-1])
                if len(texts) == BATCH_ROWS or size > CHUNK:
                    yield from parser.batch(lines, texts)
                    lines, texts, size = [], [], 0
        except CutShort:
            is_cut_short = True
        yield from parser.batch(lines, texts)
        if is_cut_short:
            reporter.skip(stream.line, "the end of the file is half-written", broken=True)

    def _rows(self, stream: JsonStream) -> Iterator[None]:
        """Stops before each row."""
        while start := stream.peek():
            for _ in stream.items() if start == "[" else [None]:
                if self.rows_at:
                    yield from self._wrapped_rows(stream, self.rows_at)
                else:
                    yield

    def _wrapped_rows(self, stream: JsonStream, keys: Keys) -> Iterator[None]:
        start, line = stream.peek(), stream.line
        if not start:
            raise CutShort
        is_found = False
        if not keys and start == "[":
            is_found = True
            yield from stream.items()
        elif keys and start == "{":
            for key in stream.keys():  # noqa: SIM118
                if key == keys[0]:
                    is_found = True
                    yield from self._wrapped_rows(stream, keys[1:])
                else:
                    stream.skip()
        if not is_found:
            message = f"there is no array at {paths.join(self.rows_at)}. Correct --rows-at."
            raise self.file.error("broken-line", line, message)
