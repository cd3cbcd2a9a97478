"""Which files of a folder make its ledger, and in what order."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from fixturesmith._core.errors import Error
from fixturesmith._ledger.formats import FORMATS, format_named, suffix_of

# What rotation adds to a log's name: `.1`, `.2026-03-01`, `-20260301`.
_ROTATION = re.compile(r"(?:\.(?P<age>\d{1,3})|[.-]\d{4}[-_\d]*)?(?:\.gz)?$", re.IGNORECASE)
# These promise no format. They count only in a folder that has nothing better.
_LOG_SUFFIXES = (".log", ".txt", "")


class Listing(NamedTuple):
    files: list[Path]
    left_out: list[Path]


def list_folder(folder: Path, kind: str | None) -> Listing:
    """The ledger's files at any depth, oldest first. `kind` is the --input-format, if given."""
    everything = sorted(_walk(folder), key=_order)
    by_suffix: dict[str, list[Path]] = defaultdict(list)
    for path in everything:
        if not is_sampled(path):
            by_suffix[suffix_of(_ROTATION.sub("", path.name))].append(path)
    # Beside JSON lines, a `.json` file is an index or a setting.
    if by_suffix.keys() & {".jsonl", ".ndjson"}:
        by_suffix.pop(".json", None)
    formats = [format_named(kind)] if kind else FORMATS
    suffixes = []
    for each in formats:
        suffixes += [suffix for suffix in each.suffixes if suffix in by_suffix]
    suffixes = suffixes or [suffix for suffix in _LOG_SUFFIXES if suffix in by_suffix][:1]
    if not suffixes:
        raise Error("cannot-read", f"{folder} holds no JSONL, JSON, CSV or log file.")
    chosen: set[Path] = set()
    for suffix in suffixes:
        chosen.update(by_suffix[suffix])
    return Listing(
        files=[path for path in everything if path in chosen],
        left_out=[path for path in everything if path not in chosen],
    )


def is_sampled(path: Path) -> bool:
    """Whether it is a shape file or its fixture, which must not be read back into the ledger."""
    return path.name.endswith(".shape.json") or path.with_name(f"{path.stem}.shape.json").exists()


def _walk(top: Path) -> Iterator[Path]:
    """Hidden files are not listed. What git ignores is, since logs usually are ignored."""

    def refuse(error: OSError) -> None:
        raise Error("cannot-read", f"{error.filename}: can't read: {error.strerror}.")

    seen = set()
    for folder, inner, names in os.walk(top, onerror=refuse):
        inner[:] = sorted(name for name in inner if not name.startswith("."))
        # A link such as `latest.jsonl` would count a file's rows twice, so its target goes first.
        for path in sorted((Path(folder, name) for name in names), key=Path.is_symlink):
            if not path.name.startswith(".") and path.is_file() and path.resolve() not in seen:
                seen.add(path.resolve())
                yield path


def _order(path: Path) -> tuple[list[str], bool, int, str]:
    """`part2` before `part10`, and `app.log.2` before `app.log.1` before `app.log`."""
    rotation = _ROTATION.search(path.name)
    assert rotation, "it matches the empty end of any name"
    parts = [*path.parent.parts, path.name[: rotation.start()]]
    padded = [re.sub(r"\d+", lambda digits: digits[0].zfill(20), part) for part in parts]
    is_current = rotation[0].lower() in ("", ".gz")
    return padded, is_current, -int(rotation["age"] or 0), path.name
