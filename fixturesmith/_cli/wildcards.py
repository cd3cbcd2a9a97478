"""`logs/*.jsonl`, which the shells of Windows pass on as it is."""

from collections.abc import Iterable
from glob import glob
from os.path import lexists, realpath
from pathlib import Path
from typing import TypeVar

from fixturesmith._core.errors import Error

Name = TypeVar("Name", str, Path)


def expanded(names: Iterable[Name]) -> list[Name]:
    """The names, with each pattern replaced by its matches."""
    return [type(name)(match) for name in names for match in _matches(str(name))]


def _matches(name: str) -> list[str]:
    if lexists(name) or not ("*" in name or "?" in name):
        return [name]
    pattern = name.replace("[", "[[]")  # a bracket is part of a name
    matches = sorted(glob(pattern, recursive=True))  # noqa: PTH207 (it may be absolute)
    if "**" in name:
        # It matches folders as well as what they hold, and may reach one file by several ways.
        files = {realpath(match): match for match in reversed(matches) if Path(match).is_file()}
        matches = sorted(files.values())
    if not matches:
        raise Error("cannot-read", f"{name}: no such file. Nothing matches the pattern.")
    return matches
