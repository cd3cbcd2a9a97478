"""Keeping to the user's code what it prints, and what it does to the current folder."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import TextIO

_STDOUT, _STDERR = 1, 2


def _null_stream() -> TextIO:
    return Path(os.devnull).open("w", encoding="utf-8", errors="ignore")


class Isolation:
    """A context manager to enter around each call. Output is dropped: it may quote real rows.

    It works on file descriptors too, since a child process or a C library knows no `sys.stdout`.
    """

    def __init__(self) -> None:
        self._folder = str(Path.cwd())
        self._null = _null_stream()
        self._saved: dict[int, int] = {}
        for descriptor in (_STDOUT, _STDERR):
            with suppress(OSError):  # it may be closed
                self._saved[descriptor] = os.dup(descriptor)
        self._streams = sys.stdout, sys.stderr

    def __enter__(self) -> None:
        self._streams = sys.stdout, sys.stderr
        self._flush()
        for descriptor in self._saved:
            os.dup2(self._null.fileno(), descriptor)
        sys.stdout = sys.stderr = self._null

    def __exit__(self, *_: object) -> None:
        self._flush()  # a logger may have kept one of the real streams
        sys.stdout, sys.stderr = self._streams
        for descriptor, saved in self._saved.items():
            os.dup2(saved, descriptor)
        os.chdir(self._folder)
        if self._null.closed:  # as by `with sys.stdout:`
            self._null = _null_stream()

    def _flush(self) -> None:
        for stream in self._streams:
            if stream is not None and not stream.closed:
                stream.flush()

    def close(self) -> None:
        self._null.close()
        for saved in self._saved.values():
            os.close(saved)


@contextmanager
def importing_quietly() -> Iterator[None]:
    """An import leaves no bytecode behind, and what it prints goes to standard error."""
    folder, wrote_bytecode = Path.cwd(), sys.dont_write_bytecode
    sys.dont_write_bytecode = True
    sys.stdout.flush()
    saved = os.dup(_STDOUT)
    os.dup2(_STDERR, _STDOUT)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(saved, _STDOUT)
        os.close(saved)
        os.chdir(folder)
        sys.dont_write_bytecode = wrote_bytecode
