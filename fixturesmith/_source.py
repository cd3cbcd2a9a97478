"""Opening a SOURCE, which is a ledger or a shape file. Either gives a shape.

Reading is imported only where it is needed, so that a shape file opens quickly.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from fixturesmith._core import paths
from fixturesmith._core.errors import Error, did_you_mean
from fixturesmith._core.settings import Overrides, Settings, load_settings
from fixturesmith._shape.file import is_shape_file, read_shape
from fixturesmith._shape.model import Shape

if TYPE_CHECKING:
    from fixturesmith._ledger.ledger import FileLedger
    from fixturesmith._sample.learn import Learned

Progress = Callable[[float], None] | None
# What these decide was settled when a shape file was written.
_LEDGER_FLAGS = ("map", "record", "keep", "mask", "mask_all", "rows_at", "one_table")


@dataclass(frozen=True)
class Source:
    """A shape, with its settings and the real ledger if that is at hand."""

    shape: Shape
    settings: Settings
    # None for a shape file.
    learned: "Learned | None" = None


def open_source(
    path: str | PathLike[str], overrides: Overrides | None = None, on_progress: Progress = None
) -> Source:
    overrides = overrides or {}
    if not is_shape_file(path):
        learned = learn_ledger(open_with_settings([path], overrides), overrides, on_progress)
        return Source(learned.shape, learned.settings, learned)
    shape = read_shape(Path(path))
    for name in _LEDGER_FLAGS:
        if overrides.get(name):
            flag = f"--{name.replace('_', '-')}"
            raise Error("usage", f"{flag} needs the real ledger, and {path} is a shape file.")
    return Source(shape, load_settings(shape.name, Path(path).parent).overridden(overrides))


def open_with_settings(
    files: Sequence[str | PathLike[str]], overrides: Overrides, name: str | None = None
) -> "FileLedger":
    """The ledger, read with the project's settings for its name and then the `overrides`."""
    from fixturesmith._ledger.ledger import ledger_name, open_ledger

    name = name or ledger_name(files[0])
    ledger = open_ledger(files, load_settings(name).overridden(overrides))
    ledger.name = name
    return ledger


def learn_ledger(ledger: "FileLedger", overrides: Overrides, on_progress: Progress) -> "Learned":
    """Learn a ledger's shape, and refuse a --map or --record that did nothing."""
    from fixturesmith._sample.learn import learn

    learned = learn(ledger, ledger.settings, on_progress)
    for flag in ("map", "record"):
        for path in overrides.get(flag) or ():
            if paths.join(paths.split(path)) not in _objects(learned.raw):
                hint = did_you_mean(path, _objects(learned.shape))
                message = f"--{flag} {path}: {ledger.name} has no such object.{hint}"
                raise Error("unknown-field", message)
    return learned


def _objects(shape: Shape) -> list[str]:
    return [path for path, field in shape.fields.items() if "object" in field.types]
