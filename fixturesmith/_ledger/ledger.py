"""A ledger: rows that can be read again and again, from files or from memory."""

import os
import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path, PurePath
from typing import Any

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._core.settings import Settings
from fixturesmith._core.words import counted, listed, type_of
from fixturesmith._ledger.files.encodings import UTF8
from fixturesmith._ledger.files.lines import BATCH_ROWS
from fixturesmith._ledger.files.snapshot import STDIN, Snapshot, take_snapshot
from fixturesmith._ledger.files.text_file import TextFile
from fixturesmith._ledger.folders import is_sampled, list_folder
from fixturesmith._ledger.formats import FORMATS, Format, format_named, format_of_file
from fixturesmith._ledger.json.parser import JsonBatch
from fixturesmith._ledger.json.values import MAX_DEPTH, parser_of_keys
from fixturesmith._ledger.layout import ByteRange
from fixturesmith._ledger.log import ReadLog
from fixturesmith._ledger.memory import RowsBatch, as_row
from fixturesmith._ledger.records import Batch, Record, Skip

PathLike = str | os.PathLike[str]

# Text that would otherwise pass for a table of one column.
_OTHER_TEXT = {
    rb"(?i)<(?:\?xml|!doctype|html|table)\b": "HTML or XML. Export it as CSV or JSONL.",
    rb"%PDF-": "a PDF file. Export it as CSV or JSONL.",
    rb"version https://git-lfs": "a Git LFS pointer. Run `git lfs pull`.",
}


class Ledger(ABC):
    """Rows that are read in batches, as often as needed."""

    name: str
    # The name of its format.
    kind: str
    # As given; none for rows in memory.
    paths: tuple[Path, ...] = ()
    file_names: tuple[str, ...]
    # Of the last whole pass.
    log: ReadLog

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

    @property
    def reading(self) -> dict[str, str | int]:
        """The settings that read its fixtures, unless they are the plain ones."""
        return {}

    def __iter__(self) -> Iterator[Row]:
        for batch in self.batches():
            yield from batch.rows()

    def records(self) -> Iterator[Record]:
        for batch in self.batches():
            yield from map(batch.record, range(batch.size))

    def records_at(self, numbers: Iterable[int]) -> dict[int, Record]:
        """The rows with these numbers, from 0, of a ledger that has had a whole pass."""
        wanted, is_sound = sorted(numbers, reverse=True), not self.log.first_broken
        if not wanted:
            return {}
        found, start = {}, 0
        for batch in self.batches():
            if is_sound and isinstance(batch, JsonBatch):
                batch.take_as_sound()
            while wanted and wanted[-1] < start + batch.size:
                number = wanted.pop()
                found[number] = batch.record(number - start)
            if not wanted:
                break
            start += batch.size
        return found

    def reread(self, keys: Iterable[str]) -> Iterator[list[Row]]:
        """Each batch's rows, of a ledger that has had a whole pass. They may have only `keys`."""
        log, parse = self.log, parser_of_keys(keys)
        for batch in self.batches():
            if isinstance(batch, JsonBatch) and not log.first_broken:
                yield batch.sound_rows(parse)
            else:
                yield batch.rows()
        # This pass has not looked for what the earlier one remarked on.
        self.log = log

    def no_rows(self) -> Error:
        """The error for a caller that needs rows and found none."""
        message = f"no rows in {listed(self.file_names)}, so there is nothing to judge."
        if skip := self.log.first_broken or next(iter(self.skipped), None):
            count = counted(self.log.skip_count, "line")
            message += f" Set aside {count}, such as line {skip.line}: {skip.reason}."
        return Error("no-rows", message)


class FileLedger(Ledger):
    """Files of one format, as they were when the ledger was opened."""

    def __init__(
        self,
        paths: Sequence[PathLike],
        snapshots: Sequence[Snapshot],
        settings: Settings,
        left_out: Sequence[Path] = (),
    ) -> None:
        if min(settings.title_lines or 0, settings.footer_lines or 0) < 0:
            raise Error("bad-settings", "--title-lines and --footer-lines can't be negative.")
        self.name = ledger_name(paths[0])
        self.paths = tuple(map(Path, paths))
        self.file_names = tuple(snapshot.name for snapshot in snapshots)
        self.settings = settings
        self.log = ReadLog()
        self.files = [TextFile(n, snapshot, settings) for n, snapshot in enumerate(snapshots)]
        self._left_out = left_out
        # An empty file, as rotation leaves, has no say in the ledger's form.
        filled = [file for file in self.files if not file.is_blank] or self.files[:1]
        self._format = _shared_format(filled)
        self.kind = self._format.name
        self.layouts = self._format.codec.guess_layouts(filled)

    @property
    def guesses(self) -> list[str]:
        names_by_guess: dict[str, list[str]] = defaultdict(list)
        for layout in self.layouts:
            of_file = layout.file.guesses if layout.start_line == 1 else []
            for guess in (*of_file, *layout.guesses):
                names_by_guess[guess].append(layout.file.snapshot.name)
        sentences = list(names_by_guess)
        if len(self.files) > 1:
            if empty := [file.snapshot.name for file in self.files if file.is_blank]:
                names_by_guess["The file is empty."] = empty
            sentences = [f"{listed(names, 2)}: {guess}" for guess, names in names_by_guess.items()]
        if self._left_out:
            names = listed((path.name for path in self._left_out), 3)
            sentences.append(
                f"Left out of the folder's ledger: {names}. Name a file to read it too."
            )
        return sentences + self.log.remarks()

    @property
    def reading(self) -> dict[str, str | int]:
        encoding = {} if self.encoding == UTF8 else {"encoding": self.encoding}
        return encoding | self.layouts[0].reading

    @property
    def encoding(self) -> str:
        """That of the first file."""
        return self.layouts[0].file.encoding.name

    @property
    def suffix(self) -> str:
        """How the name of its fixture ends."""
        return self.layouts[0].suffix or self._format.suffixes[0]

    @property
    def titles(self) -> list[str]:
        """The text around the rows, which may be private too."""
        return list(chain.from_iterable(layout.other_text for layout in self.layouts))

    def batches(self) -> Iterator[Batch]:
        log = ReadLog()
        for layout in self.layouts:
            yield from ByteRange(layout).batches(log)
        self.log = log

    def has_file(self, path: Path) -> bool:
        """Whether writing there would overwrite the ledger."""
        for file in self.files:
            # The fixture of a tiny ledger may equal it.
            is_piped = file.snapshot.looks_piped_from(path) and not is_sampled(path)
            if is_piped or file.snapshot.is_file(path):
                return True
        return False

    def reopened(self) -> "FileLedger":
        """The ledger as its files and folders are now. A pipe can't be read again."""
        pipes = {file.snapshot.path: file.snapshot for file in self.files if file.snapshot.spooled}
        return _open(self.paths, self.settings, pipes)


