"""Turns rows into the bytes of a fixture, or of the file that a rule is handed."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._ledger.formats import format_named
from fixturesmith._ledger.ledger import FileLedger, Ledger, open_bytes
from fixturesmith._ledger.writer import IN_UTF8, NO_TITLES, Pair, Writer, WriteRequest

# Code pages that have two spellings for some characters, so that text alone can't give the bytes.
_TWO_SPELLINGS = re.compile(r"cp9(32|50)|big5.*|euc_j.*|shift_jis.*")


def encode_rows(
    ledger: Ledger,
    pairs: Sequence[Pair],
    mask_title: Callable[[str], str],
    on_note: Callable[[str], None] = lambda note: None,
) -> bytes:
    """A fixture in the form of the ledger's first file. A row comes with its record, if it has one.

    A few rows give less evidence than a ledger, and may be guessed differently. The form then
    changes as little as lets them read back, and `on_note` is told how.
    """
    if not isinstance(ledger, FileLedger):
        return encode_plain(ledger.kind, [row for _, row in pairs])
    writer = _writer(ledger, WriteRequest(pairs, mask_title, is_fixture=True))
    for fallbacks in _subsets(writer.fallbacks()):
        if (content := _verified(ledger, writer, fallbacks, {})) is not None:
            if fallbacks:
                how = " and ".join(fallbacks)
                on_note(f"So that the fixture reads back as the same rows, {how}.")
            return content
    for fallbacks in _subsets(writer.fallbacks()):
        settings = {
            "encoding": writer.encoding(fallbacks).name,
            "title_lines": 0 if NO_TITLES in fallbacks else len(writer.layout.titles),
            **writer.exact_settings(fallbacks),
        }
        if (content := _verified(ledger, writer, fallbacks, settings)) is not None:
            flags = " ".join(_flag(*each) for each in settings.items())
            on_note(f"Read the fixture with {flags}; a guess gives other rows.")
            return content
    raise Error(
        "cannot-write",
        f"these rows don't read back the same in the form of {ledger.file_names[0]}. "
        "Check --encoding and --delimiter, or ask for other rows.",
    )


def encoder_like(
    ledger: Ledger, mask_title: Callable[[str], str] = str
) -> Callable[[Sequence[Row]], bytes]:
    """Writes any rows as the ledger does. It is quick, since nothing is read back."""
    if not isinstance(ledger, FileLedger):
        return lambda rows: encode_plain(ledger.kind, rows)

    def encode(rows: Sequence[Row]) -> bytes:
        request = WriteRequest([(None, row) for row in rows], mask_title, is_fixture=False)
        try:
            return _writer(ledger, request).encode()
        except UnicodeEncodeError:
            return _writer(ledger, request).encode([IN_UTF8])

    return encode


def encode_plain(kind: str, rows: Sequence[Row], columns: Iterable[str] = ()) -> bytes:
    """Rows in a format's plainest form. A table without rows has the header `columns`."""
    lines = format_named(kind).codec.plain_lines(rows, columns)
    return "".join(f"{line}\n" for line in lines).encode("utf-8", "backslashreplace")


def _writer(ledger: FileLedger, request: WriteRequest) -> Writer:
    return format_named(ledger.kind).codec.make_writer(ledger.layouts, request)


def _subsets(fallbacks: Sequence[str]) -> Iterator[tuple[str, ...]]:
    for size in range(len(fallbacks) + 1):
        yield from combinations(fallbacks, size)


def _verified(
    ledger: FileLedger, writer: Writer, fallbacks: Sequence[str], changes: dict[str, Any]
) -> bytes | None:
    """The bytes, if they read back as the same rows with these changes to the settings."""
    settings = replace(ledger.settings, skip_bad=False, **changes)
    try:
        content = writer.encode(fallbacks)
        rows = list(open_bytes(f"fixture{ledger.suffix}", content, settings))
    except (UnicodeEncodeError, Error):
        return None
    if json.dumps(rows) != json.dumps(writer.rows):
        return None
    return content if IN_UTF8 in fallbacks else _with_stored_spellings(writer, content)


def _with_stored_spellings(writer: Writer, content: bytes) -> bytes:
    """Each line that the first file has too, in the very bytes that it has there."""
    file, name = writer.file, writer.file.encoding.name
    if not _TWO_SPELLINGS.fullmatch(name):
        return content
    lines = content.splitlines(keepends=True)
    stored = dict(zip(lines, lines, strict=True))
    for block in file.blocks(file.stored()):
        for line in block.lines:
            respelt = line.decode(name, "ignore").encode(name, "ignore")
            if respelt in stored and len(respelt) == len(line):
                stored[respelt] = line
    return b"".join(stored[line] for line in lines)


def _flag(setting: str, value: Any) -> str:
    name = setting.replace("_", "-")
    if isinstance(value, bool):
        return f"--{name}" if value else f"--no-{name}"
    text = "tab" if value == "\t" else str(value)
    return f"--{name} {text}" if re.fullmatch(r"[\w.-]+", text) else f'--{name} "{text}"'
