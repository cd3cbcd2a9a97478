"""A ledger: rows that can be read again and again, from files or from memory."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path, PurePath
from typing import Any

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._core.settings import Settings
from fixturesmith._core.words import counted, listed
from fixturesmith._ledger.files.lines import BATCH_ROWS
from fixturesmith._ledger.files.snapshot import STDIN, Snapshot, take_snapshot
from fixturesmith._ledger.guessing import guess_layout
from fixturesmith._ledger.json.rows import JsonBatch
from fixturesmith._ledger.json.values import DEEPEST
from fixturesmith._ledger.layout import Layout
from fixturesmith._ledger.log import Log
from fixturesmith._ledger.memory import RowsBatch, as_row
from fixturesmith._ledger.records import Batch, Record, Skip
from fixturesmith._ledger.spans import Span, read_span

PathLike = str | os.PathLike[str]


class Ledger(ABC):
    name: str
    # "jsonl" or "csv".
    kind: str
    # As given; none for rows in memory.
    paths: tuple[Path, ...] = ()
    file_names: tuple[str, ...]
    # Of the last whole pass.
    log: Log

    @abstractmethod
    def batches(self) -> Iterator[Batch]:
        """One pass over the rows. No batch is empty."""

    @property
    def guesses(self) -> list[str]:
        """A sentence for each departure from a plain file. A whole pass may find more."""
        return self.log.remarks()

    @property
    def skipped(self) -> list[Skip]:
        """The lines that the last whole pass set aside."""
        return self.log.skips()

    def __iter__(self) -> Iterator[Row]:
        for batch in self.batches():
            yield from batch.rows()

    def records(self) -> Iterator[Record]:
        for batch in self.batches():
            yield from map(batch.record, range(batch.size))

    def records_at(self, numbers: Iterable[int]) -> dict[int, Record]:
        """The rows with these numbers, from 0, of a ledger that has had a whole pass."""
        wanted, is_sound = sorted(numbers, reverse=True), not self.log.first_broken
        found, start = {}, 0
        for batch in self.batches() if wanted else ():
            if is_sound and isinstance(batch, JsonBatch):
                batch.take_as_sound()
            while wanted and wanted[-1] < start + batch.size:
                number = wanted.pop()
                found[number] = batch.record(number - start)
            if not wanted:
                break
            start += batch.size
        return found

    def no_rows(self) -> Error:
        """The error for a caller that needs rows and found none."""
        message = f"no rows in {listed(self.file_names)}, so there is nothing to judge."
        if skip := self.log.first_broken or next(iter(self.skipped), None):
            count = counted(self.log.skip_count, "line")
            message += f" Set aside {count}, such as line {skip.line}: {skip.reason}."
        return Error("no-rows", message)


class FileLedger(Ledger):
    def __init__(
        self, paths: Sequence[PathLike], snapshots: Sequence[Snapshot], settings: Settings
    ) -> None:
        self.name = ledger_name(paths[0])
        self.paths = tuple(map(Path, paths))
        self.file_names = tuple(snapshot.name for snapshot in snapshots)
        self.settings = settings
        self._snapshots = snapshots
        self.log = Log()
        layouts = [guess_layout(n, snapshot, settings) for n, snapshot in enumerate(snapshots)]
        # An empty file, as rotation leaves, has no say in the ledger's form.
        self.layouts = _with_shared_columns([e for e in layouts if not e.blank] or layouts[:1])
        self._empty = [layout.snapshot.name for layout in layouts if layout.blank]
        self.kind = _kind(self.layouts)

    @property
    def guesses(self) -> list[str]:
        files: dict[str, list[str]] = {}
        for layout in self.layouts:
            for guess in layout.guesses:
                files.setdefault(guess, []).append(layout.snapshot.name)
        several = len(self.file_names) > 1
        said = [f"{listed(names, 2)}: {text}" if several else text for text, names in files.items()]
        if several and self._empty:
            said.append(f"{listed(self._empty, 2)}: The file is empty.")
        return said + self.log.remarks()

    def batches(self) -> Iterator[Batch]:
        log = Log()
        for layout in self.layouts:
            yield from read_span(Span(layout), log)
        self.log = log

    @property
    def encoding(self) -> str:
        """That of the first file."""
        return self.layouts[0].encoding.name

    @property
    def titles(self) -> list[str]:
        """The text around the rows, which may be private too."""
        return [title for layout in self.layouts for title in layout.titles]

    def reopened(self) -> "FileLedger":
        """The ledger as its files are now."""
        snapshots = [snapshot.retaken() for snapshot in self._snapshots]
        return FileLedger(self.paths, snapshots, self.settings)


class RowsLedger(Ledger):
    """Rows in memory, turned into JSON values. A row's line is its position, from 1."""

    def __init__(
        self, rows: Iterable[Any], *, kind: str = "jsonl", max_depth: int = Settings.max_depth
    ) -> None:
        if isinstance(rows, str | bytes | dict) or not isinstance(rows, Iterable):
            raise Error("bad-row", f"expected a list of rows, not a {type(rows).__name__}.")
        self.name = "rows"
        self.kind = kind
        self.file_names = (self.name,)
        self.log = Log()
        # An iterator can be read only once.
        self._rows = list(rows) if isinstance(rows, Iterator) else rows
        self._max_depth = min(max_depth, DEEPEST)

    def batches(self) -> Iterator[Batch]:
        log = Log()
        numbered = enumerate(self._rows, 1)
        while run := list(islice(numbered, BATCH_ROWS)):
            rows = [as_row(row, line, log, self._max_depth) for line, row in run]
            yield RowsBatch(run[0][0], rows, self.kind)
        self.log = log


