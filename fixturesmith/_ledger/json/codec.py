"""JSON as a format of ledgers: telling it from other text, and guessing where its rows are."""

import re
from collections.abc import Iterable, Sequence

from fixturesmith._core import paths
from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row, to_json
from fixturesmith._ledger.files.text_file import TextFile
from fixturesmith._ledger.formats import format_of_file, suffix_of
from fixturesmith._ledger.json.layouts import LinesLayout, StreamLayout
from fixturesmith._ledger.json.wrapper import Keys, given_rows_at, guess_rows_at, read_wrapper
from fixturesmith._ledger.json.writer import JsonWriter
from fixturesmith._ledger.layout import Layout

_NAME = "jsonl"
_OBJECT = rb'\{\s*(?:"(?:[^"\\\r\n]|\\.)*+"\s*:|\})'
_NOT_BY_LINE = rb'\[\s*(?:[{\]]|\Z)|\[[ \t]*[\r\n]|\{[ \t]*[\r\n]\s*"'

make_writer = JsonWriter


def recognises(start: bytes, promised: str | None) -> bool:
    if re.match(rb"(?:\[\s*)?" + _OBJECT + rb"|\[\s*\]\s*\Z", start):
        return True
    if promised:
        return promised == _NAME
    # JSON behind a prefix or under a banner gets a JSON error, rather than passing as a table.
    first, *others = start.splitlines()[:10] or [b"{}"]
    is_prefixed = re.search(rb'(?<![,;\t"])' + _OBJECT, first[:1000])
    return bool(is_prefixed) or any(re.match(_OBJECT, line) for line in others)


def plain_lines(rows: Sequence[Row], columns: Iterable[str]) -> list[str]:
    return list(map(to_json, rows))


def guess_layouts(files: Sequence[TextFile]) -> list[Layout]:
    rows_at, wrappers = _find_wrappers(files)
    if not rows_at:
        return list(map(_bare_layout, files))
    guesses = []
    if files[0].settings.rows_at is None:
        guesses.append(f"The rows are taken to be the array {paths.join(rows_at)} (--rows-at).")
    return [
        StreamLayout(file, _titles(file), guesses=tuple(guesses), rows_at=rows_at, wrapper=wrapper)
        for file, wrapper in zip(map(_without_footer, files), wrappers, strict=True)
    ]


def _find_wrappers(files: Sequence[TextFile]) -> tuple[Keys, list[Row]]:
    """Where the rows are inside each file's object, and the rest of that object."""
    given = files[0].settings.rows_at
    if given is not None:
        if not (rows_at := given_rows_at(given)):
            return (), []
        return rows_at, [each.members if each else {} for each in map(read_wrapper, files)]
    wrappers = []
    for file in files:
        # Under such a name, a lone object is a ledger of one row.
        if suffix_of(file.snapshot.name) in (".jsonl", ".ndjson"):
            return (), []
        wrapper = read_wrapper(file)
        if wrapper is None or not wrapper.is_whole_file:
            return (), []
        wrappers.append(wrapper)
    return guess_rows_at(files[0].snapshot.label, wrappers), [each.members for each in wrappers]


def _bare_layout(file: TextFile) -> Layout:
    start = file.start()
    if re.match(_NOT_BY_LINE, start):
        is_array = start.startswith(b"[")
        form = "one JSON array" if is_array else "JSON objects of several lines each"
        guess = f"The file holds {form}. A fixture has one row on each line."
        file = _without_footer(file)
        return StreamLayout(file, _titles(file), guesses=(guess,), is_array=is_array)
    promised = format_of_file(file.snapshot.name)
    if promised and promised.name != _NAME and not file.settings.input_format:
        guess = "The file is read as JSONL, in spite of its name (--input-format)."
        return LinesLayout(file, _titles(file), guesses=(guess,))
    return LinesLayout(file, _titles(file))


def _titles(file: TextFile) -> tuple[str, ...]:
    count = file.settings.title_lines
    return tuple(file.head(count)[0]) if count else ()


def _without_footer(file: TextFile) -> TextFile:
    if file.settings.footer_lines:
        message = f"{file.snapshot.label}: --footer-lines needs one row on each line."
        raise Error("bad-settings", message)
    return file
