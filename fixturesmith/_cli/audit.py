"""`fixturesmith audit`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from fixturesmith._cli.options import MASKING, READING, AsJson, with_flags
from fixturesmith._cli.wildcards import expanded
from fixturesmith._core.settings import Overrides
from fixturesmith._report import terminal


@with_flags(MASKING, READING)
def audit(
    files: Annotated[list[Path], Argument(metavar="FILE", help="Files or folders to search.")],
    against: Annotated[
        list[str], Option(metavar="LEDGER", help="The real ledger. Repeat for each of its files.")
    ],
    show: Annotated[bool, Option("--show", help="Print the private values whole.")] = False,
    strict: Annotated[
        bool, Option("--strict", help="Also fail on rare or identifying values that masking keeps.")
    ] = False,
    as_json: AsJson = False,
    *,
    overrides: Overrides,
) -> None:
    """List the ledger's private values that are in the files.

    Example: fixturesmith audit tests/fixtures --against posts.jsonl
    """
    from fixturesmith._mask.audit import audit_files
    from fixturesmith._mask.haystack import Haystack
    from fixturesmith._report.audit import audit_json, audit_lines
    from fixturesmith._source import learn_ledger, open_with_settings

    files, against = expanded(files), expanded(against)
    ledger = open_with_settings(against, overrides)
    haystack = Haystack(files, ledger.encoding)
    with terminal.progress(f"Auditing against {ledger.name}") as advance:
        masker = learn_ledger(ledger, overrides, lambda share: advance(share / 3)).masker
        found = audit_files(haystack, ledger, masker, lambda share: advance((1 + 2 * share) / 3))
    if as_json:
        terminal.say_json(audit_json(found, show=show))
    else:
        terminal.say(audit_lines(found, show=show))
    raise Exit(1 if found.leaks or (strict and found.suspects) else 0)
