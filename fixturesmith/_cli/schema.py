"""`fixturesmith schema`."""

from typing import Annotated, Literal

from typer import Option

from fixturesmith._cli.options import MASKING, READING, AsJson, with_flags
from fixturesmith._cli.reading import SourcePath, load_source
from fixturesmith._core.settings import Overrides
from fixturesmith._report.terminal import say_json


@with_flags(MASKING, READING)
def schema(
    source: SourcePath,
    draft: Annotated[
        Literal["2020-12", "7"],
        Option(metavar="2020-12|7", help="The JSON Schema draft; hypothesis-jsonschema needs 7."),
    ] = "2020-12",
    as_json: AsJson = False,
    *,
    overrides: Overrides,
) -> None:
    """Print a JSON Schema for one row, with the strong invariants.

    Example: fixturesmith schema posts.jsonl --draft 7
    """
    from fixturesmith._shape.schema import to_schema

    say_json(to_schema(load_source(source, overrides).shape, draft))
