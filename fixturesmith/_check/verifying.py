"""`--fix --verify COMMAND`: keeping only the fixes with which the command still passes."""

import os
import re
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from fixturesmith._core.errors import Error

T = TypeVar("T")

# How pytest and unittest name a test that failed.
_FAILED_TEST = re.compile(
    r"^(?:FAILED|ERROR) (\S+?::[^\s\[]+(?:\[.*?\](?= - |$))?)|^(?:FAIL|ERROR): (\w+) \(",
    re.MULTILINE,
)
# A fix can make a test hang. It has this many times the first run's time, and some more.
_TIMEOUT_FACTOR, _MORE_SECONDS = 10, 60


class Run(NamedTuple):
    has_passed: bool
    output: str

    @property
    def failed_tests(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(a or b for a, b in _FAILED_TEST.findall(self.output)))


def failing_fixes(
    command: str,
    fixes: Sequence[T],
    write: Callable[[Collection[T]], None],
    on_step: Callable[[str], None],
) -> dict[T, Run]:
    """The fixes that turn the command red, found by halving. `write` puts just some on the disk.

    However this ends, the files are left in the last state in which the command passed.
    """
    on_step("Running the command before any fix.")
    started = time.monotonic()
    if not (first := _run(command, None)).has_passed:
        last_line = first.output.strip().rpartition("\n")[2]
        raise Error(
            "verify-failed",
            f"can't verify: `{command}` fails before any fix ({last_line or 'it prints nothing'}). "
            "Make it pass, or leave out the tests that fail. No file changed.",
        )
    seconds = _TIMEOUT_FACTOR * (time.monotonic() - started) + _MORE_SECONDS
    kept: list[T] = []
    failing: dict[T, Run] = {}
    pending = [fixes]
    # A request to end must take the unverified fixes back too, as Ctrl-C does.
    on_terminate = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        while pending:
            tried = pending.pop()
            undecided = len(fixes) - len(kept) - len(failing)
            on_step(f"Running it with {len(tried):,} of the {undecided:,} undecided fixes.")
            write([*kept, *tried])
            run = _run(command, seconds)
            if run.has_passed:
                kept += tried
            elif len(tried) == 1:
                failing[tried[0]] = run
            else:
                pending += [tried[len(tried) // 2 :], tried[: len(tried) // 2]]
    finally:
        write(kept)
        signal.signal(signal.SIGTERM, on_terminate)
    return failing


def _run(command: str, seconds: float | None) -> Run:
    # Python would take a file of the same size and second for the one that it has compiled.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as output,
        subprocess.Popen(
            command,
            shell=True,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        ) as process,
    ):
        try:
            with suppress(subprocess.TimeoutExpired):
                process.wait(seconds)
        finally:
            if process.poll() is None:
                _kill(process)
        output.seek(0)
        return Run(process.returncode == 0, output.read())


def _kill(process: "subprocess.Popen[bytes]") -> None:
    """The shell, and what it started."""
    if hasattr(os, "killpg"):
        os.killpg(process.pid, signal.SIGKILL)
    else:  # pragma: no cover (Windows)
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
