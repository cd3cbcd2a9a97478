"""`fixturesmith check`."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from fixturesmith._cli.options import AsJson
from fixturesmith._cli.wildcards import expanded
from fixturesmith._core.errors import Error
from fixturesmith._report import terminal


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
    from fixturesmith._check import run
    from fixturesmith._report import check as report
    from fixturesmith._shape.discovery import find_shapes

    if verify is not None and (diff or not fix or not verify.strip()):
        raise Error("usage", "--verify takes a command, and needs --fix without --diff.")
    if write_baseline and (fix or diff or no_baseline):
        raise Error("usage", "--write-baseline does not go with --fix, --diff or --no-baseline.")
    options = run.CheckOptions(
        strict=strict,
        fix=fix or diff,
        write=fix and not diff,
        verify=verify,
        use_baseline=not no_baseline,
        write_baseline=write_baseline,
    )
    shapes = list(find_shapes(shape or []).values())
    outcome = run.check(expanded(paths or []), shapes, options, terminal.warn)
    lines = partial(report.text_lines, show_all=show_all)
    if style is ReportFormat.GITHUB:
        lines = partial(report.github_lines)
    if as_json:
        terminal.say_json(report.as_json(outcome))
    elif diff:  # standard output is the patch alone, so that it can be piped
        terminal.say_source(report.diff(outcome))
        terminal.warn(lines(outcome))
    else:
        terminal.say(lines(outcome))
    if outcome.unreadable:
        terminal.warn([f"fixturesmith: {report.unreadable_message(outcome)}"])
        raise Exit(2)
    if outcome.findings or outcome.fixes:
        raise Exit(1)


def check_quickly(arguments: Sequence[str]) -> int | None:
    """Run `check` as pre-commit calls it, and give the exit code; None for any other command line.

    Typer loads Pydantic to parse an argument, which would nearly double the hook's time.
    """
    flags = {each for each in arguments if each.startswith("-")}
    if list(arguments[:1]) != ["check"] or not flags <= {"--fix", "--strict"}:
        return None
    paths = [Path(each) for each in arguments[1:] if each not in flags]
    try:
        check(paths, strict="--strict" in flags, fix="--fix" in flags)
    except Exit as ending:
        return ending.exit_code
    return 0
