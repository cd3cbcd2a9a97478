"""All the commands, and the parser of their command lines."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Annotated, Any

import typer

from fixturesmith import __version__
from fixturesmith._cli.audit import audit
from fixturesmith._cli.challenge import challenge
from fixturesmith._cli.check import check
from fixturesmith._cli.drift import drift
from fixturesmith._cli.help import PlainHelpCommand
from fixturesmith._cli.mutate import mutate
from fixturesmith._cli.rules import with_rules_marked
from fixturesmith._cli.sample import sample
from fixturesmith._cli.schema import schema
from fixturesmith._cli.separate import separate
from fixturesmith._cli.shape import shape
from fixturesmith._core.errors import Error
from fixturesmith._report.terminal import say, warn

# Typer does not export the class of its usage errors, only this subclass.
_UsageError: type[Exception] = typer.BadParameter.__mro__[1]

COMMANDS: list[Callable[..., None]] = [
    sample,
    challenge,
    shape,
    schema,
    audit,
    separate,
    check,
    mutate,
    drift,
]


@cache
def parser() -> Any:
    """The group of all commands, as Typer builds it."""
    app = typer.Typer(
        callback=_root,
        invoke_without_command=True,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for command in COMMANDS:
        # Left to itself, the list of commands cuts each summary off at the terminal's width.
        summary = (command.__doc__ or "").partition("\n")[0]
        app.command(cls=PlainHelpCommand, short_help=summary)(command)
    return typer.main.get_command(app)


def _show_version(wanted: bool) -> None:
    if wanted:
        from fixturesmith._infer.passes import is_compiled

        say(f"fixturesmith {__version__} ({'compiled' if is_compiled() else 'plain Python'})")
        raise typer.Exit


def _root(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Test fixtures that keep the whole shape of a real JSONL or CSV ledger.

    A ledger is a file of real rows. Its shape is which fields they have, and which come together.

    Start with: fixturesmith sample LEDGER
    """
    if context.invoked_subcommand is None:
        warn(context.get_help())
        raise typer.Exit(2)


def run_command(arguments: Sequence[str]) -> int:
    arguments = with_rules_marked(arguments)
    own = arguments[: arguments.index("--")] if "--" in arguments else arguments
    # The parser forgets where `--` stood, and which options were given twice.
    sides = (own, arguments[len(own) + 1 :])
    try:
        return int(parser()(arguments, "fixturesmith", standalone_mode=False, obj=sides) or 0)
    except _UsageError as error:
        raise Error("usage", _usage_message(error)) from None
    except typer.Abort:
        raise KeyboardInterrupt from None


def _usage_message(error: Exception) -> str:
    command = getattr(getattr(error, "ctx", None), "command_path", "fixturesmith")
    cause: str = error.format_message()  # type: ignore[attr-defined]
    cause = cause.replace("Value error, ", "")  # Pydantic's prefix
    stop = "" if cause.endswith((".", "?")) else "."
    return f"{cause}{stop} See `{command} --help`."
