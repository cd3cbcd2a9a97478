"""What the commands that call a RULE share: opening their SOURCE, and printing a test."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from fixturesmith._cli.reading import load_source
from fixturesmith._core.errors import Error
from fixturesmith._core.settings import Overrides
from fixturesmith._report import terminal

if TYPE_CHECKING:
    from fixturesmith._source import Source

RULE_HELP = "module:function, path.py:function, an expression over `rows`, or `sql: QUERY`."
Force = Annotated[bool, Option("--force", help="Let -o replace a file.")]

# `-len(rows)` or `-1`. No flag looks like either.
_NEGATED_RULE = re.compile(r"-(\d|(?!-).*[(\[])")


def with_rules_marked(arguments: Sequence[str]) -> list[str]:
    """A command line with a space before each RULE that the parser would take for flags."""
    if not arguments or arguments[0] not in ("separate", "challenge"):
        return list(arguments)
    return [f" {word}" if _NEGATED_RULE.match(word) else word for word in arguments]


def load_source_for_rules(
    path: Path, overrides: Overrides, mentioned: Sequence[str], output: Path | None
) -> "Source":
    """Open a SOURCE without masking the `mentioned` strings, and refuse an unfit -o at once."""
    from fixturesmith._search.output import check_output_name

    if output and output.exists() and path.exists() and output.samefile(path):
        raise Error("would-overwrite", f"{output} is the SOURCE itself. Use another -o FILE.")
    source = load_source(path, {**overrides, "mentioned": mentioned})
    if output:
        check_output_name(output, source.shape.kind)
    return source


def say_test(test_text: str, lines: Sequence[str]) -> None:
    """Print a pytest file alone on standard output, so that it can be redirected."""
    terminal.warn(lines)
    terminal.say_source(test_text)