def open_ledger(paths: Sequence[PathLike], settings: Settings) -> FileLedger:
    """Files as one ledger, as they are now. "-" is standard input."""
    if not paths:
        raise Error("usage", "name at least one ledger.")
    snapshots = [take_snapshot(path) for path in paths]
    seen = set()
    for path in paths:
        if (real := os.path.realpath(path)) in seen:
            raise Error("usage", f"{path} is named twice, which would count its rows twice.")
        seen.add(real)
    return FileLedger(paths, snapshots, settings)


def open_bytes(name: str, content: bytes, settings: Settings) -> FileLedger:
    """The ledger that a file with this name and content would be."""
    return FileLedger([name], [Snapshot(name, content)], settings)


def ledger_name(path: PathLike) -> str:
    """The file's name without `.gz` and its extension."""
    if os.fspath(path) == STDIN:
        return "stdin"
    file = PurePath(path)
    return PurePath(file.stem).stem if file.suffix.lower() == ".gz" else file.stem


def _kind(layouts: Sequence[Layout]) -> str:
    labels = {"csv" if each.table else "jsonl": each.snapshot.label for each in reversed(layouts)}
    if len(labels) > 1:
        raise Error(
            "mixed-formats",
            f"{labels['csv']} is CSV and {labels['jsonl']} is JSON, but the files of one ledger "
            "have one format. Read them apart, or use --input-format.",
        )
    return next(iter(labels))


def _continuing(first: Layout, later: Layout) -> Layout:
    """A file without a header, as `split` makes, takes the names of the first if they fit."""
    head, table = first.table, later.table
    if not (head and table and head.header) or table.header or len(table.names) != len(head.names):
        return later
    guess = f"Its columns are taken to be those of {first.snapshot.name}."
    return later._replace(table=table._replace(names=head.names), guesses=(*later.guesses, guess))


def _with_shared_columns(layouts: list[Layout]) -> list[Layout]:
    """Every row of a CSV ledger has every column, whichever file it is in."""
    layouts = [_continuing(layouts[0], layout) for layout in layouts]
    names = tuple({name: None for each in layouts if each.table for name in each.table.names})
    shared = []
    for layout in layouts:
        if table := layout.table:
            layout = layout._replace(table=table._replace(all_names=names))
            if lacking := len(names) - len(table.names):
                guess = f"It lacks {counted(lacking, 'column')} of other files, read as empty."
                layout = layout._replace(guesses=(*layout.guesses, guess))
        shared.append(layout)
    return shared
