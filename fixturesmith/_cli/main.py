"""The entry point, and how each way of ending becomes an exit code."""

import errno
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from fixturesmith._cli.hook import run_hook
from fixturesmith._core.collector import collect_seldom
from fixturesmith._core.errors import Error
from fixturesmith._report.terminal import say_json, silence, warn

CANT_JUDGE, BUG, INTERRUPTED = 2, 3, 130


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit code."""
    own = arguments[: arguments.index("--")] if "--" in arguments else arguments
    as_json = "--json" in own
    try:
        if (code := run_hook(arguments)) is not None:
            return code
        from fixturesmith._cli.commands import run_command

        return run_command(arguments)
    except Error as error:
        return _fail(CANT_JUDGE, error.code, error.message, as_json)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:  # as when Typer prints help
            silence(sys.stdout)
            return _fail(CANT_JUDGE, "cannot-write", f"can't write the output: {error.strerror}.")
        if os.environ.get("FIXTURESMITH_DEBUG"):
            raise
        return _fail(BUG, "bug", _bug_message(error), as_json)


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
