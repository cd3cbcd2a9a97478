"""Listing a project's own files, with or without git."""

import os
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path

_FOREIGN_NAMES = frozenset({"__pycache__", "node_modules", "site-packages"})
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")


def project_files(folder: Path, suffixes: tuple[str, ...] = ("",)) -> list[Path]:
    """The files under `folder` whose names end with one of `suffixes`, sorted.

    Tracked or not makes no difference. Virtual environments and hidden folders are left out, and
    so is what git ignores, unless there is nothing else.
    """

    @cache
    def is_own(inner: Path) -> bool:
        return inner == folder or (not _is_foreign(inner) and is_own(inner.parent))

    listed = (folder / name for name in _git_names(folder) if name.lower().endswith(suffixes))
    found = {path for path in listed if is_own(path.parent) and path.is_file()}
    return sorted(found or _walk(folder, suffixes), key=Path.as_posix)


def shown_path(path: Path) -> str:
    """A path for messages: relative to the current folder if it is inside, and with slashes."""
    whole, here = Path(os.path.normpath(path.absolute())), Path.cwd()
    return (whole.relative_to(here) if whole.is_relative_to(here) else path).as_posix()


def _git_names(folder: Path) -> list[str]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    try:
        done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError:  # git is not installed
        return []
    return [os.fsdecode(name) for name in done.stdout.split(b"\0") if name]


def _walk(top: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    for folder, inner, names in os.walk(top):
        inner[:] = [name for name in inner if not _is_foreign(Path(folder, name))]
        paths = (Path(folder, name) for name in names if name.lower().endswith(suffixes))
        yield from filter(Path.is_file, paths)


def _is_foreign(folder: Path) -> bool:
    if folder.name.startswith(".") or folder.name in _FOREIGN_NAMES:
        return True
    return any(os.path.lexists(folder / mark) for mark in _ENVIRONMENT_MARKS)
