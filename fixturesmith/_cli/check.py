"""`fixturesmith check`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from fixturesmith._cli.hook import OutputFlags, run_check
from fixturesmith._cli.options import AsJson
from fixturesmith._core.errors import Error


class ReportFormat(StrEnum):
    TEXT = "text"
    GITHUB = "github"


def check(
    paths: Annotated[
        list[Path] | None,
        Argument(metavar="PATH", help="Files or folders (default: the project's tests)."),
    ] = None,
    shape: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="A shape file to judge by (default: all of the project's)."),
    ] = None,
    strict: Annotated[bool, Option("--strict", help="Also judge each fixture as a whole.")] = False,
    fix: Annotated[bool, Option("--fix", help="Fill in the fields that rows lack.")] = False,
    diff: Annotated[bool, Option("--diff", help="Show what --fix would change.")] = False,
    verify: Annotated[
        str | None,
        Option(metavar="COMMAND", help="With --fix, take back the fixes that make this fail."),
    ] = None,
    write_baseline: Annotated[
        bool,
        Option("--write-baseline", help="Accept today's findings, so that only new ones fail."),
    ] = False,
    no_baseline: Annotated[
        bool, Option("--no-baseline", help="Report and fix the accepted findings too.")
    ] = False,
    show_all: Annotated[
        bool, Option("--all", help="List every finding, instead of grouping many by cause.")
    ] = False,
    style: Annotated[
        ReportFormat,
        Option(
            "--format", metavar="text|github", help="github prints annotations for GitHub Actions."
        ),
    ] = ReportFormat.TEXT,
    as_json: AsJson = False,
) -> None:
    """Find fake rows that are thinner than the real ones.

    Example: fixturesmith check tests/test_judge.py --fix
    """
    from fixturesmith._check.run import CheckOptions

    if verify is not None and (diff or not fix or not verify.strip()):
        raise Error("usage", "--verify takes a command, and needs --fix without --diff.")
    if write_baseline and (fix or diff or no_baseline):
        raise Error("usage", "--write-baseline does not go with --fix, --diff or --no-baseline.")
    options = CheckOptions(
        strict=strict,
        fix=fix or diff,
        write=fix and not diff,
        verify=verify,
        use_baseline=not no_baseline,
        write_baseline=write_baseline,
    )
    as_github = style is ReportFormat.GITHUB
    output = OutputFlags(as_json=as_json, as_github=as_github, as_diff=diff, show_all=show_all)
    raise Exit(run_check(paths or [], shape or [], options, output))
