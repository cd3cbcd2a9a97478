"""Opening a SOURCE for a command, and telling the user what was found on the way."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from fixturesmith._core.settings import Overrides
from fixturesmith._report.reading import source_lines
from fixturesmith._report.terminal import progress, warn

if TYPE_CHECKING:
    from fixturesmith._ledger.ledger import FileLedger
    from fixturesmith._sample.learn import Learned
    from fixturesmith._source import Source

SourcePath = Annotated[
    Path,
    Argument(
        metavar="SOURCE", help="A ledger's file or folder, or a shape file; - is standard input."
    ),
]


def load_source(path: Path, overrides: Overrides) -> "Source":
    """Open a SOURCE, showing progress and saying what was guessed."""
    from fixturesmith._source import open_source

    with progress(f"Reading {path.name}") as on_progress:
        source = open_source(path, overrides, on_progress)
    warn(source_lines(source.shape, source.learned.ledger if source.learned else None))
    return source


def load_ledger(ledger: "FileLedger", overrides: Overrides) -> "Learned":
    """As `load_source`, for a ledger that is already open."""
    from fixturesmith._source import learn_ledger

    with progress(f"Reading {ledger.name}") as on_progress:
        learned = learn_ledger(ledger, overrides, on_progress)
    warn(source_lines(learned.shape, ledger))
    return learned
