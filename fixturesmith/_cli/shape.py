"""`fixturesmith shape`."""

from typing import Annotated

from typer import Option

from fixturesmith._cli.options import MASKING, READING, AsJson, with_flags
from fixturesmith._cli.source import SourcePath, load_source
from fixturesmith._core.settings import Overrides
from fixturesmith._report.terminal import say, say_json


@with_flags(MASKING, READING)
def shape(
    source: SourcePath,
    everything: Annotated[
        bool, Option("--all", help="Show every field, variant and invariant.")
    ] = False,
    as_json: AsJson = False,
    *,
    overrides: Overrides,
) -> None:
    """Show which fields come together, and the invariants that held.

    Example: fixturesmith shape posts.jsonl
    """
    from fixturesmith._report.shape import shape_json, shape_lines

    found = load_source(source, overrides).shape
    if as_json:
        say_json(shape_json(found))
    else:
        say(shape_lines(found, everything=everything))