class RowsLedger(Ledger):
    """Rows in memory, turned into JSON values. A row's line is its position, from 1."""

    name = "rows"
    kind = "jsonl"

    def __init__(self, rows: Iterable[Any], *, max_depth: int = Settings.max_depth) -> None:
        if isinstance(rows, str | bytes | dict) or not isinstance(rows, Iterable):
            raise Error("bad-row", f"expected a list of rows, not {type_of(rows)}.")
        self.file_names = (self.name,)
        self.log = ReadLog()
        # An iterator can be read only once.
        self._rows = list(rows) if isinstance(rows, Iterator) else rows
        self._max_depth = min(max_depth, MAX_DEPTH)

    def batches(self) -> Iterator[Batch]:
        log = ReadLog()
        numbered = enumerate(self._rows, 1)
        while run := list(islice(numbered, BATCH_ROWS)):
            rows = [as_row(row, line, log, self._max_depth) for line, row in run]
            yield RowsBatch(run[0][0], rows)
        self.log = log


def open_ledger(paths: Sequence[PathLike], settings: Settings) -> FileLedger:
    """Files and folders as one ledger, as they are now. "-" is standard input."""
    if not paths:
        raise Error("usage", "name at least one ledger.")
    return _open(paths, settings, {})


def _open(paths: Sequence[PathLike], settings: Settings, pipes: dict[Path, Snapshot]) -> FileLedger:
    files: list[PathLike] = []
    left_out: list[Path] = []
    for path in paths:
        if os.fspath(path) != STDIN and os.path.isdir(path):  # noqa: PTH112 (Path may raise)
            listing = list_folder(Path(path), settings.input_format)
            files += listing.files
            left_out += listing.left_out
        else:
            files.append(path)
    snapshots = [pipes.get(Path(file)) or take_snapshot(file) for file in files]
    seen = set()
    for file in files:
        if (real := os.path.realpath(file)) in seen:
            raise Error("usage", f"{file} is named twice, which would count its rows twice.")
        seen.add(real)
    left_out = [path for path in left_out if os.path.realpath(path) not in seen]
    return FileLedger(paths, snapshots, settings, left_out)


def open_bytes(name: str, content: bytes, settings: Settings) -> FileLedger:
    """The ledger that a file with this name and content would be."""
    return FileLedger([name], [Snapshot(name, content)], settings)


def ledger_name(path: PathLike) -> str:
    """A folder's name, or a file's without `.gz` and its extension."""
    if os.fspath(path) == STDIN:
        return "stdin"
    if os.path.isdir(path):  # noqa: PTH112
        return Path(os.path.abspath(path)).name  # noqa: PTH100 (a link keeps its own name)
    file = PurePath(path)
    return PurePath(file.stem).stem if file.suffix.lower() == ".gz" else file.stem


def _shared_format(files: Sequence[TextFile]) -> Format:
    labels: dict[Format, str] = {}
    for file in files:
        labels.setdefault(_format_of(file), file.snapshot.label)
    if len(labels) > 1:
        which = " and ".join(f"{label} is {each.name.upper()}" for each, label in labels.items())
        raise Error(
            "mixed-formats",
            f"{which}, but the files of one ledger have one format. "
            "Read them apart, or use --input-format.",
        )
    return next(iter(labels))


def _format_of(file: TextFile) -> Format:
    if file.settings.input_format is not None:
        return format_named(file.settings.input_format)
    start, label = file.start(), file.snapshot.label
    for pattern, what in _OTHER_TEXT.items():
        if re.match(pattern, start):
            raise Error("not-a-ledger", f"{label} is {what}")
    promised = format_of_file(file.snapshot.name)
    promised_name = promised.name if promised else None
    return next(each for each in FORMATS if each.codec.recognises(start, promised_name))
