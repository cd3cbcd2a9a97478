"""The findings that a project has accepted for now, so that only new ones fail."""

import json
import re
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from fixturesmith._check.findings import Finding
from fixturesmith._core.errors import Error
from fixturesmith._core.rows import to_json
from fixturesmith._core.source_text import Location, SourceText

FILE_NAME = ".fixturesmith-baseline.json"
_VERSION = 1
# How a row starts if it is a literal, a call or a merge.
_OPENING = re.compile(r"[\w.|\s]*[(\[{]")
_BRACKET = re.compile(r"[][(){}]")


class BaselineEntry(NamedTuple):
    """One accepted finding. It has no line number, so it outlasts edits around its row."""

    # From the project's root.
    file: str
    code: str
    fields: Sequence[str]
    # A checksum of the row's text.
    row: str


class Baseline:
    """The baseline file of one project."""

    def __init__(self, root: Path, *, is_read: bool) -> None:
        self.path = root / FILE_NAME
        self._by_file: dict[str, list[BaselineEntry]] = {}
        if is_read:
            for entry in _read(self.path):
                self._by_file.setdefault(entry.file, []).append(entry)

    def entries(
        self, file: Path, source: SourceText, found: Iterable[tuple[Finding, Location]]
    ) -> list[BaselineEntry]:
        """An entry for each of a file's findings."""
        name = self._name(file)
        checksums: dict[Location, str] = {}
        entries = []
        for finding, location in found:
            if location not in checksums:
                checksums[location] = _checksum(_row_text(source, location))
            entries.append(BaselineEntry(name, finding.code, finding.fields, checksums[location]))
        return entries

    def covers(self, file: Path, entries: Sequence[BaselineEntry]) -> list[bool]:
        """Which of a file's findings are accepted. A copy of an accepted row is a new one."""
        unused: dict[tuple[str, str], list[set[str]]] = {}
        for old in self._by_file.get(self._name(file), ()):
            unused.setdefault((old.code, old.row), []).append(set(old.fields))
        covered = []
        for entry in entries:
            alike = unused.get((entry.code, entry.row), [])
            match = next((fields for fields in alike if fields.issuperset(entry.fields)), None)
            covered.append(match is not None)
            if match is not None:
                alike.remove(match)
        return covered

    def record(self, file: Path, entries: Sequence[BaselineEntry]) -> None:
        self._by_file[self._name(file)] = list(entries)

    def encode(self) -> bytes:
        """One entry on each line, so that branches merge. Files that are gone are forgotten."""
        lines = []
        for file, entries in self._by_file.items():
            if (self.path.parent / file).exists():
                lines += [f"    {to_json(entry._asdict())}" for entry in entries]
        body = ",\n".join(sorted(lines))
        return f'{{\n  "version": {_VERSION},\n  "findings": [\n{body}\n  ]\n}}\n'.encode()

    def _name(self, file: Path) -> str:
        path, root = file.parent.resolve() / file.name, self.path.parent
        return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()


def _row_text(source: SourceText, location: Location) -> str:
    """A row without what else is on its lines, which a formatter may move to other lines."""
    text, starts = source.text, source.line_starts
    start = max(location.offset, starts[location.first - 1])
    end = starts[location.last] if location.last < len(starts) else len(text)
    if not _OPENING.match(text, start, end):  # a record of CSV, perhaps in a Python string
        return text[start:end].partition(r"\n")[0]
    depth = 0
    for bracket in _BRACKET.finditer(text, start, end):
        depth += 1 if bracket[0] in "([{" else -1
        if depth == 0:
            return text[start : bracket.end()]
    return text[start:end]


def _checksum(text: str) -> str:
    """Only letters and digits count, since a formatter changes spaces, quotes and commas."""
    letters = "".join(re.findall(r"\w+", text))
    return f"{zlib.crc32(letters.encode()):08x}"


def _read(path: Path) -> list[BaselineEntry]:
    try:
        document = json.loads(path.read_bytes())
        entries = [BaselineEntry(**each) for each in document["findings"]]
        texts = []
        for entry in entries:
            texts += [entry.file, entry.code, entry.row, *entry.fields]
        if document["version"] == _VERSION and all(isinstance(text, str) for text in texts):
            return entries
    except FileNotFoundError:
        return []
    except (OSError, ValueError, LookupError, TypeError):
        pass
    raise Error(
        "bad-baseline",
        f"{path} is not a baseline that this fixturesmith reads. Restore it from git, or make it "
        "again with `fixturesmith check --write-baseline`.",
    )
