"""`fixturesmith shape`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from fixturesmith._cli.options import MASKING, READING, AsJson, with_flags
from fixturesmith._cli.reading import SourcePath, load_source
from fixturesmith._core.settings import Overrides
from fixturesmith._report.terminal import say, say_json


@with_flags(MASKING, READING)
def shape(
    source: SourcePath,
    everything: Annotated[
        bool, Option("--all", help="Show every field, variant and invariant.")
    ] = False,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Write the shape as one self-contained page.")
    ] = None,
    as_json: AsJson = False,
    *,
    overrides: Overrides,
) -> None:
    """Show which fields come together, and the invariants that held.

    Example: fixturesmith shape posts.jsonl
    """
    from fixturesmith._core.files import write_atomically
    from fixturesmith._report.page import check_replaceable, page
    from fixturesmith._report.shape import headline, shape_json, shape_lines

    if html:
        check_replaceable(html)
    found = load_source(source, overrides).shape
    if html:
        write_atomically({html: page(found)})
    if as_json:
        say_json(shape_json(found))
    elif html:
        say([headline(found), f"Wrote {html.as_posix()}."])
    else:
        say(shape_lines(found, everything=everything))
