"""The SOURCE argument."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from fixturesmith._core.settings import Overrides
from fixturesmith._report.terminal import progress, warn

if TYPE_CHECKING:
    from fixturesmith._sample.source import Source

SourcePath = Annotated[
    Path, Argument(metavar="SOURCE", help="A ledger or a shape file; - is standard input.")
]


def load_source(path: Path, overrides: Overrides) -> "Source":
    """Open a SOURCE, showing progress and saying what was guessed."""
    from fixturesmith._report.reading import reading_lines
    from fixturesmith._sample.source import open_source
    from fixturesmith._shape.allow import misspelt_lines

    with progress(f"Reading {path.name}") as on_progress:
        source = open_source(path, overrides, on_progress)
    if source.learned:
        warn(reading_lines(source.learned.ledger))
    warn(misspelt_lines(source.shape))
    return source
