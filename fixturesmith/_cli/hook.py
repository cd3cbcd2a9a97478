"""Running `check` without Typer, whose import and parsing would double the hook's time."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from fixturesmith._cli.wildcards import expanded
from fixturesmith._report import terminal

if TYPE_CHECKING:
    from fixturesmith._check.run import CheckOptions


class OutputFlags(NamedTuple):
    """The flags that say how `check` prints what it found."""

    as_json: bool = False
    as_github: bool = False
    as_diff: bool = False
    show_all: bool = False


def run_hook(arguments: Sequence[str]) -> int | None:
    """Run `check` as pre-commit calls it, and give the exit code; None for any other command."""
    flags = {each for each in arguments if each.startswith("-")}
    if list(arguments[:1]) != ["check"] or not flags <= {"--fix", "--strict"}:
        return None
    from fixturesmith._check.run import CheckOptions

    paths = [Path(each) for each in arguments[1:] if each not in flags]
    options = CheckOptions(strict="--strict" in flags, fix="--fix" in flags, write="--fix" in flags)
    return run_check(paths, [], options, OutputFlags())


def run_check(
    paths: Sequence[Path], shape_files: Sequence[Path], options: "CheckOptions", output: OutputFlags
) -> int:
    """Check, print the outcome, and give the exit code."""
    from fixturesmith._check.run import check
    from fixturesmith._report import check as report
    from fixturesmith._shape.discovery import find_shapes

    shapes = list(find_shapes(shape_files).values())
    outcome = check(expanded(paths), shapes, options, terminal.warn)
    if output.as_github:
        lines = report.github_lines(outcome)
    else:
        lines = report.text_lines(outcome, show_all=output.show_all)
    if output.as_json:
        terminal.say_json(report.as_json(outcome))
    elif output.as_diff:  # standard output is the patch alone, so that it can be piped
        terminal.say_source(report.diff(outcome))
        terminal.warn(lines)
    else:
        terminal.say(lines)
    if outcome.unreadable:
        terminal.warn([f"fixturesmith: {report.unreadable_message(outcome)}"])
        return 2
    return int(bool(outcome.findings or outcome.fixes))
