"""Mutants that the user spells out, with `--replace` or in a TOML file."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fixturesmith._core.errors import Error, did_you_mean, near_match
from fixturesmith._core.words import listed
from fixturesmith._mutants.mutant import GIVEN, Mutant
from fixturesmith._mutants.source import PythonFile

_KEYS = {"original": str, "replacement": str, "file": str, "line": int, "reason": str}


def replacements(
    sources: Sequence[PythonFile], old: str, new: str, reason: str | None = None
) -> list[Mutant]:
    """One mutant for each place where `old` stands in code."""
    if not old.strip() or old == new:
        raise Error("bad-mutant", "a mutant needs an original text and a different replacement.")
    found = []
    for source in sources:
        for start, end in _places(source, old):
            found.append(Mutant(source, start, end, _with_line_ends_of(source, new), GIVEN, reason))
    if not found:
        files = listed(source.shown for source in sources)
        near = _nearest_text(sources, old)
        hint = f" Did you mean `{near}`?" if near else ""
        raise Error("bad-mutant", f"`{old}` is not in the code of {files}.{hint}")
    return found


def _nearest_text(sources: Sequence[PythonFile], old: str) -> str | None:
    """The same text with the other quotes, or else a line or a word that is like it."""
    code = "\n".join(source.text for source in sources)
    lines = set(map(str.strip, code.splitlines()))
    requoted = old.translate(str.maketrans("'\"", "\"'"))
    if requoted != old and any(requoted in line for line in lines):
        return requoted
    return near_match(old, lines.union(re.findall(r"""["']?\w+["']?""", code)))


def _places(source: PythonFile, old: str) -> list[tuple[int, int]]:
    pattern = r"\r?\n".join(re.escape(line) for line in re.split(r"\r?\n", old))
    prose = source.prose()
    # Whole words come first, so that `3` does not also mean the start of `30`.
    whole = (r"\b" if re.match(r"\w", old) else "") + pattern
    whole += r"\b" if re.match(r"\w", old[-1]) else ""
    for each in (whole, pattern):
        spans = []
        for match in re.finditer(each, source.text):
            if not any(start <= match.start() and match.end() <= end for start, end in prose):
                spans.append(match.span())
        if spans:
            return spans
    return []


def _with_line_ends_of(source: PythonFile, text: str) -> str:
    return re.sub(r"\r?\n", "\r\n", text) if "\r\n" in source.text else text


def read_mutants(path: Path, sources: Sequence[PythonFile], root: Path) -> list[Mutant]:
    """The mutants in a file of `[[mutant]]` tables."""
    try:
        document = tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise Error("cannot-read", f"{path}: can't read: {error.strerror}.") from None
    except ValueError as error:
        raise Error("bad-mutant", f"{path}: not valid TOML: {error}.") from None
    tables = document.pop("mutant", None)
    if document or not isinstance(tables, list) or not all(isinstance(t, dict) for t in tables):
        raise Error("bad-mutant", f"{path}: must hold [[mutant]] tables and nothing else.")
    mutants = []
    for number, table in enumerate(tables, 1):
        try:
            mutants += _from_table(table, sources, root)
        except Error as error:
            raise Error(error.code, f"{path}: mutant {number}: {error}") from None
    return mutants


def _from_table(table: dict[str, Any], sources: Sequence[PythonFile], root: Path) -> list[Mutant]:
    for key, value in table.items():
        if key not in _KEYS:
            raise Error("bad-mutant", f"{key} is not a key of a mutant.{did_you_mean(key, _KEYS)}")
        if type(value) is not _KEYS[key]:
            wanted = "a whole number" if key == "line" else "a string"
            raise Error("bad-mutant", f"{key} must be {wanted}.")
    if "original" not in table or "replacement" not in table:
        raise Error("bad-mutant", "it needs both original and replacement.")
    if "file" in table:
        file = (root / table["file"]).resolve()
        if not file.is_file():
            raise Error("bad-mutant", f"the project has no file {table['file']}.")
        sources = [source for source in sources if root / source.name == file]
        if not sources:  # one list serves the whole project, and this run is about other files
            return []
    reason = table.get("reason", "").strip() or None
    found = replacements(sources, table["original"], table["replacement"], reason)
    if on_line := [mutant for mutant in found if mutant.line == table.get("line", mutant.line)]:
        return on_line
    lines = listed(str(mutant.line) for mutant in found)
    raise Error("bad-mutant", f"its original is not on line {table['line']}, but on {lines}.")
