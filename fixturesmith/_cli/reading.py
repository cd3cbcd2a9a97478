"""Opening a SOURCE for a command, and telling the user what was found on the way."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from fixturesmith._core import paths
from fixturesmith._core.errors import Error, did_you_mean
from fixturesmith._core.settings import Overrides
from fixturesmith._report.terminal import progress, warn

if TYPE_CHECKING:
    from fixturesmith._sample.learn import Learned
    from fixturesmith._shape.model import Shape
    from fixturesmith._source import Source

# What these decide was settled when a shape file was written.
_LEDGER_FLAGS = ("map", "record", "keep", "mask", "mask_all")

SourcePath = Annotated[
    Path, Argument(metavar="SOURCE", help="A ledger or a shape file; - is standard input.")
]


def load_source(path: Path, overrides: Overrides) -> "Source":
    """Open a SOURCE, showing progress and saying what was guessed."""
    from fixturesmith._shape.allow import misspelt_lines
    from fixturesmith._source import open_source

    with progress(f"Reading {path.name}") as on_progress:
        source = open_source(path, overrides, on_progress)
    if source.learned:
        review_learned(source.learned, overrides)
    else:
        _refuse_ledger_flags(path, overrides)
        warn(misspelt_lines(source.shape))
    return source


def review_learned(learned: "Learned", overrides: Overrides) -> None:
    """Say what was guessed or looks misspelt, and refuse a --map or --record that did nothing."""
    from fixturesmith._report.reading import reading_lines
    from fixturesmith._shape.allow import misspelt_lines

    warn([*reading_lines(learned.ledger), *misspelt_lines(learned.shape)])
    for flag in ("map", "record"):
        for path in overrides.get(flag) or ():
            if paths.join(paths.split(path)) not in _objects(learned.raw):
                hint = did_you_mean(path, _objects(learned.shape))
                message = f"--{flag} {path}: {learned.shape.name} has no such object.{hint}"
                raise Error("unknown-field", message)


def _objects(shape: "Shape") -> list[str]:
    return [path for path, field in shape.fields.items() if "object" in field.types]


def _refuse_ledger_flags(path: Path, overrides: Overrides) -> None:
    for name in _LEDGER_FLAGS:
        if overrides.get(name):
            flag = f"--{name.replace('_', '-')}"
            raise Error("usage", f"{flag} needs the real ledger, and {path} is a shape file.")
