"""Writes that either happen whole or not at all."""

import os
import shutil
import signal
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from fixturesmith._core.errors import Error


@contextmanager
def _termination_deferred() -> Iterator[None]:
    """A request to end the process waits until the block is done."""
    if threading.current_thread() is not threading.main_thread():  # it can't set handlers
        yield
        return
    received: list[int] = []
    handlers = {}
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if number := getattr(signal, name, None):
            handlers[number] = signal.signal(number, lambda number, _: received.append(number))
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, signal.SIG_DFL if handler is None else handler)
        for number in received[:1]:
            signal.raise_signal(number)


@_termination_deferred()
def write_atomically(contents: Mapping[Path, bytes]) -> None:
    """Write files that belong together. After any failure, all of them are as they were."""
    drafts = {path: _beside(path, "new") for path in contents}
    backups = {path: _beside(path, "old") for path in contents}
    swapped: list[Path] = []
    path = Path()
    try:
        for path, content in contents.items():
            _write_draft(path, drafts[path], content)
            if path.exists():
                shutil.copy2(path, backups[path])
                shutil.copymode(path, drafts[path])
        for path in contents:
            swapped.append(path)
            drafts[path].replace(path)
    except BaseException as error:
        for earlier in swapped:
            with suppress(OSError):
                _restore(earlier, backups[earlier])
        if isinstance(error, OSError):
            cause = error.strerror or error
            raise Error("cannot-write", f"{path}: can't write: {cause}. No file changed.") from None
        raise
    finally:
        for leftover in (*drafts.values(), *backups.values()):
            with suppress(OSError):
                leftover.unlink()


def _beside(path: Path, role: str) -> Path:
    return path.with_name(f".{path.name}.{os.getpid()}.{role}")


def _write_draft(path: Path, draft: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    if draft.read_bytes() != content:
        raise OSError("it did not read back as written")


def _restore(path: Path, backup: Path) -> None:
    if backup.exists():
        backup.replace(path)
    else:
        path.unlink()
