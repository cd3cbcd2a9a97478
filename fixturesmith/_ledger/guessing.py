"""Works out a file's layout from its start. Each guess that is not the plain case is said."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePath

from fixturesmith._core.errors import Error
from fixturesmith._core.settings import Settings
from fixturesmith._ledger.files.encodings import UTF8, Encoding, find_encoding
from fixturesmith._ledger.files.lines import decoded
from fixturesmith._ledger.files.snapshot import CHUNK, Snapshot
from fixturesmith._ledger.files.unpacking import unpacked
from fixturesmith._ledger.layout import Layout, Syntax

_EXTENSIONS = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys((".csv", ".tsv", ".tab", ".psv"), "csv"),
}
_HEAD_LINES = 200
_OBJECT = rb'\{\s*(?:"(?:[^"\\\r\n]|\\.)*+"\s*:|\})'


def guess_layout(file: int, snapshot: Snapshot, settings: Settings) -> Layout:
    if min(settings.title_lines or 0, settings.footer_lines or 0) < 0:
        raise Error("bad-settings", "--title-lines and --footer-lines can't be negative.")
    chunks = unpacked(snapshot, settings.max_expansion)
    # Far into the file may come its first byte beyond ASCII. Unpacking makes the search dearer.
    searched = islice(chunks, 8 if snapshot.gzipped else 64)
    encoding = find_encoding(snapshot.label, searched, settings.encoding)
    layout = Layout(file, snapshot, settings, encoding)
    start = next((chunk for chunk in layout.text() if chunk.strip()), b"")
    newline = re.search(rb"\r\n?|\n", start)
    titles = settings.title_lines or 0
    if titles:
        start = b"".join(start.splitlines(keepends=True)[titles:])
    start = start.lstrip()[: 1 << 16]
    syntax = _syntax(snapshot, start, settings.input_format)
    if syntax == "json" and settings.footer_lines:
        raise Error("bad-settings", f"{snapshot.label}: --footer-lines needs one row on each line.")
    layout = layout._replace(
        syntax=syntax,
        newline=newline[0].decode() if newline else "\n",
        blank=not start and not titles,
        guesses=tuple(_sentences(snapshot, settings, encoding, syntax, start)),
    )
    if syntax == "csv":
        from fixturesmith._ledger.csv.table import with_table

        return with_table(layout, *_head(layout, titles + _HEAD_LINES))
    return layout._replace(titles=tuple(_head(layout, titles)[0])) if titles else layout


def _by_extension(snapshot: Snapshot) -> str | None:
    return _EXTENSIONS.get(PurePath(snapshot.name.lower().removesuffix(".gz")).suffix)


def _syntax(snapshot: Snapshot, start: bytes, given: str | None) -> Syntax:
    if given not in (None, "jsonl", "csv"):
        raise Error("bad-settings", f"--input-format is jsonl or csv, not {given}.")
    if given is None and re.match(rb"(?i)<(?:\?xml|!doctype|html|table)\b", start):
        raise Error("not-a-ledger", f"{snapshot.label} is HTML or XML. Export it as CSV or JSONL.")
    if (given or _kind(start, _by_extension(snapshot))) == "csv":
        return "csv"
    spread = re.match(rb'\[\s*(?:[{\]]|\Z)|\[[ \t]*[\r\n]|\{[ \t]*[\r\n]\s*"', start)
    return "json" if spread else "jsonl"


def _kind(start: bytes, named: str | None) -> str:
    if named == "jsonl" or re.match(rb"(?:\[\s*)?" + _OBJECT + rb"|\[\s*\]\s*\Z", start):
        return "jsonl"
    if named == "csv":
        return "csv"
    # JSON behind a prefix or under a banner gets a JSON error, rather than passing as a table.
    first, *others = start.splitlines()[:10] or [b"{}"]
    prefixed = re.search(rb'(?<![,;\t"])' + _OBJECT, first[:1000])
    return "jsonl" if prefixed or any(re.match(_OBJECT, line) for line in others) else "csv"


def _sentences(
    snapshot: Snapshot, settings: Settings, encoding: Encoding, syntax: Syntax, start: bytes
) -> Iterator[str]:
    if encoding.mark and (encoding.name != UTF8 or settings.encoding):
        yield f"The encoding is {encoding.name}, as its byte order mark says."
    elif encoding.name != UTF8 and not settings.encoding:
        yield f"The encoding is taken to be {encoding.name} (--encoding)."
    if syntax == "json":
        form = "one JSON array" if start.startswith(b"[") else "JSON objects of several lines each"
        yield f"The file holds {form}. A fixture has one row on each line."
    elif syntax == "jsonl" and _by_extension(snapshot) == "csv" and not settings.input_format:
        yield "The file is read as JSONL, in spite of its name (--input-format)."


def _head(layout: Layout, count: int) -> tuple[list[str], bool]:
    """The first lines (fewer if they are long), and whether they are the whole file."""
    lines: list[bytes] = []
    size = 0
    for block in layout.blocks(layout.text()):
        for line in block.lines:
            enough = size > CHUNK // 4 and len(lines) > (layout.settings.title_lines or 0) + 4
            if enough or len(lines) == count:
                return list(map(decoded, lines)), False
            lines.append(line)
            size += len(line)
    return list(map(decoded, lines)), True
