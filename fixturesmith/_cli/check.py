"""`fixturesmith check`."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from fixturesmith._cli.options import AsJson
from fixturesmith._cli.wildcards import expanded
from fixturesmith._report import terminal


class Format(StrEnum):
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
    style: Annotated[
        Format,
        Option(
            "--format", metavar="text|github", help="github prints annotations for GitHub Actions."
        ),
    ] = Format.TEXT,
    as_json: AsJson = False,
) -> None:
    """Find fake rows that are thinner than the real ones.

    Example: fixturesmith check tests/test_judge.py --fix
    """
    from fixturesmith._check import run
    from fixturesmith._report import check as report
    from fixturesmith._shape.discovery import find_shapes

    shapes = list(find_shapes(shape or []).values())
    paths = expanded(paths or [])
    outcome = run.check(paths, shapes, strict=strict, fix=fix or diff, write=fix and not diff)
    lines = report.github_lines if style is Format.GITHUB else report.text_lines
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
