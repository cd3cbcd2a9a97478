"""The only place that prints. Ledger text stays text here: it can't move the cursor or crash."""

import errno
import json
import math
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TextIO

from fixturesmith._core.errors import Error

# Control characters, lone surrogates, and the marks that reorder text on screen.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")


def say(lines: str | Iterable[str] = "") -> None:
    """Print a result. Each item is one line, whatever it holds; a lone string may be several."""
    _print(sys.stdout, lines)


def warn(lines: str | Iterable[str]) -> None:
    _print(sys.stderr, lines)


def say_json(document: Any) -> None:
    """Print strict JSON in ASCII, which every console and parser takes."""
    say(json.dumps(_finite(document), indent=2))


def say_source(text: str) -> None:
    """Print a file's content, for redirection: always UTF-8, and not escaped."""
    with _quiet_if_closed(sys.stdout):
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode("utf-8", "backslashreplace"))
        sys.stdout.buffer.flush()


def _finite(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _finite(child) for key, child in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(child) for child in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def printable(text: str) -> str:
    """One line of text, with an escape for each character that would act instead of showing."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def _print(stream: TextIO, lines: str | Iterable[str]) -> None:
    items = lines.split("\n") if isinstance(lines, str) else lines
    text = "".join(f"{printable(item)}\n" for item in items)
    encoding = stream.encoding or "utf-8"
    with _quiet_if_closed(stream):
        stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
        stream.flush()


@contextmanager
def _quiet_if_closed(stream: TextIO) -> Iterator[None]:
    """A reader such as `head` may leave early. The exit code is still the command's own."""
    try:
        yield
    except OSError as error:
        silence(stream)
        is_closed = error.errno in (errno.EPIPE, errno.EINVAL)  # the latter is how Windows says it
        if not is_closed and stream is sys.stdout:
            raise Error("cannot-write", f"can't write the output: {error.strerror}.") from None


def silence(stream: TextIO) -> None:
    """After a failed write, what is still buffered would fail again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def progress(label: str) -> Iterator[Callable[[float], None]]:
    """Show a bar on a terminal. Call what this yields with the share done, from 0 to 1."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield lambda share: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(label), total=1)
        yield lambda share: bar.update(task, completed=share)


def table(rows: Sequence[Sequence[str]], *, right: Sequence[int] = ()) -> list[str]:
    """Indented lines with the cells aligned. `right` lists the columns that hold numbers."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        aligned = []
        for column, (cell, width) in enumerate(zip(row, widths, strict=True)):
            aligned.append(cell.rjust(width) if column in right else cell.ljust(width))
        lines.append(("  " + "  ".join(aligned)).rstrip())
    return lines
