"""The entry point: the commands, and how each way of ending becomes an exit code."""

import errno
import gc
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, NoReturn

import typer

from fixturesmith import __version__
from fixturesmith._cli.audit import audit
from fixturesmith._cli.challenge import challenge
from fixturesmith._cli.check import check, check_quickly
from fixturesmith._cli.drift import drift
from fixturesmith._cli.help import PlainHelpCommand
from fixturesmith._cli.mutate import mutate
from fixturesmith._cli.rules import with_rules_marked
from fixturesmith._cli.sample import sample
from fixturesmith._cli.schema import schema
from fixturesmith._cli.separate import separate
from fixturesmith._cli.shape import shape
from fixturesmith._core.collector import collect_seldom
from fixturesmith._core.errors import Error
from fixturesmith._report.terminal import say, say_json, silence, warn

CANT_JUDGE, BUG, INTERRUPTED = 2, 3, 130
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
        raise typer.Exit(CANT_JUDGE)


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit code."""
    arguments = with_rules_marked(arguments)
    own = arguments[: arguments.index("--")] if "--" in arguments else arguments
    as_json = "--json" in own
    try:
        if (code := check_quickly(arguments)) is not None:
            return code
        # The parser forgets where `--` stood, and which options were given twice.
        sides = (own, arguments[len(own) + 1 :])
        return int(parser()(arguments, "fixturesmith", standalone_mode=False, obj=sides) or 0)
    except Error as error:
        return _fail(CANT_JUDGE, error.code, error.message, as_json)
    except _UsageError as error:
        return _fail(CANT_JUDGE, "usage", _usage_message(error), as_json)
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except Exception as error:
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:  # as when Typer prints help
            silence(sys.stdout)
            return _fail(CANT_JUDGE, "cannot-write", f"can't write the output: {error.strerror}.")
        if os.environ.get("FIXTURESMITH_DEBUG"):
            raise
        return _fail(BUG, "bug", _bug_message(error), as_json)


def _usage_message(error: Exception) -> str:
    command = getattr(getattr(error, "ctx", None), "command_path", "fixturesmith")
    cause: str = error.format_message()  # type: ignore[attr-defined]
    cause = cause.replace("Value error, ", "")  # Pydantic's prefix
    stop = "" if cause.endswith((".", "?")) else "."
    return f"{cause}{stop} See `{command} --help`."


def _bug_message(error: Exception) -> str:
    import traceback

    # The exception's own text is left out, since it may quote a private value.
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return (
        f"this is a bug in fixturesmith: {type(error).__name__} in {frame.name}, line "
        f"{frame.lineno}. Set FIXTURESMITH_DEBUG=1 for the traceback, which may show ledger values."
    )


def _fail(exit_code: int, code: str, message: str, as_json: bool = False) -> int:
    warn(f"fixturesmith: {message}")
    if as_json:
        with suppress(Error):  # standard output may be full
            say_json({"error": {"code": code, "message": message}})
    return exit_code


def main() -> NoReturn:
    collect_seldom()
    code = run(sys.argv[1:])
    gc.freeze()  # or Python searches every row that was read for cycles on its way out
    sys.exit(code)
