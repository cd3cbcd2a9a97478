"""`fixturesmith drift`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from fixturesmith._cli.options import MASKING, READING, AsJson, with_flags
from fixturesmith._cli.wildcards import expanded
from fixturesmith._core.settings import Overrides
from fixturesmith._report import terminal


@with_flags(READING, MASKING)
def drift(
    ledger: Annotated[
        list[str], Argument(metavar="LEDGER", help="The ledger's files; - is standard input.")
    ],
    shape: Annotated[
        Path | None,
        Option(metavar="FILE", help="The committed shape (default: the ledger's own)."),
    ] = None,
    as_json: AsJson = False,
    *,
    overrides: Overrides,
) -> None:
    """Tell whether a ledger has moved away from its committed shape.

    Example: fixturesmith drift posts.jsonl
    """
    from fixturesmith._drift import run
    from fixturesmith._report import drift as report
    from fixturesmith._report.reading import reading_lines

    ledger = expanded(ledger)
    with terminal.progress("Comparing") as on_progress:
        result = run.drift(ledger, shape, overrides, on_progress)
    terminal.warn(reading_lines(result.ledger))
    if as_json:
        terminal.say_json(report.as_json(result))
    else:
        terminal.say(report.text_lines(result, ledger))
    raise Exit(1 if result.drifted else 0)
